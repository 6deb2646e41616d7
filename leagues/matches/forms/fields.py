"""What a match form asks.

The sport decides what is drawn, but whatever holds a value is drawn too, and all of it is read.
"""

import secrets
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.core import log, params
from leagues.core.endings import CONCEDED, Ending
from leagues.core.forms import DateInput, number
from leagues.core.results import MAX_NOTE
from leagues.core.sports import EVERY_ENDING, Sport
from leagues.core.wording import one_of
from leagues.matches.forms import lineup, sets
from leagues.matches.forms.outcome import (
    CO_OPERATIVE_ENDINGS,
    PLACES_BY_WINNER,
)
from leagues.matches.forms.sides import SidesForm
from leagues.models import Board, League
from ratings.systems.base import HOME_ADVANTAGE, MAX_WEIGHT, MIN_WEIGHT

FOLDED_FIELDS = ["date", "time", "weight", "home", "note", "after"]
WINNERS = [*PLACES_BY_WINNER, *CO_OPERATIVE_ENDINGS]
WHAT_ENDINGS_MEAN = {
    Ending.PLAYED: "Played to the end",
    Ending.RETIRED: "{name}: rated, with the score so far",
    Ending.WALKOVER: "{name}: not rated",
    Ending.NO_RESULT: "{name} (abandoned, or a double default): not rated",
    Ending.FRIENDLY: "{name}: not rated",
}


def new_key() -> str:
    """A form's key, under which it can save one match however often it is sent."""
    return secrets.token_hex(16)


def sport_chosen(league: League, boards: list[Board], values: Mapping[str, Any]) -> Sport:
    """That of the game which a form's values name, or else the league's."""
    boards_by_id = {str(board.pk): board for board in boards}
    sport = league.sport_of(boards_by_id.get(str(values.get("game"))))
    if total := params.whole_number(str(values.get("total"))):
        return sport.played_to(total)
    return sport


def shape_last_played(league: League, sport: Sport, game: str) -> str | None:
    """That of a game's latest match, if the sport has it."""
    matches = league.matches.counting().filter(game=params.whole_number(game) or 0)
    latest = matches.newest_first().first()
    if latest is None:
        return None
    shape = lineup.shape_of(lineup.blank_like(log.result_of(latest)), sport)
    return shape if shape in sport.shapes else None


class MatchFields(SidesForm):
    winner = forms.ChoiceField(choices=[(key, key) for key in WINNERS], required=False)
    sets = forms.CharField(
        label="Set scores",
        required=False,
        max_length=200,
        widget=forms.TextInput({"placeholder": "11-7 9-11 11-5", "autocomplete": "off"}),
    )
    ending = forms.ChoiceField(label="How it ended", required=False, widget=forms.RadioSelect)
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
    # What the two scores should come to, in a match that is played so.
    total = forms.CharField(required=False, widget=forms.HiddenInput)
    # The fingerprint of an unlikely score, once it has been said to be right.
    confirmed = forms.CharField(required=False)

    co_operative_outcomes = tuple(CO_OPERATIVE_ENDINGS)

    def __init__(
        self,
        league: League,
        boards: list[Board],
        data: QueryDict | None,
        initial: Mapping[str, Any],
    ) -> None:
        self.boards = boards
        defaults = {"date": league.today(), "weight": 1, "key": new_key(), "ending": "played"}
        sport = sport_chosen(league, boards, data or initial)
        usual_shape = None
        if data and data.get("reshape") == "game":
            usual_shape = shape_last_played(league, sport, data.get("game", ""))
        super().__init__(league, sport, usual_shape, data, {**defaults, **initial})
        if not sport.total:
            del self.fields["total"]
        self._offer_games()
        self._offer_home_sides()
        self._offer_endings()
        self._offer_sets()
        if league.rating_system.only_singles:
            self.drop_usual_weight()

    def drop_usual_weight(self) -> None:
        """Any other stays, to be refused."""
        if "weight" in self.fields and self["weight"].value() in (None, "", 1, "1"):
            del self.fields["weight"]

    def _offer_games(self) -> None:
        games = [board for board in self.boards if board.is_game]
        if not games:
            del self.fields["game"]
            return
        choices: list[tuple[Any, str]] = [("", "No particular game")]
        for game in games:
            label = game.name
            if game.lowest_wins:
                label += " (lowest wins)"
            choices.append((game.pk, label))
        self._set_choices("game", choices)
        if self.league.usual_sport.has_many_players or any(game.sport for game in games):
            self.fields["game"].widget.attrs["data-redraws"] = True

    def _offer_home_sides(self) -> None:
        choices = [(row, self.side_word(row)) for row in range(len(self.lineup))]
        self._set_choices("home", [("", "Neither side"), *choices])
        if self.league.rating_system.params.get(HOME_ADVANTAGE.name):
            return
        self.fields["home"].help_text = "Counts once the league has a home advantage."
        if not self.sport.has_home_side and self["home"].value() in (None, ""):
            del self.fields["home"]

    def _offer_endings(self) -> None:
        if self.is_co_operative:
            del self.fields["ending"]
            return
        choices = []
        for ending in (Ending.PLAYED, *self._other_endings()):
            name = self.sport.ending_name(ending).capitalize()
            choices.append((ending.value, WHAT_ENDINGS_MEAN[ending].format(name=name)))
        self._set_choices("ending", choices)

    def _other_endings(self) -> list[Ending]:
        endings = []
        for ending in EVERY_ENDING:
            fits_the_sides = self.has_two_sides or ending not in CONCEDED
            is_usual = ending in self.sport.endings and fits_the_sides
            if is_usual or self["ending"].value() == ending:
                endings.append(ending)
        return endings

    def _offer_sets(self) -> None:
        if not self.has_two_sides:
            del self.fields["sets"]
            return
        self.fields.update(sets.grid_fields(self.sport))
        if self.sport.has_sets:
            self.fields["sets"].label = "Or type the score"
            self.fields["sets"].widget.attrs["placeholder"] = self.sport.typed_example

    def _set_choices(self, field_name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[field_name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    @property
    def folded(self) -> list[forms.BoundField]:
        return [self[name] for name in FOLDED_FIELDS if name in self.fields]

    @property
    def offers_draw(self) -> bool:
        return self.sport.has_draws or self["winner"].value() == "draw"

    @property
    def set_grid(self) -> list[list[forms.BoundField]]:
        """The two boxes of each set, if they are to be drawn."""
        if not self.has_two_sides:
            return []
        grid = []
        has_values = False
        for index in range(sets.GRID_SETS):
            boxes = [self[name] for name in sets.box_names(index)]
            has_values = has_values or any(box.value() for box in boxes)
            grid.append(boxes)
        if self.sport.has_sets or has_values:
            return grid
        return []

    @property
    def has_sets_box(self) -> bool:
        """In plain view. Beside a grid, it is folded away with the endings."""
        if not self.has_two_sides or self.sport.has_sets:
            return False
        return bool(self["sets"].value()) or (self.sport.is_general and not self.only_singles)

    @property
    def endings_title(self) -> str:
        return one_of([self.sport.ending_name(ending) for ending in self._other_endings()])

    @property
    def shows_endings(self) -> bool:
        has_typed_score = self.sport.has_sets and self.has_two_sides and self["sets"].value()
        return bool(has_typed_score) or self["ending"].value() not in (None, "", Ending.PLAYED)
