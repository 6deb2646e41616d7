"""The one form for a match, in the app and on the admin site."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.core import log, roster
from leagues.core.errors import Refusal
from leagues.core.forms import DateInput, as_validation_error, number, show_refusal
from leagues.core.match_display import display_matches
from leagues.core.names import MAX_NAME, close_names, name_key, tidy
from leagues.core.results import (
    MAX_NOTE,
    Ref,
    Result,
    Sets,
    Side,
    check_sides,
    contradicts,
    following_scores,
    read_sets,
    sets_won,
    write_sets,
)
from leagues.matches.forms import lineup
from leagues.matches.services.writing import check_result
from leagues.models import Board, League, Match
from ratings.places import places_by, places_from_scores
from ratings.systems.base import HOME_ADVANTAGE, MAX_SIDES, MAX_WEIGHT, MIN_WEIGHT

WINNERS = {"0": [1, 2], "draw": [1, 1], "1": [2, 1]}
FOLDED = ["date", "time", "weight", "home", "note", "after"]
NEIGHBOURS = 40


@dataclass
class SideFields:
    seats: list[forms.BoundField]
    score: forms.BoundField
    place: forms.BoundField

    @property
    def label(self) -> str:
        return " & ".join(seat.value() for seat in self.seats if seat.value())


class MatchForm(forms.Form):
    winner = forms.ChoiceField(choices=[(key, key) for key in WINNERS], required=False)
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
    # The date that was drawn for today. Left as it is, it means the day of saving.
    today = forms.CharField(required=False, widget=forms.HiddenInput)
    # Set for a result that could not be sent on its own day: the next one is for today again.
    is_late = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        league: League,
        data: QueryDict | None = None,
        initial: Mapping[str, Any] | None = None,
        match: Match | None = None,
    ) -> None:
        """Data with a `reshape` only changes the sides on show, and is not checked."""
        self.league, self.match = league, match
        self.new_names = [tidy(name) for name in data.getlist("new")] if data else []
        self.unknown_names: list[str] = []
        self.players: dict[int, tuple[Ref, ...]] = {}
        self.result: Result
        today = league.today()
        if data and not match:
            data = _for_a_new_match(data, today.isoformat())
        values = {"date": today, "today": today, "weight": 1, "key": new_key()}
        values |= values_of(match) if match and data is None else {}
        values |= initial or {}
        self.lineup = lineup.read(values if data is None else data)
        if data and (wish := data.get("reshape")):
            self.lineup = lineup.reshaped(self.lineup, str(wish))
            values, data = values | data.dict(), None
            if wish == "swap":  # the result stays with its side, and home goes with its players
                values["home"] = {"0": 1, "1": 0}.get(str(values.get("home")))
        super().__init__(data, initial=values | lineup.as_data(self.lineup), label_suffix="")
        self._add_side_fields()
        self._fit_to_league()
        if match:
            self._add_correction_fields(match)

    def _add_side_fields(self) -> None:
        for side, names in enumerate(self.lineup):
            for seat in range(len(names)):
                label = f"Player {side + 1}"
                if len(names) > 1:
                    label = f"Side {side + 1}, player {seat + 1}"
                attrs = {"aria-label": label, "placeholder": label, "class": "seat", "dir": "auto"}
                attrs |= {"autocomplete": "off", "spellcheck": "false", "list": "names"}
                self.fields[lineup.seat_name(side, seat)] = forms.CharField(
                    required=False, max_length=MAX_NAME, widget=forms.TextInput(attrs)
                )
            score = number("Score", required=False)
            place = forms.IntegerField(
                label="Place", required=False, min_value=1, max_value=MAX_SIDES
            )
            for field in score, place:
                label = f"{field.label} of side {side + 1}"
                field.widget.attrs |= {"aria-label": label, "placeholder": field.label}
            self.fields |= {f"score{side}": score, f"place{side}": place}

    def _fit_to_league(self) -> None:
        if games := [
            (b.pk, b.name + " (lowest wins)" * b.lowest_wins) for b in self.boards if b.is_game
        ]:
            self._choices("game", [("", "No particular game"), *games])
        else:
            del self.fields["game"]
        sides = [(side, f"Side {side + 1}") for side in range(len(self.lineup))]
        self._choices("home", [("", "Neither side"), *sides])
        if not self.league.rating_system.params.get(HOME_ADVANTAGE.name):
            self.fields["home"].help_text = "Counts once the league has a home advantage."
        if len(self.lineup) > 2:
            del self.fields["sets"]

    def _add_correction_fields(self, match: Match) -> None:
        del self.fields["today"], self.fields["is_late"]
        self.fields["version"] = forms.IntegerField(widget=forms.HiddenInput)
        day = self.league.matches.on_day(match.date)
        earlier = day.filter(moment__lt=match.moment).newest_first()[:NEIGHBOURS]
        later = day.filter(moment__gt=match.moment).oldest_first()[:NEIGHBOURS]
        if others := display_matches(self.league, None, [*list(earlier)[::-1], *later]):
            after = [(line.match.pk, f"After {line.sentence}") for line in others if line.match]
            self.fields["after"] = forms.TypedChoiceField(
                label="Order within its day",
                choices=[("", "Leave it where it is"), (0, "First"), *after],
                coerce=int,
                empty_value=None,
                required=False,
            )

    def _choices(self, name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    @cached_property
    def boards(self) -> list[Board]:
        return list(self.league.boards.all())

    @property
    def only_singles(self) -> bool:
        return self.league.rating_system.only_singles and self.shape == "singles"

    @property
    def shape(self) -> str:
        return lineup.shape_of(self.lineup)

    @cached_property
    def sides(self) -> list[SideFields]:
        return [
            SideFields(
                [self[lineup.seat_name(side, seat)] for seat in range(len(names))],
                self[f"score{side}"],
                self[f"place{side}"],
            )
            for side, names in enumerate(self.lineup)
        ]

    @property
    def is_blank(self) -> bool:
        typed = [self[name].value() for name in ("sets", "note") if name in self.fields]
        for side in self.sides:
            typed += [side.label, side.score.value(), side.place.value()]
        return not any(typed)

    @property
    def folded(self) -> list[forms.BoundField]:
        return [self[name] for name in FOLDED if name in self.fields]

    @property
    def is_for_today(self) -> bool:
        return str(self["date"].value()) == str(self.league.today())

    @property
    def is_unfolded(self) -> bool:
        """A date other than today, or an error, must not hide."""
        has_errors = any(field.errors for field in self.folded)
        return bool(self.match) or not self.is_for_today or has_errors

    def clean_sets(self) -> Sets:
        try:
            return read_sets(self.cleaned_data["sets"])
        except Refusal as refusal:
            raise as_validation_error(refusal) from refusal

    def clean(self) -> None:
        self.players = self._players()
        if self.errors:
            return
        data = self.cleaned_data
        try:
            check_sides(list(self.players.values()))
            scores = [data[f"score{side}"] for side in self.players]
            rows = list(self.players)
            self.result = Result(
                data["date"],
                tuple(map(Side, self.players.values(), self._places(scores), scores)),
                data["weight"] or 1.0,
                rows.index(data["home"]) if data["home"] in rows else None,
                data.get("sets", ()),
                tidy(data["note"]),
                data["time"],
                data.get("game"),
            )
            was = log.result_of(self.match) if self.match else None
            if was and was.places == self.result.places:
                self._follow_the_scores(was)
            check_result(self.league, self.boards, self.result, was)
        except Refusal as refusal:
            self.refuse(refusal)

    def _lowest_wins(self, game: Ref | None) -> bool:
        return next((board for board in self.boards if board.pk == game), self.league).lowest_wins

    def _follow_the_scores(self, was: Result) -> None:
        """The winner was drawn from the old scores and game, and nobody has chosen it since."""
        lowest_wins = self._lowest_wins(self.result.game)
        if was.game == self.result.game and contradicts(was, lowest_wins):
            lowest_wins = not lowest_wins  # it was kept when the direction changed
        followed = following_scores(self.result, lowest_wins)
        if followed != self.result and not contradicts(followed, lowest_wins):
            self.result = followed
            self._redraw_with(_outcome_values(followed, list(self.players), self.shape == "free"))

    def _redraw_with(self, values: Mapping[str, Any]) -> None:
        assert isinstance(self.data, QueryDict)
        self.data = data = self.data.copy()
        for name, value in values.items():
            data[name] = str(value)

    def fingerprint(self) -> str:
        """Of all that saving would do, so that a preview can be matched to it."""
        return hashlib.sha256(repr((self.result, self.moved_after())).encode()).hexdigest()

    def refuse(self, refusal: Refusal) -> None:
        field = refusal.field or ""
        if field.startswith("side") and field[4:].isdigit():
            field = lineup.seat_name(list(self.players)[int(field[4:])], 0)
        show_refusal(self, refusal, field)

    def _players(self) -> dict[int, tuple[Ref, ...]]:
        """The players on each row of the form. A free-for-all may leave spare rows blank."""
        known: dict[str, Ref] = {name_key(name): name for name in self.new_names}
        known |= roster.by_key(self.league)
        rows: dict[int, tuple[Ref, ...]] = {}
        for side, fields in enumerate(self.sides):
            rows[side] = ()
            for seat in fields.seats:
                if name := tidy(self.cleaned_data.get(seat.name, "")):
                    if name_key(name) in known:
                        rows[side] += (known[name_key(name)],)
                    else:
                        self._unknown(seat.name, name)
        used = {
            side: players
            for side, players in rows.items()
            if players or self.sides[side].score.value() or self.sides[side].place.value()
        }
        return used if len(used) >= 2 else rows

    def _unknown(self, field: str, name: str) -> None:
        close = close_names(name, self.league.players.current().values_list("name", flat=True))
        hint = f" Did you mean {' or '.join(close)}?" if close else ""
        self.add_error(field, f"Nobody here is called {name}.{hint}")
        self.unknown_names.append(name)

    def _places(self, scores: list[float | None]) -> list[int]:
        data = self.cleaned_data
        lowest_wins = self._lowest_wins(data.get("game"))
        places = [data[f"place{side}"] for side in self.players]
        given = [score for score in scores if score is not None]
        if len(self.lineup) == 2 and data["winner"]:
            return WINNERS[data["winner"]]
        if None not in places:
            return places_by(places)
        if any(places) and len(given) == len(scores):
            return _with_ties_broken(places_from_scores(given, lowest_wins), places)
        if any(places):
            raise Refusal(
                "Give every side a place, or leave the places to the scores.",
                "winner",
                code="result_missing",
            )
        if data.get("sets") and len(set(won := sets_won(data["sets"], lowest_wins))) == 2:
            return places_from_scores(won)
        if len(given) == len(scores):
            return places_from_scores(given, lowest_wins)
        if len(self.lineup) > 2:
            raise Refusal("Give every side a place or a score.", "winner", code="result_missing")
        raise Refusal("Say who won, or give both scores.", "winner", code="result_missing")

    def moved_after(self) -> int | None:
        same_day = self.match and self.result.date == self.match.date
        return self.cleaned_data.get("after") if same_day else None


def new_key() -> str:
    """A form's key, under which it can save one match however often it is sent."""
    return secrets.token_hex(16)


