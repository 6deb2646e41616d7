"""What happened in a match, and the rules that it must keep, wherever it comes from."""

import datetime as dt
import math
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from leagues.core.dates import check_past_date
from leagues.core.endings import CO_OPERATIVE, CONCEDED, RATED, UNFINISHED, Ending
from leagues.core.errors import Refusal
from leagues.core.names import MAX_NAME, check_name_length, name_key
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
    ending: Ending = Ending.PLAYED
    overrules_scores: bool = False  # the places are right, though the scores say otherwise

    @property
    def is_rated(self) -> bool:
        return self.ending in RATED

    @property
    def is_co_operative(self) -> bool:
        return self.ending in CO_OPERATIVE

    @property
    def scores_decide(self) -> bool:
        return scores_decide(self.ending, self.overrules_scores)

    @property
    def shape(self) -> str:
        sizes = [len(side.players) for side in self.sides]
        if sizes == [1, 1]:
            return "singles"
        if sizes == [2, 2]:
            return "doubles"
        return "other"

    @property
    def players(self) -> list[Ref]:
        players: list[Ref] = []
        for side in self.sides:
            players += side.players
        return players

    @property
    def places(self) -> list[int]:
        return [side.place for side in self.sides]

    @property
    def scores(self) -> list[float | None]:
        return [side.score for side in self.sides]

    @property
    def has_scores(self) -> bool:
        return any(score is not None for score in self.scores)

    def side_of(self, player: Ref | None) -> int | None:
        for index, side in enumerate(self.sides):
            if player in side.players:
                return index
        return None

    def with_players(self, find: Callable[[Any], Ref]) -> "Result":
        """With each player replaced, as names by ids."""
        sides = []
        for side in self.sides:
            players = tuple(map(find, side.players))
            sides.append(Side(players, side.place, side.score))
        # Not `_replace`, which takes twice as long, and an import calls this for every match.
        return Result(
            self.date,
            tuple(sides),
            self.weight,
            self.home,
            self.sets,
            self.note,
            self.time,
            self.game,
            self.ending,
            self.overrules_scores,
        )

    def without_scores(self) -> "Result":
        sides = tuple(side._replace(score=None) for side in self.sides)
        return self._replace(sides=sides, sets=())

    def with_places(self, places: Sequence[int]) -> "Result":
        pairs = zip(self.sides, places, strict=True)
        return self._replace(sides=tuple(side._replace(place=place) for side, place in pairs))

    def as_rated_match(self, match: int = 0, moment: int = 0) -> RatedMatch:
        """Only for a result that `is_rated`."""
        sides, places, scores = zip(*self.sides, strict=True)
        if not self.scores_decide:
            scores = (None,) * len(sides)
        day = self.date.toordinal()
        return RatedMatch(sides, places, scores, self.weight, self.home, day, match, moment)

    def as_json(self) -> dict[str, Any]:
        values = self._asdict()
        values["date"] = self.date.isoformat()
        values["sets"] = write_sets(self.sets)
        values["sides"] = [side._asdict() | {"players": list(side.players)} for side in self.sides]
        if self.time:
            values["time"] = self.time.isoformat()
        # Events are compared whole, and most were stored without these.
        if self.ending == Ending.PLAYED:
            del values["ending"]
        if not self.overrules_scores:
            del values["overrules_scores"]
        return values

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> "Result":
        sides = []
        for side in values["sides"]:
            sides.append(Side(tuple(side["players"]), side["place"], side["score"]))
        time = None
        if values["time"]:
            time = dt.time.fromisoformat(values["time"])
        return cls(
            date=dt.date.fromisoformat(values["date"]),
            sides=tuple(sides),
            weight=values["weight"],
            home=values["home"],
            sets=read_sets(values["sets"]),
            note=values["note"],
            time=time,
            game=values["game"],
            ending=Ending(values.get("ending", Ending.PLAYED)),
            overrules_scores=values.get("overrules_scores", False),
        )


def scores_decide(ending: str, overrules_scores: bool) -> bool:
    """If not, the places need not follow the scores, and no rating counts their margin."""
    return not overrules_scores and ending not in UNFINISHED


# A tennis tie-break in brackets, as in 7-6(5), does not change who won the set.
_SET = re.compile(
    r"[\s,;/(\[]*(?P<first>\d{1,4})\s*[-–—−:]\s*(?P<second>\d{1,4})"
    r"(?:\s*\(\d{1,2}\))?[\s,;/)\]]*"
)


