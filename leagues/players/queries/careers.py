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
TALLIES_REMEMBERED = 10_000  # in each process
CURVES_REMEMBERED = 100  # likewise
PAIRS_REMEMBERED = 50  # likewise


class Career(NamedTuple):
    last: RatingSnapshot
    tallies: list[Tally]
    best_wins: list[UnlikelyWin]


class Curve(NamedTuple):
    last: RatingSnapshot
    points: list[RatingSnapshot]


class SharedRecord(NamedTuple):
    """Of two players, against each other and as partners."""

    lasts: list[RatingSnapshot]
    since: dt.date | None  # the first day that the tallies count, if not all
    tallies: list[Tally]
    meetings: list[int]  # a page of their rated matches, and one more


_careers: Memo[Career] = Memo(TALLIES_REMEMBERED, lambda each: len(each.tallies) + BEST_WINS)
_curves: Memo[Curve] = Memo(CURVES_REMEMBERED)
_shared_records: Memo[SharedRecord] = Memo(PAIRS_REMEMBERED)


def career_up_to(history: BoardHistory, last: RatingSnapshot, window: int) -> Career:
    """The tallies and wins are of the last `window` matches."""
    key = history.board, last.player, window
    career = _careers.get(key)
    if career is None or career.last is not last:
        career = Career(
            last,
            tallies=history.tallies(last.player, window),
            best_wins=history.unlikeliest_wins(BEST_WINS, window, last.player),
        )
        _careers.keep(key, career)
    return career


def curve_up_to(
    history: BoardHistory, last: RatingSnapshot, lines: int = 1
) -> list[RatingSnapshot]:
    """A player's line, for a chart of so many."""
    key = history.board, last.player, lines
    curve = _curves.get(key)
    if curve is None or curve.last is not last:
        curve = Curve(last, history.curve(last, CHART_POINTS // lines))
        _curves.keep(key, curve)
    return curve.points


def shared_record(
    history: BoardHistory, lasts: list[RatingSnapshot], is_whole: bool, before: int | None
) -> SharedRecord:
    """`before` is for the meetings."""
    if len(lasts) < 2:  # one of them has never played
        return SharedRecord(lasts, None, [], [])
    one, other = (last.player for last in lasts)
    since = None if is_whole else _start_of_recent_matches(history, lasts)
    key = history.board, one, other, since, before
    record = _shared_records.get(key)
    # A match that they share cannot change unless both their histories do.
    if record and any(map(is_, record.lasts, lasts)):
        return record

    first_moment = moments.start_of(since) if since else moments.BEGINNING
    record = SharedRecord(
        lasts,
        since,
        tallies=history.tallies_between(one, other, first_moment),
        meetings=history.match_ids(one, before, PLAYERS_PAGE_SIZE + 1, against=other),
    )
    _shared_records.keep(key, record)
    return record


def _start_of_recent_matches(history: BoardHistory, lasts: list[RatingSnapshot]) -> dt.date | None:
    """None unless both careers are very long. It is a month's first day, and so seldom moves."""
    if any(last.state.games <= COMPARED_MATCHES for last in lasts):
        return None
    first_days = []
    for last in lasts:
        moment = history.moment_of_match(last.player, last.state.games - COMPARED_MATCHES + 1)
        first_days.append(moments.date_of(moment))
    return min(first_days).replace(day=1)
