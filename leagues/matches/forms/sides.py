"""The rows of a match form, one for each side, and the players who are named in them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.core import roster
from leagues.core.errors import Refusal
from leagues.core.forms import number, show_refusal
from leagues.core.names import MAX_NAME, name_key, tidy
from leagues.core.results import Ref
from leagues.core.sports import Sport
from leagues.core.wording import stop_after
from leagues.matches.forms import lineup
from leagues.matches.forms.reshaping import reshape
from leagues.models import League
from ratings.systems.base import MAX_SIDES

MOST_NAMES_GUESSED_AT = 20  # in one form, since each is compared with the whole roster


@dataclass
class SideFields:
    seats: list[forms.BoundField]
    score: forms.BoundField
    place: forms.BoundField
    unnamed: str  # what it is called until it has a player

    @property
    def label(self) -> str:
        names = [seat.value() for seat in self.seats if seat.value()]
        return " & ".join(names)

    @property
    def has_score_or_place(self) -> bool:
        return bool(self.score.value() or self.place.value())


class SidesForm(forms.Form):
    """Has as many rows and seats as its data, or else its initial values.

    A free-for-all may leave spare rows blank, so the form's third row can be the match's second
    side. Once it is cleaned, `players_by_row` has only the rows that are sides of the match.
    """

    set_aside = forms.CharField(required=False, widget=forms.HiddenInput)  # see `reshaping`

    own_name = ""  # of a player who may log only their own matches

    def __init__(
        self,
        league: League,
        sport: Sport,
        usual_shape: str | None,
        data: QueryDict | None,
        initial: Mapping[str, Any],
    ) -> None:
        """Data with a `reshape` only changes the sides on show, and is not checked."""
        self.league = league
        self.sport = sport
        self.players_by_row: dict[int, tuple[Ref, ...]] = {}
        self.unknown_names: list[str] = []
        self.new_names: list[str] = []  # those ticked as new players

        if data is None:
            self.lineup = lineup.read(initial)
        else:
            self.lineup = lineup.read(data)
            self.new_names = [tidy(name) for name in data.getlist("new")]
        if data and data.get("reshape"):
            self.lineup, values = reshape(data, sport, usual_shape)
            initial = {**initial, **values}
            data = None

        super().__init__(data, initial={**initial, **lineup.as_data(self.lineup)}, label_suffix="")
        for row, names in enumerate(self.lineup):
            self._add_row(row, len(names))

    def _add_row(self, row: int, seat_count: int) -> None:
        for seat in range(seat_count):
            label = self._seat_label(row, seat, seat_count)
            self.fields[lineup.seat_name(row, seat)] = _seat_field(label)

        score = number(self.sport.score_word, required=False)
        place = forms.IntegerField(label="Place", required=False, min_value=1, max_value=MAX_SIDES)
        for field in score, place:
            field.widget.attrs["aria-label"] = f"{field.label} of side {row + 1}"
            field.widget.attrs["placeholder"] = field.label
        self.fields[f"score{row}"] = score
        self.fields[f"place{row}"] = place

    def _seat_label(self, row: int, seat: int, seat_count: int) -> str:
        if self.is_co_operative:
            return f"Player {seat + 1}"
        if seat_count > 1:
            return f"{self.side_word(row)}, player {seat + 1}"
        return self.side_word(row, otherwise="Player")

    def side_word(self, row: int, otherwise: str = "Side") -> str:
        if len(self.lineup) == len(self.sport.side_words):
            return self.sport.side_words[row]
        return f"{otherwise} {row + 1}"

    @property
    def shape(self) -> str:
        return lineup.shape_of(self.lineup, self.sport)

    @property
    def shapes(self) -> dict[str, str]:
        """The buttons that change the shape. There are none if there is nothing to change to."""
        if self.only_singles or list(self.sport.shapes) == [self.shape]:
            return {}
        return dict(self.sport.shapes)

    @property
    def is_co_operative(self) -> bool:
        return self.shape == "coop"

    @property
    def has_two_sides(self) -> bool:
        return len(self.lineup) == 2

    @property
    def asks_scores(self) -> bool:
        return not self.sport.is_chess or any(side.score.value() for side in self.sides)

    @property
    def is_free_for_all(self) -> bool:
        return self.shape == "free"

    @property
    def only_singles(self) -> bool:
        return self.league.rating_system.only_singles and self.shape == "singles"

    @cached_property
    def sides(self) -> list[SideFields]:
        """Every row on show, the spare ones too."""
        sides = []
        for row, names in enumerate(self.lineup):
            seats = [self[lineup.seat_name(row, seat)] for seat in range(len(names))]
            score, place = self[f"score{row}"], self[f"place{row}"]
            sides.append(SideFields(seats, score, place, unnamed=self.side_word(row)))
        return sides

    @property
    def addable_names(self) -> list[str]:
        return [] if self.own_name else self.unknown_names

    @property
    def used_rows(self) -> list[int]:
        """The row of each side of the match."""
        return list(self.players_by_row)

    def cleaned_scores(self) -> list[float | None]:
        return [self.cleaned_data.get(f"score{row}") for row in self.used_rows]

    def cleaned_places(self) -> list[int | None]:
        return [self.cleaned_data.get(f"place{row}") for row in self.used_rows]

    def clean(self) -> None:
        players_by_key: dict[str, Ref] = {name_key(name): name for name in self.new_names}
        typed_names = [tidy(name) for names in self.lineup for name in names]
        players_by_key |= roster.by_names_like(self.league, filter(None, typed_names))
        all_rows = {}
        filled_rows = {}
        for row, side in enumerate(self.sides):
            players = self._find_players(side, players_by_key)
            all_rows[row] = players
            if players or side.has_score_or_place:
                filled_rows[row] = players
        if len(filled_rows) >= 2:
            self.players_by_row = filled_rows
        else:
            self.players_by_row = all_rows  # so that an empty row is asked for its player

    def _find_players(self, side: SideFields, players_by_key: Mapping[str, Ref]) -> tuple[Ref, ...]:
        players = []
        for seat in side.seats:
            name = tidy(self.cleaned_data.get(seat.name, ""))
            if not name:
                continue
            if name_key(name) in players_by_key:
                players.append(players_by_key[name_key(name)])
            else:
                self._refuse_unknown_name(seat.name, name)
        return tuple(players)

    def _refuse_unknown_name(self, field_name: str, name: str) -> None:
        message = f"Nobody here is called {name}{stop_after(name)}"
        if len(self.unknown_names) < MOST_NAMES_GUESSED_AT:
            suggestions = roster.likely_meant(name, self._roster_names)
            if suggestions:
                message += f" Did you mean {' or '.join(suggestions)}?"
        self.add_error(field_name, message)
        self.unknown_names.append(name)

    @cached_property
    def _roster_names(self) -> list[str]:
        return [player.name for player in roster.everyone(self.league)]

    def refuse(self, refusal: Refusal) -> None:
        """A refusal about a side, such as "side1", is shown beside that side's first seat."""
        field_name = refusal.field or ""
        side_number = field_name.removeprefix("side")
        if field_name.startswith("side") and side_number.isdigit():
            row = self.used_rows[int(side_number)]
            field_name = lineup.seat_name(row, 0)
        show_refusal(self, refusal, field_name)


def _seat_field(label: str) -> forms.CharField:
    attrs = {
        "aria-label": label,
        "placeholder": label,
        "class": "seat",
        "dir": "auto",
        "autocomplete": "off",
        "spellcheck": "false",
        "list": "names",
    }
    return forms.CharField(required=False, max_length=MAX_NAME, widget=forms.TextInput(attrs))
