"""How a player has done with and against each other player."""

from typing import NamedTuple

from ratings.database import fetch_all
from ratings.replay import DRAW, WIN

# Opponents are compared by place, so that a free-for-all counts once against each of them, and
# their two chances of coming first give the chance of finishing ahead. CROSS JOIN keeps SQLite to
# this order: one index look-up for each of the player's own rows.
_TALLIES = f"""
    SELECT other.player, other.side = own.side, COUNT(*),
        SUM(CASE WHEN own.place < other.place
            OR other.side = own.side AND own.outcome = {WIN} THEN 1 ELSE 0 END),
        SUM(CASE WHEN other.side <> own.side AND own.place = other.place
            OR other.side = own.side AND own.outcome = {DRAW} THEN 1 ELSE 0 END),
        SUM(CASE WHEN other.side = own.side THEN own.chance
            ELSE own.chance / (own.chance + other.chance) END)
    FROM (
        SELECT moment, side, place, outcome, chance FROM ratings_history
        WHERE board = %(board)s AND player = %(player)s AND outcome > 0 {{when}}
        ORDER BY moment DESC LIMIT %(last)s
    ) own CROSS JOIN ratings_history other
    WHERE other.board = %(board)s AND other.moment = own.moment AND other.player {{which}}
    GROUP BY 1, 2
"""
# Read from the index alone. With an order and a limit, SQLite merges the two as it reads them.
_SHARED = """
    SELECT moment FROM ratings_history
    WHERE board = %(board)s AND player = %(player)s AND moment >= %(since)s
    INTERSECT SELECT moment FROM ratings_history
    WHERE board = %(board)s AND player = %(other)s AND moment >= %(since)s
    ORDER BY 1 LIMIT %(last)s
"""
EVERY = 10**9  # as a number of matches


class Tally(NamedTuple):
    other: int
    together: bool
    games: int
    wins: int
    draws: int
    expected: float

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws

    @property
    def scored(self) -> float:
        return self.wins + self.draws / 2

    @property
    def surprise(self) -> float:
        return self.scored - self.expected


def tallies_of(board: int, player: int, last: int) -> list[Tally]:
    query = _TALLIES.format(when="", which="<> %(player)s")
    rows = fetch_all(query, {"board": board, "player": player, "last": last})
    return list(map(Tally._make, rows))


def tallies_between(board: int, player: int, other: int, since: int) -> list[Tally]:
    query = _TALLIES.format(when=f"AND moment IN ({_SHARED})", which="= %(other)s")
    values = {"board": board, "player": player, "other": other, "since": since, "last": EVERY}
    return list(map(Tally._make, fetch_all(query, values)))
