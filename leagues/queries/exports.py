"""Everything that can be taken away, as rows."""

from typing import Any

from leagues.models import Board, League
from leagues.queries.table import table
from ratings.replay import ranks

STANDINGS = ["rank", "player", "rating", "games", "wins", "draws", "losses", "peak", "status"]


def standings(league: League, board: Board) -> list[list[Any]]:
    """Everyone who has played, with all-time records. Only guests go unranked here."""
    rows = table(league, board).rows
    members = [row for row in rows if row.status != "guest"]
    rank = dict(zip([r.id for r in members], ranks([r.rating for r in members]), strict=True))
    return [
        [
            *(rank.get(row.id), row.name, row.rating, row.state.games),
            *(row.record.wins, row.record.draws, row.record.losses, row.record.peak),
            row.status or "active",
        ]
        for row in rows
    ]
