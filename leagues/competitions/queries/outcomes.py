"""What a match means for a fixture, if it fits it."""

from collections.abc import Mapping, Set
from enum import StrEnum
from typing import NamedTuple

from leagues.competitions.rules.values import Lineup, Outcome, Pair, Pairing, Stage
from leagues.core.endings import Ending
from leagues.core.results import Ref, Result, Side, contradicts, sets_won
from leagues.core.sports import MOST_SETS_WON, Sport


class Misfit(StrEnum):
    """Why a match cannot be a fixture's result. Each value ends a sentence."""

    OTHER_PLAYERS = "it is between other players"
    NO_WINNER = "it is a draw, and this needs a winner. The scores may stay level"
    NEEDS_A_REPLAY = (
        "it is a draw, and this needs a winner. "
        "Save it as an ordinary match, and log the replay or play-off for the fixture"
    )
    FRIENDLY = "it is a friendly, and this is rated"
    NO_SCORE = "it has no score, and here each side banks its points"


class Squad(NamedTuple):
    """Everyone who plays or has played for an entrant."""

    players: Set[Ref]
    is_team: bool


def outcome_of(
    result: Result, sides: tuple[Squad, Squad], stage: Stage, lowest_wins: bool
) -> Outcome | Misfit:
    first, second = sides
    is_reversed = not _are_opposed(result, first, second)
    if is_reversed and not _are_opposed(result, second, first):
        return Misfit.OTHER_PLAYERS
    outcome = _as_logged(result, lowest_wins)
    if outcome.is_draw and stage != Stage.TABLE:
        return Misfit.NO_WINNER
    return _reversed(outcome) if is_reversed else outcome


def mixed_outcome_of(
    result: Result,
    pairing: Pairing,
    entrant_of: Mapping[Ref, int],
    needs_score: bool,
    lowest_wins: bool,
) -> Outcome | Misfit:
    """It counts for whoever played it, as long as half of those who were paired did."""
    if len(result.sides) != 2:
        return Misfit.OTHER_PLAYERS
    first, second = (_entrants_on(side, entrant_of) for side in result.sides)
    paired_first, paired_second = map(set, pairing.lineups)
    as_paired = len(paired_first.intersection(first)) + len(paired_second.intersection(second))
    crossed = len(paired_first.intersection(second)) + len(paired_second.intersection(first))
    if as_paired + crossed < len(paired_first) or set(first) & set(second):
        return Misfit.OTHER_PLAYERS

    outcome = _as_logged(result, lowest_wins)._replace(lineups=(first, second))
    if needs_score and not outcome.is_forfeit:
        scores = _points_banked(result, outcome)
        if scores is None:
            return Misfit.NO_SCORE
        outcome = outcome._replace(scores=scores)
    return _reversed(outcome) if crossed > as_paired else outcome


def _entrants_on(side: Side, entrant_of: Mapping[Ref, int]) -> Lineup:
    """Each once, and without any stand-in who is not an entrant."""
    entrants = [entrant_of[player] for player in side.players if player in entrant_of]
    return tuple(dict.fromkeys(entrants))


def _points_banked(result: Result, outcome: Outcome) -> tuple[float, float] | None:
    if len(result.sets) == 1:  # as a form that expects sets has it
        return outcome.set_points
    first, second = result.scores
    if first is None or second is None:
        return None
    return first, second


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
    is_retirement = result.ending == Ending.RETIRED
    return Outcome(
        winner, is_retirement=is_retirement, scores=scores, sets=sets, set_points=set_points
    )


def without_unfinished_set(result: Result, sport: Sport) -> Result:
    """Nobody wins the set in which someone retired, or any points in it."""
    if result.ending != Ending.RETIRED or not result.sets:
        return result
    *earlier, last = result.sets
    played_to = next((race for race in sport.races if all(map(race.can_end, earlier))), None)
    if played_to and played_to.can_end(last):
        return result
    return result._replace(sets=(*earlier, (0, 0)))


def as_one_set_if_it_is(outcome: Outcome) -> Outcome:
    """In a sport that has sets, a score of 11–7 is the points of one, and not so many sets."""
    if max(outcome.sets) <= MOST_SETS_WON:
        return outcome
    sets = (int(outcome.winner == 0), int(outcome.winner == 1))
    return outcome._replace(sets=sets, set_points=outcome.sets)


def _reversed(outcome: Outcome) -> Outcome:
    return outcome._replace(
        winner=None if outcome.winner is None else 1 - outcome.winner,
        scores=outcome.scores[::-1],
        sets=outcome.sets[::-1],
        set_points=outcome.set_points[::-1],
        is_reversed=True,
        lineups=outcome.lineups[::-1],
    )
