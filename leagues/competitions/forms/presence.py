"""Who is at a mixer or an evening, and two of them changing places."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.rules.fixtures import FixtureState
from leagues.competitions.rules.floor import Floor
from leagues.core import params, roster
from leagues.core.edit_form import EditForm
from leagues.core.forms import NameField
from leagues.core.names import alphabetical, name_key
from leagues.core.results import Ref
from leagues.models import League

MOST_OFFERED = 400  # the most recent players, besides those who are there


class Ticks(forms.Field):
    """Players' ids. One who has been archived or merged since the page was drawn is passed over."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        return sorted(set(params.whole_numbers(",".join(map(str, value or [])))))


class AttendanceForm(forms.Form):
    here = Ticks(required=False)

    def offer(self, league: League, present: Collection[int] = ()) -> None:
        self.league = league
        everyone = roster.recent_first(league)
        self.members: dict[int, str] = dict(everyone)  # names by id
        there = [player for player in everyone[MOST_OFFERED:] if player.id in present]
        self.players = sorted(
            everyone[:MOST_OFFERED] + there, key=lambda each: alphabetical(each.name)
        )

    @property
    def ticked(self) -> list[int]:
        return Ticks().to_python(self["here"].value())

    def clean_here(self) -> list[int]:
        return [player for player in self.cleaned_data["here"] if player in self.members]


class PresenceForm(AttendanceForm, EditForm):
    """Only the ticks that were changed count, so that two phones do not undo each other's."""

    were_here = forms.CharField(required=False, widget=forms.HiddenInput)
    newcomer = NameField(
        label="Someone new", required=False, help_text="One name. It is added to the league too."
    )

    def __init__(
        self, league: League, present: Collection[int], data: QueryDict | None, **initial: Any
    ) -> None:
        initial |= {"here": list(present), "were_here": ",".join(map(str, present))}
        super().__init__(data, initial=initial)
        self.offer(league, present)

    def _stored_values(self) -> dict[str, Any]:
        values = super()._stored_values()
        return {name: values[name] for name in values.keys() - {"here", "were_here", "newcomer"}}

    def coming(self) -> list[Ref]:
        """A newcomer is given by name."""
        were_here = params.whole_numbers(self.cleaned_data["were_here"])
        coming: list[Ref] = [each for each in self.cleaned_data["here"] if each not in were_here]
        if name := self.cleaned_data["newcomer"]:
            coming.append(roster.by_names_like(self.league, [name]).get(name_key(name), name))
        return list(dict.fromkeys(coming))

    def going(self) -> list[int]:
        were_here = params.whole_numbers(self.cleaned_data["were_here"])
        return [player for player in were_here if player not in self.cleaned_data["here"]]


class ChangePlacesForm(forms.Form):
    one = forms.TypedChoiceField(label="Swap", coerce=int)
    other = forms.TypedChoiceField(label="With", coerce=int)

    def __init__(self, labels: Labels, fixture: FixtureState, data: QueryDict | None) -> None:
        super().__init__(data)
        floor = Floor(labels.progress)
        own = fixture.everyone if fixture in floor.current else []
        candidates: set[int] = set()
        for number in own:
            candidates.update(floor.can_swap_with(number))
        others = []
        for number in candidates:
            where = _whereabouts(labels, floor.game_of(number))
            others.append((number, f"{labels.entrants[number]} ({where})"))
        self.is_possible = bool(others)
        self.fields["one"].choices = [(number, labels.entrants[number]) for number in own]  # type: ignore[attr-defined]
        others.sort(key=lambda choice: alphabetical(choice[1]))
        self.fields["other"].choices = [("", "Choose…"), *others]  # type: ignore[attr-defined]
        for field in self.fields.values():
            field.error_messages["invalid_choice"] = "The games have changed since."

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["one"] == self.cleaned_data["other"]:
            self.add_error("other", "Choose someone else.")


def _whereabouts(labels: Labels, game: FixtureState | None) -> str:
    if game is None:
        return "not playing"
    return FixtureDisplay(labels, game).table or "next on"
