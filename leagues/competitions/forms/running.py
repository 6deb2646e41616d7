"""The small forms with which an organiser runs a competition."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState, Team
from leagues.competitions.queries.swapping import Slot, partners_for
from leagues.competitions.rules.fixtures import FixtureState
from leagues.competitions.rules.values import NOBODY, RequestedBye
from leagues.core import params, roster
from leagues.core.dates import is_plausible_year
from leagues.core.edit_form import EditForm
from leagues.core.forms import DateInput, NameField

BYES = {"": "Plays", "half": "A bye worth a draw", "zero": "A bye worth nothing"}


class ActionForm(forms.Form):
    """What a button is about. A value that cannot be read is one that nothing has."""

    number = forms.IntegerField(required=False, min_value=0, max_value=10**4)
    match = forms.IntegerField(required=False, min_value=0, max_value=10**15)
    key = forms.CharField(required=False)

    def value(self, name: str) -> Any:
        self.is_valid()
        return self.cleaned_data.get(name) or 0


class OrderRow(NamedTuple):
    number: int
    name: str
    field: forms.BoundField


class OrderForm(forms.Form):
    """A number beside each entrant. One that is changed moves its entrant to that position."""

    order = forms.CharField(widget=forms.HiddenInput)  # as it was drawn

    def __init__(self, entrants: Sequence[int], data: QueryDict | None) -> None:
        super().__init__(data, initial={"order": ",".join(map(str, entrants))}, auto_id=False)
        self.entrants = params.whole_numbers(data.get("order", "")) if data else list(entrants)
        for position, number in enumerate(self.entrants, start=1):
            self.fields[f"at{number}"] = forms.IntegerField(initial=position, required=False)

    def rows(self, labels: Labels) -> list[OrderRow]:
        rows = []
        for number in self.entrants:
            name = labels.entrants[number]
            self.fields[f"at{number}"].widget.attrs["aria-label"] = f"Position of {name}"
            rows.append(OrderRow(number, name, self[f"at{number}"]))
        return rows

    def new_order(self) -> list[int]:
        self.is_valid()
        moved = {}
        for position, number in enumerate(self.entrants, start=1):
            wanted = self.cleaned_data.get(f"at{number}")
            if wanted not in (None, position):
                moved[number] = wanted
        order = [number for number in self.entrants if number not in moved]
        for number in sorted(moved, key=moved.__getitem__):
            order.insert(max(0, min(moved[number] - 1, len(order))), number)
        return order


class DeadlineField(forms.DateField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=DateInput, **options)

    def validate(self, value: Any) -> None:
        if value and not is_plausible_year(value.year):
            raise forms.ValidationError("Check the year, and write it in full.")


class DeadlineForm(forms.Form):
    round = forms.CharField(widget=forms.HiddenInput)
    deadline = DeadlineField()


class SwapForm(forms.Form):
    swap = forms.ChoiceField(label="Change the pairing")

    def __init__(self, labels: Labels, fixture: FixtureState, data: QueryDict | None) -> None:
        super().__init__(data)
        self.swaps: dict[str, tuple[Slot, Slot]] = {}
        choices: list[Any] = [("", "Choose…")]
        for side in (0, 1):
            slot = Slot(fixture.number, side)
            options = []
            for other, entrant in partners_for(labels.progress, slot).items():
                if other.fixture == fixture.number and side == 1:
                    continue  # the first side has offered that
                # With who stands there, so that a page that is out of date swaps nobody else.
                key = "-".join(map(str, [side, fixture.sides[side], *other, entrant]))
                self.swaps[key] = (slot, other)
                options.append((key, _swap_in_words(labels, slot, other)))
            if options:
                choices.append((labels.side(fixture, side), options))
        self.fields["swap"].choices = choices  # type: ignore[attr-defined]
        self.fields["swap"].error_messages["invalid_choice"] = "The pairings have changed since."

    def slots(self) -> tuple[Slot, Slot]:
        return self.swaps[self.cleaned_data["swap"]]


def _swap_in_words(labels: Labels, slot: Slot, other: Slot) -> str:
    fixtures = labels.progress.fixtures
    name = labels.side(fixtures[slot.fixture], slot.side)
    if not other.fixture:
        return f"{labels.entrants[other.side]} comes in for {name}"
    if other.fixture == slot.fixture:
        return "Change colours" if labels.state.sport.is_chess else "Change sides"
    other_fixture = fixtures[other.fixture]
    other_name = labels.side(other_fixture, other.side)
    if other_fixture.sides[other.side] == NOBODY:
        new_opponent = labels.side(other_fixture, 1 - other.side)
        left_alone = labels.side(fixtures[slot.fixture], 1 - slot.side)
        return f"{name} plays {new_opponent}, and {left_alone} gets the bye"
    if other_fixture.sides[1 - other.side] == NOBODY:
        return f"Swap {name} with {other_name}, so {name} gets the bye"
    return f"Swap {name} with {other_name}"


class EntrantForm(EditForm):
    """A team's name, and the byes that an entrant asks for."""

    name = NameField(label="Team name", required=False)

    def __init__(self, state: CompetitionState, team: Team, data: QueryDict | None) -> None:
        super().__init__(data, initial={"name": team.entrant.name})
        if len(team.players) == 1 and not team.entrant.name:
            del self.fields["name"]
        paired = len(state.progress.rounds)
        to_come = state.progress.rounds_to_pair if state.kind.is_swiss else 0
        for number in range(paired + 1, paired + to_come + 1):
            field = forms.ChoiceField(label=f"Round {number}", choices=BYES, required=False)
            self.fields[f"bye{number}"] = field
            self.initial[f"bye{number}"] = team.entrant.byes.get(str(number), "")

    def clean(self) -> None:
        for name, value in self.data.items():
            if name.startswith("bye") and value and name not in self.fields:
                raise forms.ValidationError("That round has been paired since you opened this.")

    def changed_byes(self) -> dict[int, RequestedBye | None]:
        byes = {}
        for name, value in self.changed_values().items():
            if name.startswith("bye"):
                byes[int(name.removeprefix("bye"))] = RequestedBye(value) if value else None
        return byes


class SubstituteForm(forms.Form):
    leaving = forms.TypedChoiceField(label="Replace", coerce=int)
    coming = forms.TypedChoiceField(label="With", coerce=int)

    def __init__(self, state: CompetitionState, team: Team, data: QueryDict | None) -> None:
        super().__init__(data)
        taken = set(team.players)
        for other in state.teams.values():
            if other is not team:
                taken |= other.ever
        everyone = roster.everyone(state.league)
        own = [each for each in everyone if each.id in team.players]
        free = [each for each in everyone if each.id not in taken]
        self.fields["leaving"].choices = own  # type: ignore[attr-defined]
        self.fields["coming"].choices = [("", "Choose…"), *free]  # type: ignore[attr-defined]
