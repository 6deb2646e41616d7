"""What happened in a match, and the rules that it must keep, wherever it comes from."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from leagues.core.dates import check_past_date
from leagues.core.errors import Refusal
from leagues.core.names import MAX_NAME, name_key
from ratings.places import places_by, places_from_scores, scores_contradict_places
from ratings.systems.base import (
    MAX_SCORE,
    MAX_SIDE_SIZE,
    MAX_SIDES,
    MAX_WEIGHT,
    MIN_WEIGHT,
    RatedMatch,
    System,
)

MAX_NOTE = 500
MAX_SETS = 15

Ref = int | str  # a player or game: its id, or its name if it may be new
Sets = tuple[tuple[int, int], ...]


class Side(NamedTuple):
    players: tuple[Ref, ...]
    place: int
    score: float | None = None


class Result(NamedTuple):
    date: dt.date
    sides: tuple[Side, ...]
    weight: float = 1.0
    home: int | None = None
    sets: Sets = ()
    note: str = ""
    time: dt.time | None = None
    game: Ref | None = None

    @property
    def shape(self) -> str:
        sizes = [len(side.players) for side in self.sides]
        return "singles" if sizes == [1, 1] else "doubles" if sizes == [2, 2] else "other"

    @property
    def players(self) -> list[Ref]:
        return [player for side in self.sides for player in side.players]

    def with_players(self, find: Callable[[Any], Ref]) -> "Result":
        sides = [
            Side(tuple(map(find, players)), place, score) for players, place, score in self.sides
        ]
        return Result(self.date, tuple(sides), *self[2:])

    @property
    def places(self) -> list[int]:
        return [side.place for side in self.sides]

    def with_places(self, places: Sequence[int]) -> "Result":
        pairs = zip(self.sides, places, strict=True)
        return self._replace(sides=tuple(side._replace(place=place) for side, place in pairs))

    def as_rated_match(self, match: int = 0, moment: int = 0) -> RatedMatch:
        sides, places, scores = zip(*self.sides, strict=True)
        day = self.date.toordinal()
        return RatedMatch(sides, places, scores, self.weight, self.home, day, match, moment)

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "date": self.date.isoformat(),
            "time": self.time and self.time.isoformat(),
            "sets": write_sets(self.sets),
            "sides": [side._asdict() | {"players": list(side.players)} for side in self.sides],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Result":
        return cls(
            dt.date.fromisoformat(data["date"]),
            tuple(Side(tuple(s["players"]), s["place"], s["score"]) for s in data["sides"]),
            data["weight"],
            data["home"],
            read_sets(data["sets"]),
            data["note"],
            data["time"] and dt.time.fromisoformat(data["time"]),
            data["game"],
        )


# A tennis tie-break in brackets, as in 7-6(5), does not change who won the set.
_SET = re.compile(r"[\s,;/(\[]*(\d{1,4})\s*[-–—−:]\s*(\d{1,4})(?:\s*\(\d{1,2}\))?[\s,;/)\]]*")


def read_sets(text: str) -> Sets:
    sets: list[tuple[int, int]] = []
    at, text = 0, text.strip()
    while at < len(text):
        found = _SET.match(text, at)
        if not found or (text[found.end() - 1].isdigit() and found.end() < len(text)):
            raise Refusal(
                "Write sets like 11-7 9-11 11-5, first side first.", "sets", code="unreadable_sets"
            )
        sets.append((int(found[1]), int(found[2])))
        at = found.end()
    return tuple(sets)


def write_sets(sets: Sets) -> str:
    return " ".join(f"{first}-{second}" for first, second in sets)


def sets_won(sets: Sets, lowest_wins: bool = False) -> tuple[int, int]:
    higher, lower = sum(a > b for a, b in sets), sum(a < b for a, b in sets)
    return (lower, higher) if lowest_wins else (higher, lower)


def check(result: Result, today: dt.date, lowest_wins: bool) -> None:
    """Raise a Refusal for the first rule that a result breaks."""
    check_past_date(result.date, today, "date")
    if not MIN_WEIGHT <= result.weight <= MAX_WEIGHT:
        raise Refusal(
            f"A weight is from {MIN_WEIGHT:g} to {MAX_WEIGHT:g}.", "weight", code="weight_range"
        )
    if len(result.note) > MAX_NOTE:
        raise Refusal(f"A note has at most {MAX_NOTE} characters.", "note", code="note_length")
    if isinstance(result.game, str) and len(result.game) > MAX_NAME:
        raise Refusal(
            f"A game’s name has at most {MAX_NAME} characters.", "game", code="name_length"
        )
    check_sides([side.players for side in result.sides])
    if result.home is not None and not 0 <= result.home < len(result.sides):
        raise Refusal("The home side must be one of the sides.", "home", code="no_such_side")
    _check_outcome(result, lowest_wins)


def check_ratable(system: System, match: RatedMatch) -> None:
    if objection := system.cannot_rate(match):
        raise Refusal(objection.reason, objection.field, code="system_cannot_rate")


def contradicts(result: Result, lowest_wins: bool) -> bool:
    """Whether the places go against the scores or sets."""
    try:
        _check_outcome(result, lowest_wins)
    except Refusal:
        return True
    return False


def following_scores(result: Result, lowest_wins: bool) -> Result:
    """With the places that its scores or sets give. A tie that a place broke stays broken."""
    if not contradicts(result, lowest_wins):
        return result
    won = sets_won(result.sets, lowest_wins)
    if len(set(won)) == len(result.sides) == 2:
        return result.with_places(places_from_scores(won))
    sign = 1 if lowest_wins else -1
    order = [(s.score is None, sign * (s.score or 0), s.place) for s in result.sides]
    return result.with_places(places_by(order))


def _check_outcome(result: Result, lowest_wins: bool) -> None:
    _check_scores(result.sides, lowest_wins)
    if result.sets:
        _check_sets(result, lowest_wins)


def check_sides(sides: Sequence[Sequence[Ref]]) -> None:
    if not 2 <= len(sides) <= MAX_SIDES:
        raise Refusal(f"A match has from 2 to {MAX_SIDES} sides.", code="side_count")
    seen: set[Ref] = set()
    for at, players in enumerate(sides):
        if not players:
            raise Refusal("Name a player for this side.", f"side{at}", code="empty_side")
        if len(players) > MAX_SIDE_SIZE:
            raise Refusal(
                f"A side has at most {MAX_SIDE_SIZE} players.", f"side{at}", code="side_size"
            )
        for player in players:
            if isinstance(player, str) and not 0 < len(player) <= MAX_NAME:
                raise Refusal(
                    f"A name has from 1 to {MAX_NAME} characters.", f"side{at}", code="name_length"
                )
            key = name_key(player) if isinstance(player, str) else player
            if key in seen:
                raise Refusal(
                    "The same player is in this match twice.", f"side{at}", code="player_twice"
                )
            seen.add(key)


def _check_scores(sides: Sequence[Side], lowest_wins: bool) -> None:
    scored = [(s.score, s.place) for s in sides if s.score is not None]
    if len(sides) == 2 and len(scored) == 1:
        raise Refusal("Give both scores, or neither.", "winner", code="one_score")
    if not all(abs(score) <= MAX_SCORE for score, _ in scored):
        raise Refusal("That score is too large.", "winner", code="score_range")
    if scores_contradict_places(scored, lowest_wins):
        best = "lowest" if lowest_wins else "highest"
        raise Refusal(
            f"The result contradicts the scores: the {best} score wins.",
            "winner",
            code="result_contradicts_scores",
        )


def _check_sets(result: Result, lowest_wins: bool) -> None:
    if len(result.sides) != 2:
        raise Refusal("Set scores need exactly two sides.", "sets", code="sets_need_two_sides")
    if len(result.sets) > MAX_SETS:
        raise Refusal(f"A match has at most {MAX_SETS} sets.", "sets", code="too_many_sets")
    won = sets_won(result.sets, lowest_wins)
    places = places_by([side.place for side in result.sides])
    if won[0] != won[1] and places != places_from_scores(won, lowest_wins=False):
        raise Refusal(
            f"The result contradicts the sets, which stand {won[0]}–{won[1]}.",
            "sets",
            code="result_contradicts_sets",
        )
