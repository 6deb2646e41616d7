"""What players' pages read of their histories, remembered until those change.

A board's snapshot stays the very same object until its player's history is written again.
Threads share what is remembered, so none may change it.
"""

import datetime as dt
from operator import is_
from typing import NamedTuple

from leagues.core.match_display import PLAYERS_PAGE_SIZE
from ratings.engine import BoardHistory, RatingSnapshot, Tally, UnlikelyWin, moments
from ratings.memo import Memo

BEST_WINS = 3
CHART_POINTS = 100  # shared between its lines
COMPARED_MATCHES = 2000  # of each of two players, unless all are asked for
MOST_REMEMBERED = 15_000  # tallies and points, in each process
COMPARISONS_REMEMBERED = 50  # likewise


class Career(NamedTuple):
    last: RatingSnapshot
    curve: list[RatingSnapshot]
    tallies: list[Tally]
    best_wins: list[UnlikelyWin]


class Comparison(NamedTuple):
    lasts: list[RatingSnapshot]
    curves: list[list[RatingSnapshot]]
    since: dt.date | None  # the first day that the tallies count, if not all
    tallies: list[Tally]
    meetings: list[int]  # a page of their rated matches, and one more


_careers: Memo[Career] = Memo(MOST_REMEMBERED, lambda each: len(each.tallies) + CHART_POINTS)
_comparisons: Memo[Comparison] = Memo(COMPARISONS_REMEMBERED)


def career_up_to(history: BoardHistory, last: RatingSnapshot, window: int) -> Career:
    """The tallies and wins are of the last `window` matches."""
    key = history.board, last.player, window
    career = _careers.get(key)
    if career is None or career.last is not last:
        career = Career(
            last,
            curve=history.curve(last, CHART_POINTS),
            tallies=history.tallies(last.player, window),
            best_wins=history.unlikeliest_wins(BEST_WINS, window, last.player),
        )
        _careers.keep(key, career)
    return career


def compare_careers(
    history: BoardHistory, lasts: list[RatingSnapshot], is_whole: bool, before: int | None
) -> Comparison:
    """Of two players, or of as many of them as have played. `before` is for the meetings."""
    players = [last.player for last in lasts]
    key = history.board, is_whole, before, *players
    comparison = _comparisons.get(key)
    if comparison and all(map(is_, comparison.lasts, lasts)):
        return comparison

    since, tallies, meetings = None, [], []
    if len(players) == 2:
        one, other = players
        since = None if is_whole else _start_of_recent_matches(history, lasts)
        first_moment = moments.start_of(since) if since else moments.BEGINNING
        tallies = history.tallies_between(one, other, first_moment)
        meetings = history.match_ids(one, before, PLAYERS_PAGE_SIZE + 1, against=other)
    curves = [history.curve(last, CHART_POINTS // len(lasts)) for last in lasts]
    comparison = Comparison(lasts, curves, since, tallies, meetings)
    _comparisons.keep(key, comparison)
    return comparison


def _start_of_recent_matches(history: BoardHistory, lasts: list[RatingSnapshot]) -> dt.date | None:
    """None unless both careers are very long."""
    first_days = []
    for last in lasts:
        if last.state.games <= COMPARED_MATCHES:
            return None
        moment = history.moment_of_match(last.player, last.state.games - COMPARED_MATCHES + 1)
        first_days.append(moments.date_of(moment))
    return min(first_days)
