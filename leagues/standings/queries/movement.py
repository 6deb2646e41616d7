"""How ratings have moved in a week."""

import datetime as dt
from typing import Any, NamedTuple

from leagues.standings.queries.rows import Table
from ratings.engine import BoardRater, Snapshots, moments
from ratings.memo import Memo

RECENT_DAYS = 7
WEEKS_REMEMBERED = 8  # in each process


class Week(NamedTuple):
    """Threads share it, so none may change it."""

    snapshots: Snapshots  # at its end
    opening_ratings: dict[Any, float]  # of those who played in it


_weeks: Memo[Week] = Memo(WEEKS_REMEMBERED)


def add_movement(table: Table, last_day: dt.date | None = None) -> None:
    """Fill it in for the week up to a day, or else up to the latest match."""
    last_day = last_day or table.latest
    if not last_day or not table.rater:
        return
    first_day = last_day - dt.timedelta(days=RECENT_DAYS - 1)
    if table.season:
        first_day = max(first_day, table.season.start)
    week = _week(table.rater, table.snapshots, first_day, last_day)
    for player, opening_rating in week.opening_ratings.items():
        table.movements[player] = table.ranking.ratings[player] - opening_rating


def _week(rater: BoardRater, snapshots: Snapshots, first_day: dt.date, last_day: dt.date) -> Week:
    """A snapshot stays the very same object until its player's history is written again."""
    key = rater.board, first_day, last_day
    earlier = _weeks.get(key) or Week({}, {})
    if earlier.snapshots is snapshots:
        return earlier

    ordinal = first_day.toordinal()
    played = [each for each in snapshots.values() if each.last_played >= ordinal]
    opening_ratings = {}
    to_read = []
    for last in played:
        if earlier.snapshots.get(last.player) is last:
            opening_ratings[last.player] = earlier.opening_ratings[last.player]
        else:
            to_read.append(last.player)
    for player, state in rater.states(to_read, moments.first_in(first_day), last_day).items():
        opening_ratings[player] = rater.system.rating(state)
    week = Week(snapshots, opening_ratings)
    _weeks.keep(key, week)
    return week
