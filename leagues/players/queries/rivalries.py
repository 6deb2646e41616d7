"""How a player has done with and against each other player."""

from typing import NamedTuple

from leagues.core import log
from leagues.core.match_display import MatchDisplay
from leagues.models import Board, League
from leagues.standings.queries.news import SHOWN, displays_by_id
from leagues.standings.queries.table import Table
from ratings.engine import EVERY, Tally

RECENT_MATCHES = 200  # of a player's, unless all are asked for; it keeps the page's cost flat


class OpponentRecord(NamedTuple):
    name: str
    tally: Tally


class Rivalries(NamedTuple):
    opponents: list[OpponentRecord]  # the most played first
    partners: list[OpponentRecord]  # the furthest above expectation first
    bogey: OpponentRecord | None
    best_wins: list[tuple[float, MatchDisplay]]


def player_rivalries(
    league: League, board: Board, table: Table, player: int, every: bool
) -> Rivalries:
    history = log.history(league, board)
    last = EVERY if every else RECENT_MATCHES
    names = {row.id: row.name for row in table.rows}
    met = [OpponentRecord(names[each.other], each) for each in history.tallies(player, last)]
    opponents = sorted(
        (o for o in met if not o.tally.together), key=lambda o: (-o.tally.games, o.name)
    )
    partners = sorted(
        (o for o in met if o.tally.together), key=lambda o: (-o.tally.surprise, o.name)
    )
    # One upset does not make a bogey opponent.
    troubling = [o for o in opponents if o.tally.games >= 3 and o.tally.surprise <= -1.5]
    bogey = min(troubling, key=lambda other: other.tally.surprise, default=None)
    wins = history.unlikeliest_wins(last, player)[:SHOWN]
    told = displays_by_id(league, None, [match for _, match in wins])
    return Rivalries(opponents, partners[:5], bogey, [(chance, told[pk]) for chance, pk in wins])
