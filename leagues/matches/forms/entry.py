"""The form for a new match."""

import datetime as dt
from collections.abc import Mapping
from itertools import chain
from typing import Any, Self

from django import forms
from django.http import QueryDict

from leagues.core import roster
from leagues.core.access import Visit
from leagues.core.names import MAX_NAME, tidy
from leagues.matches.forms.match import MatchForm
from leagues.matches.services.occasions import NO_OCCASION
from leagues.models import Board, League


class EntryForm(MatchForm):
    # The date that was drawn for today. Left as it is, it means the day of saving.
    today = forms.CharField(required=False, widget=forms.HiddenInput)
    # Set for a result that could not be sent on its own day: the next one is for today again.
    is_late = forms.CharField(required=False, widget=forms.HiddenInput)
    occasion = forms.CharField(required=False, max_length=30, widget=forms.HiddenInput)
    drawn_for = forms.CharField(required=False, widget=forms.HiddenInput)  # the signed-in player

    def __init__(
        self,
        league: League,
        boards: list[Board],
        data: QueryDict | None = None,
        initial: Mapping[str, Any] | None = None,
    ) -> None:
        today = league.today()
        if data:
            data = data.copy()
            _bring_up_to_today(data, today)
            if "keep_both" in data:  # the button holds a key for the second match
                data["key"] = data.get("keep_both", "")
            if "occasion_chosen" in data:
                data["occasion"] = data.get("occasion_chosen", "")
            if "other_than" in data and "resume" not in data:  # the match that has the occasion
                data["occasion"] = NO_OCCASION
        values: dict[str, Any] = {"date": today, "today": today}
        values.update(initial or {})
        super().__init__(league, boards, data, values)

    @classmethod
    def for_visit(
        cls, visit: Visit, data: QueryDict | None = None, initial: Mapping[str, Any] | None = None
    ) -> Self:
        """Without what the visitor may not give."""
        form = cls(visit.league, visit.boards, data, initial)
        form.initial["drawn_for"] = visit.player_id
        if not visit.is_organiser:
            form.drop_usual_weight()
        if visit.logs_only_own:
            form.own_name = own_name(visit)
        return form

    def clean(self) -> None:
        super().clean()
        if self.unadded_game:
            message = f"Tap Add to add {self.unadded_game} as a game, or empty its box."
            self.add_error(None, message)

    def hand_over(self, visit: Visit) -> None:
        """It was drawn for someone else. Say so, and let a second Save go through."""
        sender = "no player"
        if visit.player_id:
            sender = own_name(visit)
        message = (
            f"Not saved: since this form was opened, the device has been signed in as {sender}."
        )
        self.add_error(None, f"{message} To send it like that, save it again.")
        self._draw_with("drawn_for", str(visit.player_id or ""))

    def forget_occasion(self) -> None:
        """It is being asked for, so a plain Save must not answer."""
        self._draw_with("occasion", "")

    def _draw_with(self, name: str, value: str) -> None:
        data = self.data.copy()  # type: ignore[attr-defined]
        data[name] = value
        self.data = data

    @property
    def unadded_game(self) -> str:
        """An organiser has typed its name, and then saved the match."""
        return tidy(self.data.get("new_game", ""))[:MAX_NAME]

    @property
    def is_blank(self) -> bool:
        for side in self.sides:
            if side.label not in ("", self.own_name) or side.has_score_or_place:
                return False
        if "sets" in self.fields and self["sets"].value():
            return False
        if any(box.value() for box in chain(*self.set_grid)):
            return False
        return not self["note"].value()

    @property
    def has_occasion(self) -> bool:
        return self["occasion"].value() not in (None, "", NO_OCCASION)

    @property
    def is_for_today(self) -> bool:
        return str(self["date"].value()) == str(self.league.today())

    @property
    def is_unfolded(self) -> bool:
        """A date other than today, or an error, must not hide."""
        has_errors = any(field.errors for field in self.folded)
        return has_errors or not self.is_for_today


def own_name(visit: Visit) -> str:
    assert visit.player_id is not None
    return roster.names(visit.league, [visit.player_id])[visit.player_id]


def _bring_up_to_today(data: QueryDict, today: dt.date) -> None:
    """The form may have been drawn before midnight."""
    if data.get("date", "") == data.get("today", ""):
        data["date"] = today.isoformat()
    data["today"] = today.isoformat()


class ResumeForm(forms.Form):
    """Comes with an entry form that was sent before, and got no reply."""

    # The key that the entry was first sent under, if it has been given another since.
    typed_over = forms.CharField(required=False, strip=False)

    def first_key(self) -> str:
        if not self.is_valid():
            return ""
        return str(self.cleaned_data["typed_over"])
