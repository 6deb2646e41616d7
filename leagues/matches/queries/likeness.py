"""Whether two results are of one match, whichever rows of the form their sides were typed in."""

from typing import NamedTuple

from leagues.core.results import Ref, Result, sets_won
from ratings.places import places_by

Players = frozenset[Ref]


class Showing(NamedTuple):
    """How one side did."""

    place: int
    score: float | None
    sets: tuple[int, ...]
    sets_won: int | None


def has_same_sides(result: Result, other: Result) -> bool:
    return sides_of(result) == sides_of(other)


def is_same_result(result: Result, other: Result) -> bool:
    """The same sides in the same places, and no scores that tell the two apart."""
    if (result.game, result.ending) != (other.game, other.ending):
        return False
    if not has_same_sides(result, other):
        return False
    for one, another in _side_by_side(result, other):
        if one.place != another.place or _differ(one.score, another.score):
            return False
    return True


def agrees(result: Result, other: Result) -> bool:
    """The same result, and no sets that tell the two apart either."""
    if not is_same_result(result, other):
        return False
    for one, another in _side_by_side(result, other):
        if one.sets and another.sets:
            if one.sets != another.sets:
                return False
        elif _differ(_tally(one), _tally(another)):
            return False
    return True


def adds_score(other: Result, stored: Result) -> bool:
    """It agrees, and has scores or sets that the stored one lacks."""
    return agrees(other, stored) and completed(stored, other) != stored


def completed(stored: Result, fuller: Result) -> Result:
    """With any scores and sets that only the other has. The two must agree."""
    theirs = _showings(fuller)
    showings = [theirs[frozenset(side.players)] for side in stored.sides]
    if not stored.sets and fuller.sets:
        first, second = showings
        stored = stored._replace(sets=tuple(zip(first.sets, second.sets, strict=True)))
    if not stored.has_scores:
        pairs = zip(stored.sides, showings, strict=True)
        sides = tuple(side._replace(score=showing.score) for side, showing in pairs)
        stored = stored._replace(sides=sides, overrules_scores=fuller.overrules_scores)
    return stored


def sides_of(result: Result) -> frozenset[Players]:
    return frozenset(frozenset(side.players) for side in result.sides)


def _tally(showing: Showing) -> float | None:
    return showing.sets_won if showing.score is None else showing.score


def _differ(one: float | None, another: float | None) -> bool:
    return one is not None and another is not None and one != another


def _side_by_side(result: Result, other: Result) -> list[tuple[Showing, Showing]]:
    others = _showings(other)
    return [(showing, others[players]) for players, showing in _showings(result).items()]


def _showings(result: Result) -> dict[Players, Showing]:
    places = places_by(result.places)
    showings = {}
    for index, side in enumerate(result.sides):
        sets = tuple(each[index] for each in result.sets)
        won = sets_won(result.sets)[index] if sets else None
        showings[frozenset(side.players)] = Showing(places[index], side.score, sets, won)
    return showings
