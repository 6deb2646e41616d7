"""What a match means for a fixture, if it fits it."""

from collections.abc import Set
from enum import StrEnum
from typing import NamedTuple

from leagues.competitions.rules.values import Outcome, Pair, Stage
from leagues.core.endings import Ending
from leagues.core.results import Ref, Result, contradicts, sets_won


class Misfit(StrEnum):
    """Why a match cannot be a fixture's result. Each value ends a sentence."""

    OTHER_PLAYERS = "it is between other players"
    NO_WINNER = "it is a draw, and this needs a winner. The scores may stay level"
    FRIENDLY = "it is a friendly, and this is rated"


class Squad(NamedTuple):
    """Everyone who plays or has played for an entrant."""

    players: Set[Ref]
    is_team: bool


def outcome_of(
    result: Result, sides: tuple[Squad, Squad], stage: Stage, is_rated: bool, lowest_wins: bool
) -> Outcome | Misfit:
    first, second = sides
    is_reversed = not _are_opposed(result, first, second)
    if is_reversed and not _are_opposed(result, second, first):
        return Misfit.OTHER_PLAYERS
    if is_rated and result.ending == Ending.FRIENDLY:
        return Misfit.FRIENDLY
    outcome = _as_logged(result, lowest_wins)
    if outcome.is_draw and stage != Stage.TABLE:
        return Misfit.NO_WINNER
    return _reversed(outcome) if is_reversed else outcome


def _are_opposed(result: Result, first: Squad, second: Squad) -> bool:
    """A team may field a stand-in, as long as one of its own plays."""
    if len(result.sides) != 2:
        return False
    for side, own, other in zip(result.sides, (first, second), (second, first), strict=True):
        if own.players.isdisjoint(side.players) or not other.players.isdisjoint(side.players):
            return False
        if not own.is_team and len(side.players) > 1:
            return False
    return True


def _as_logged(result: Result, lowest_wins: bool) -> Outcome:
    first, second = result.sides
    winner = None
    if first.place != second.place:
        winner = int(second.place < first.place)
    if result.ending in (Ending.WALKOVER, Ending.NO_RESULT):
        return Outcome(winner, is_forfeit=True)

    lowest_won = lowest_wins
    if contradicts(result, lowest_wins):  # it is from before the scoring direction changed
        lowest_won = not lowest_wins
    sets: Pair = sets_won(result.sets, lowest_won)
    scores: tuple[float, float] = sets
    if first.score is not None and second.score is not None:
        sign = -1 if lowest_won else 1
        scores = (sign * first.score, sign * second.score)
        if not result.sets:
            sets = (round(scores[0]), round(scores[1]))
    set_points = (sum(each[0] for each in result.sets), sum(each[1] for each in result.sets))
    return Outcome(winner, False, result.ending == Ending.RETIRED, scores, sets, set_points)


def _reversed(outcome: Outcome) -> Outcome:
    return outcome._replace(
        winner=None if outcome.winner is None else 1 - outcome.winner,
        scores=outcome.scores[::-1],
        sets=outcome.sets[::-1],
        set_points=outcome.set_points[::-1],
        is_reversed=True,
    )