def read_sets(text: str) -> Sets:
    sets = []
    text = text.strip()
    position = 0
    while position < len(text):
        score = _SET.match(text, position)
        # A set must be the last, or be parted from the next by something.
        if not score or score.end() == score.end("second") < len(text):
            raise Refusal(
                "Write sets like 11-7 9-11 11-5, first side first.", "sets", code="unreadable_sets"
            )
        sets.append((int(score["first"]), int(score["second"])))
        position = score.end()
    return tuple(sets)


def write_sets(sets: Sets) -> str:
    return " ".join(f"{first}-{second}" for first, second in sets)


def sets_won(sets: Sets, lowest_wins: bool = False) -> tuple[int, int]:
    """By the first side, and by the second."""
    first_is_higher = second_is_higher = 0
    for first, second in sets:
        first_is_higher += first > second
        second_is_higher += second > first
    if lowest_wins:
        return second_is_higher, first_is_higher
    return first_is_higher, second_is_higher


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
    check_sides([side.players for side in result.sides], result.is_co_operative)
    if result.ending != Ending.PLAYED:
        _check_ending(result)
    if result.home is not None and not 0 <= result.home < len(result.sides):
        raise Refusal("The home side must be one of the sides.", "home", code="no_such_side")
    _check_outcome(result, lowest_wins)


def _check_ending(result: Result) -> None:
    is_level = len(set(result.places)) == 1
    if result.ending in CONCEDED and (len(result.sides) != 2 or is_level):
        raise Refusal(
            "With that ending, one of two sides must have won.",
            "ending",
            code="ending_needs_a_winner",
        )
    if result.ending == Ending.NO_RESULT and not is_level:
        raise Refusal(
            "A match with no result has no winner.", "ending", code="ending_has_no_winner"
        )


def check_system_takes(system: System, result: Result) -> None:
    """Any system takes a result that is not rated."""
    if result.is_rated:
        check_ratable(system, result.as_rated_match())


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
    first_won, second_won = sets_won(result.sets, lowest_wins)
    if len(result.sides) == 2 and first_won != second_won:
        return result.with_places(places_from_scores([first_won, second_won]))

    def standing(side: Side) -> tuple[float, int]:
        if side.score is None:
            return math.inf, side.place
        return side.score if lowest_wins else -side.score, side.place

    return result.with_places(places_by([standing(side) for side in result.sides]))


def _check_outcome(result: Result, lowest_wins: bool) -> None:
    _check_scores(result, lowest_wins)
    if result.sets:
        _check_sets(result, lowest_wins)


def check_sides(sides: Sequence[Sequence[Ref]], is_co_operative: bool = False) -> None:
    if is_co_operative:
        if len(sides) != 1:
            raise Refusal("A co-operative game has one side.", code="side_count")
    elif not 2 <= len(sides) <= MAX_SIDES:
        raise Refusal(f"A match has from 2 to {MAX_SIDES} sides.", code="side_count")
    seen: set[Ref] = set()
    for index, players in enumerate(sides):
        field = f"side{index}"
        if not players:
            raise Refusal("Name a player for this side.", field, code="empty_side")
        if len(players) > MAX_SIDE_SIZE:
            raise Refusal(f"A side has at most {MAX_SIDE_SIZE} players.", field, code="side_size")
        for player in players:
            identity = player
            if isinstance(player, str):
                check_name_length(player, field)
                identity = name_key(player)
            if identity in seen:
                raise Refusal("The same player is in this match twice.", field, code="player_twice")
            seen.add(identity)


def _check_scores(result: Result, lowest_wins: bool) -> None:
    sides = result.sides
    scored = [(side.score, side.place) for side in sides if side.score is not None]
    if len(sides) == 2 and len(scored) == 1:
        raise Refusal("Give both scores, or neither.", "winner", code="one_score")
    if not all(abs(score) <= MAX_SCORE for score, _ in scored):
        raise Refusal("That score is too large.", "winner", code="score_range")
    if scores_contradict_places(scored, lowest_wins) and result.scores_decide:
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
    if not result.scores_decide:
        return
    first_won, second_won = sets_won(result.sets, lowest_wins)
    places_by_sets = places_from_scores([first_won, second_won])
    if first_won != second_won and places_by(result.places) != places_by_sets:
        raise Refusal(
            f"The result contradicts the sets, which stand {first_won}–{second_won}.",
            "sets",
            code="result_contradicts_sets",
        )
