"""Narrow the audit trail by who, what and when, and say which of a sender's entries to void."""

import datetime as dt

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict

from leagues.audit.queries.trail import TrailFilter
from leagues.audit.wording import TITLES
from leagues.core import params
from leagues.core.dates import is_plausible_year
from leagues.core.forms import DateInput
from leagues.core.senders import Sender, SenderNames
from leagues.models import League, Via

WAYS_WITHOUT_ACCOUNT = {
    Via.SCOREKEEPER.value: "Scorekeepers",
    Via.PLAYER.value: "Players",
    Via.TOKEN.value: "The API",
    Via.COMMAND.value: "Commands",
}


class TrailForm(forms.Form):
    who = forms.ChoiceField(required=False)
    what = forms.ChoiceField(required=False)
    first_day = forms.DateField(label="From", required=False, widget=DateInput)
    last_day = forms.DateField(label="To", required=False, widget=DateInput)

    def __init__(self, league: League, data: QueryDict) -> None:
        super().__init__(data)
        users = User.objects.filter(pk__in=league.audit.values("user")).order_by("username")
        who = [("", "Anyone"), *users.values_list("id", "username"), *WAYS_WITHOUT_ACCOUNT.items()]
        self.sender = Sender.from_key(data.get("who", ""))
        self.sender_name = ""
        if self.sender is not None:
            self.sender_name = self.sender.name(SenderNames(league))
            if self.sender.key not in WAYS_WITHOUT_ACCOUNT:  # "Scorekeepers" is a choice already
                who.append((self.sender.key, self.sender_name))
        titles = sorted(set(TITLES.values()))
        what = [("", "Any change"), *zip(titles, titles, strict=True)]
        self.fields["who"].choices = who  # type: ignore[attr-defined]
        self.fields["what"].choices = what  # type: ignore[attr-defined]

    def clean(self) -> None:
        for name in ("first_day", "last_day"):
            day = self.cleaned_data.get(name)
            if day and not is_plausible_year(day.year):
                self.add_error(name, "Write the year in full.")

    def chosen(self) -> TrailFilter:
        """Of the fields that could be read. The others show their errors."""
        self.is_valid()
        data = self.cleaned_data
        who = data.get("who", "")
        return TrailFilter(
            match=params.whole_number(self.data.get("match", "")),
            player=params.whole_number(self.data.get("player", "")),
            user=params.whole_number(who),
            via=who if who in WAYS_WITHOUT_ACCOUNT else "",
            sender=self.sender,
            events=tuple(event for event, title in TITLES.items() if title == data.get("what")),
            first_day=data.get("first_day"),
            last_day=data.get("last_day"),
        )


class SweepForm(forms.Form):
    """Read it with the league's time zone active."""

    since = forms.DateTimeField(
        label="Sent since",
        widget=forms.DateTimeInput({"type": "datetime-local", "step": 1}, "%Y-%m-%dT%H:%M:%S"),
        error_messages={"required": "Give the whole date and time."},
    )

    def clean_since(self) -> dt.datetime:
        since: dt.datetime = self.cleaned_data["since"]
        if not is_plausible_year(since.year):
            raise forms.ValidationError("Write the year in full.")
        return since
