"""Forfeits that are kept, whatever the format. Nothing was played, so they have no score."""

import re
from collections.abc import Sequence

from leagues.core.endings import Ending
from leagues.core.results import Result, Side
from leagues.transfer.readers import cells, outcomes, words
from leagues.transfer.readers.errors import LeftOut

FORFEITED = (Ending.WALKOVER, Ending.NO_RESULT)  # by one side, and by both
NO_WINNER = "forfeits that do not say who won"

_FIRST_WINS = re.compile(r"\+[ /:-]*-|1f-0f")
_SECOND_WINS = re.compile(r"-[ /:-]*\+|0f-1f")


def as_walkover(result: Result) -> Result:
    if len(result.sides) != 2 or len(set(result.places)) != 2:
        raise LeftOut(NO_WINNER)
    sides = tuple(Side(side.players, side.place) for side in result.sides)
    return result._replace(sides=sides, sets=(), ending=Ending.WALKOVER)


def as_double_forfeit(result: Result) -> Result:
    sides = tuple(Side(side.players, place=1) for side in result.sides)
    return result._replace(sides=sides, sets=(), ending=Ending.NO_RESULT)


def is_double(cell: str) -> bool:
    """For a cell that says it is a forfeit."""
    is_nil_nil = outcomes.key(cells.without_forfeit(cell)) == "0-0"
    return is_nil_nil or cells.plain(cell) in words.DOUBLE_FORFEITS


def places_in(cell: str) -> tuple[int, int] | None:
    """From a cell such as +/- or "0-1 ff"."""
    if _FIRST_WINS.fullmatch(cells.plain(cell)):
        return outcomes.FIRST_WINS
    if _SECOND_WINS.fullmatch(cells.plain(cell)):
        return outcomes.SECOND_WINS
    score = cells.score(cells.without_forfeit(cell))
    if not score:
        return None
    return places_awarded(score.points or (), score.sets)


def places_awarded(
    scores: Sequence[float | None], sets: Sequence[tuple[int, int]]
) -> tuple[int, int] | None:
    """A score that is awarded gives the loser nothing. Any other is only how things stood."""
    pairs = [scores, *sets] if len(scores) == 2 else sets
    first_has_any = any(first for first, _ in pairs)
    second_has_any = any(second for _, second in pairs)
    if first_has_any == second_has_any:
        return None
    return outcomes.FIRST_WINS if first_has_any else outcomes.SECOND_WINS
