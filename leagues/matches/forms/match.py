"""What the forms for a new match and for a correction share, in the app and on the admin site."""

import secrets
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.core.errors import Refusal
from leagues.core.forms import DateInput, as_validation_error, number
from leagues.core.names import tidy
from leagues.core.results import MAX_NOTE, Result, Sets, Side, check_sides, read_sets
from leagues.matches.forms.outcome import PLACES_BY_WINNER, TypedOutcome, read_places
from leagues.matches.forms.sides import SidesForm
from leagues.matches.services.checking import check_result, lowest_wins_in
from leagues.models import Board, League, Match
from ratings.systems.base import HOME_ADVANTAGE, MAX_WEIGHT, MIN_WEIGHT

FOLDED_FIELDS = ["date", "time", "weight", "home", "note", "after"]


def new_key() -> str:
    """A form's key, under which it can save one match however often it is sent."""
    return secrets.token_hex(16)


class MatchForm(SidesForm):
    winner = forms.ChoiceField(choices=[(key, key) for key in PLACES_BY_WINNER], required=False)
    sets = forms.CharField(
        label="Set scores",
        required=False,
        max_length=200,
        widget=forms.TextInput({"placeholder": "11-7 9-11 11-5", "autocomplete": "off"}),
    )
    game = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    date = forms.DateField(
        widget=DateInput, error_messages={"required": "Give the whole date: day, month and year."}
    )
    time = forms.TimeField(required=False, widget=forms.TimeInput({"type": "time"}))
    weight = number(
        "Weight",
        required=False,
        min_value=MIN_WEIGHT,
        max_value=MAX_WEIGHT,
        help_text="2 counts double, 0.5 half.",
    )
    home = forms.TypedChoiceField(label="At home", coerce=int, empty_value=None, required=False)
    note = forms.CharField(required=False, max_length=MAX_NOTE, help_text="Viewers can read this.")
    key = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)

    match: Match | None = None  # the one being corrected
    result: Result  # once the form is valid

    def __init__(
        self,
        league: League,
        boards: list[Board],
        data: QueryDict | None,
        initial: Mapping[str, Any],
    ) -> None:
        self.boards = boards
        defaults = {"date": league.today(), "weight": 1, "key": new_key()}
        super().__init__(league, data, {**defaults, **initial})
        self._offer_games()
        self._offer_home_sides()
        if self.is_free_for_all:
            del self.fields["sets"]

    def _offer_games(self) -> None:
        choices = []
        for board in self.boards:
            if not board.is_game:
                continue
            label = board.name
            if board.lowest_wins:
                label += " (lowest wins)"
            choices.append((board.pk, label))
        if choices:
            self._set_choices("game", [("", "No particular game"), *choices])
        else:
            del self.fields["game"]

    def _offer_home_sides(self) -> None:
        choices = [(row, f"Side {row + 1}") for row in range(len(self.lineup))]
        self._set_choices("home", [("", "Neither side"), *choices])
        if not self.league.rating_system.params.get(HOME_ADVANTAGE.name):
            self.fields["home"].help_text = "Counts once the league has a home advantage."

    def _set_choices(self, field_name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[field_name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    @property
    def folded(self) -> list[forms.BoundField]:
        return [self[name] for name in FOLDED_FIELDS if name in self.fields]

    def clean_sets(self) -> Sets:
        try:
            return read_sets(self.cleaned_data["sets"])
        except Refusal as refusal:
            raise as_validation_error(refusal) from refusal

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        try:
            check_sides(list(self.players_by_row.values()))
            self.result = self._read_result()
            self._check_result()
        except Refusal as refusal:
            self.refuse(refusal)

    def cleaned_weight(self) -> float:
        return self.cleaned_data.get("weight") or 1.0

    def cleaned_home_side(self) -> int | None:
        home_row = self.cleaned_data.get("home")
        if home_row not in self.used_rows:
            return None
        return self.used_rows.index(home_row)

    def _read_result(self) -> Result:
        data = self.cleaned_data
        game = data.get("game")
        typed = TypedOutcome(
            is_free_for_all=self.is_free_for_all,
            winner=data["winner"],
            places=self.cleaned_places(),
            scores=self.cleaned_scores(),
            sets=data.get("sets", ()),
        )
        places = read_places(typed, lowest_wins_in(self.league, self.boards, game))
        sides = []
        for index, players in enumerate(self.players_by_row.values()):
            sides.append(Side(players, places[index], typed.scores[index]))
        return Result(
            date=data["date"],
            sides=tuple(sides),
            weight=self.cleaned_weight(),
            home=self.cleaned_home_side(),
            sets=typed.sets,
            note=tidy(data["note"]),
            time=data["time"],
            game=game,
        )

    def _check_result(self) -> None:
        check_result(self.league, self.boards, self.result)
