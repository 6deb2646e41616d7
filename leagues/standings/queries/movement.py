"""How ratings have moved in a week."""

import datetime as dt
from typing import Any

from leagues.standings.queries.rows import Table
from leagues.standings.queries.table import RANKINGS_REMEMBERED
from ratings.engine import BoardRater, moments
from ratings.memo import Memo

RECENT_DAYS = 7

_movements: Memo[dict[Any, float]] = Memo(RANKINGS_REMEMBERED)


def add_movement(table: Table, last_day: dt.date | None = None) -> None:
    """Fill it in for the week up to a day, or else up to the latest match."""
    last_day = last_day or table.latest
    if not last_day or not table.rater:
        return
    key = table.ranking, last_day  # a ranking stays the very same object until it changes
    movements = _movements.get(key)
    if movements is None:
        movements = _movements_until(last_day, table, table.rater)
        _movements.keep(key, movements)
    table.movements.update(movements)


def _movements_until(last_day: dt.date, table: Table, rater: BoardRater) -> dict[Any, float]:
    first_day = last_day - dt.timedelta(days=RECENT_DAYS - 1)
    if table.season:
        first_day = max(first_day, table.season.start)
    ordinal = first_day.toordinal()
    moved = [each.player for each in table.snapshots.values() if each.last_played >= ordinal]
    movements = {}
    for player, state in rater.states(moved, moments.first_in(first_day), last_day).items():
        movements[player] = table.ranking.ratings[player] - table.system.rating(state)
    return movements
