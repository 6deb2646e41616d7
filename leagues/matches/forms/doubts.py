"""Scores that are allowed, but more often a slip. The form asks about them before it saves."""

import hashlib

from leagues.core.endings import UNFINISHED, Ending
from leagues.core.results import Result, sets_won
from leagues.core.sports import MOST_SETS_WON, Race, Sport
from leagues.core.wording import plural
from leagues.models import Board, League

RETIREMENT_HINT = "If someone retired, say so below."


def doubt_about(result: Result, sport: Sport, lowest_wins: bool) -> str:
    """A sentence on what is unlikely, if anything is."""
    if result.ending == Ending.WALKOVER:
        if result == result.without_scores():
            return ""
        return (
            f"A {sport.walkover_word} was not played, so its score will be dropped. "
            "If it was played, say so below."
        )
    if result.overrules_scores:
        best = "lowest" if lowest_wins else "highest"
        return f"The result does not follow the scores, though the {best} usually wins."
    return (
        _unlikely_total(result, sport)
        or _unlikely_in_sets(result, sport)
        or _unlikely_draw(result, sport)
    )


def _unlikely_total(result: Result, sport: Sport) -> str:
    points = sum(score or 0 for score in result.scores)
    if sport.total and points not in (0, sport.total) and result.ending not in UNFINISHED:
        return f"The scores come to {points:g}, and this match is to {sport.total}."
    return ""


def _unlikely_draw(result: Result, sport: Sport) -> str:
    is_level = len(result.sides) == 2 and len(set(result.places)) == 1
    if is_level and not sport.has_draws and result.ending != Ending.NO_RESULT:
        return f"That is a draw, which is rare in {sport.name.lower()}."
    return ""


def doubt_about_game(result: Result, league: League, boards: list[Board]) -> str:
    """Where the game changes with every match, forgetting it can turn the result round."""
    if result.game or not result.has_scores or not league.usual_sport.has_many_players:
        return ""
    if not any(each.is_game and each.lowest_wins != league.lowest_wins for each in boards):
        return ""
    best = "lowest" if league.lowest_wins else "highest"
    return f"No game is chosen, so the {best} score wins."


def _unlikely_in_sets(result: Result, sport: Sport) -> str:
    if not sport.has_sets:
        return ""
    if result.sets:
        return _unlikely_sets(result, sport) or _score_against_sets(result)
    if len(result.sides) != 2 or result.ending in UNFINISHED:
        return ""
    first, second = result.scores
    if first is None or second is None or max(first, second) <= MOST_SETS_WON:
        return ""
    if any(race.can_end((int(first), int(second))) for race in sport.races):
        return ""  # a match of one set
    return f"A score is usually the {plural(sport.set_word.lower())} won, not {first:g}–{second:g}."


def _unlikely_sets(result: Result, sport: Sport) -> str:
    """Those that do not fit the way of playing that fits most."""
    misfits = min((_misfits(result, race, sport) for race in sport.races), key=len)
    if not misfits:
        return ""
    scores = " or ".join(f"{first}–{second}" for first, second in misfits)
    doubt = f"A {sport.set_word.lower()} does not usually end {scores}."
    is_cut_short = max(result.sets[-1]) < max(race.target for race in sport.races)
    if misfits == [result.sets[-1]] and is_cut_short:
        return f"{doubt} {RETIREMENT_HINT}"
    return doubt


def _misfits(result: Result, race: Race, sport: Sport) -> list[tuple[int, int]]:
    *earlier, last = result.sets
    misfits = [score for score in earlier if not race.can_end(score)]
    is_decider = bool(earlier) and any(decider.can_end(last) for decider in sport.deciders)
    if result.ending not in UNFINISHED and not race.can_end(last) and not is_decider:
        misfits.append(last)
    return misfits


def _score_against_sets(result: Result) -> str:
    """A score beside sets is the sets won, or else all the points in them."""
    first, second = result.scores
    if first is None or second is None or result.ending in UNFINISHED:
        return ""
    won = sets_won(result.sets)
    totals = tuple(map(sum, zip(*result.sets, strict=True)))
    if (first, second) in (won, totals):
        return ""
    return f"The score is {first:g}–{second:g}, but what is below it makes {won[0]}–{won[1]}."


def fingerprint_of_score(result: Result) -> str:
    """A confirmation holds for this very score, and no other."""
    score = (result.places, result.scores, result.sets, str(result.ending))
    return hashlib.sha256(repr(score).encode()).hexdigest()[:16]
