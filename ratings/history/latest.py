"""Each player's last row, found by index look-ups alone, however many shared their match."""

from collections.abc import Collection, Iterator, Sequence

from django.db import connection

from ratings.database import batches, fetch_all, marks
from ratings.history.rows import Row

# CROSS JOIN keeps SQLite to this order, and on PostgreSQL a lateral subquery with a limit does.
_ON_SQLITE = """
    SELECT {columns} FROM ratings_standing standing CROSS JOIN ratings_history history
    WHERE standing.board = %s {only} AND history.board = standing.board
        AND history.player = standing.player AND history.moment = {moment}
"""
_ON_POSTGRESQL = """
    SELECT {columns} FROM ratings_standing standing, LATERAL (
        SELECT * FROM ratings_history
        WHERE board = standing.board AND player = standing.player AND moment = {moment} LIMIT 1
    ) history WHERE standing.board = %s {only}
"""
_LAST_BEFORE = """(
    SELECT MAX(moment) FROM ratings_history
    WHERE board = standing.board AND player = standing.player AND moment < {before:d}
)"""


def latest_rows(
    board: int, columns: Sequence[str], before: int | None, players: Collection[int] | None
) -> Iterator[Row]:
    query = _ON_SQLITE if connection.vendor == "sqlite" else _ON_POSTGRESQL
    selected = ", ".join(f"history.{connection.ops.quote_name(name)}" for name in columns)
    moment = "standing.moment" if before is None else _LAST_BEFORE.format(before=before)
    for batch in [[]] if players is None else batches(players):
        only = f"AND standing.player IN ({marks(batch)})" if batch else ""
        for_batch = query.format(columns=selected, moment=moment, only=only)
        yield from fetch_all(for_batch, [board, *batch])