def _for_a_new_match(sent: QueryDict, today: str) -> QueryDict:
    data = sent.copy()
    if data.get("date", "") == data.get("today", ""):
        data["date"] = today
    data["today"] = today
    if "keep_both" in data:  # the button holds a key for the second match
        data["key"] = sent.get("keep_both", "")
    return data


def _with_ties_broken(by_score: list[int], places: list[int | None]) -> list[int]:
    """A place need only be given where scores are tied."""
    pairs = list(zip(by_score, places, strict=True))
    if any(place and not first <= place < first + by_score.count(first) for first, place in pairs):
        raise Refusal("A place contradicts the scores.", "winner", code="result_contradicts_scores")
    return places_by([(first, place or first + 0.5) for first, place in pairs])


def values_of(match: Match) -> dict[str, Any]:
    result = log.result_of(match)
    names = roster.names(match.league, [p for p in result.players if isinstance(p, int)])
    values = result._asdict() | {"sets": write_sets(result.sets), "version": match.version}
    values |= lineup.as_data([[names[int(p)] for p in side.players] for side in result.sides])
    values["weight"] = _as_typed(result.weight)
    for row, side in enumerate(result.sides):
        values[f"score{row}"] = "" if side.score is None else _as_typed(side.score)
    return values | _outcome_values(result, range(len(result.sides)), len(result.sides) > 2)


def _as_typed(number: float) -> str:
    """With every digit, or saving the form untouched would round it."""
    return repr(float(number)).removesuffix(".0")


def _outcome_values(result: Result, rows: Sequence[int], is_free_for_all: bool) -> dict[str, Any]:
    """The winner of two sides, or else the place on each row of the form."""
    if is_free_for_all:
        return {f"place{row}": place for row, place in zip(rows, result.places, strict=True)}
    return {"winner": next(key for key, places in WINNERS.items() if places == result.places)}
