"""How a player has done with and against each other player."""

import datetime as dt
from operator import attrgetter
from typing import NamedTuple

from leagues.core import log
from leagues.core.match_display import displays_by_id
from leagues.models import Board, League
from leagues.standings.queries.news import WinAgainstOdds
from leagues.standings.queries.rows import Table
from ratings.engine import EVERY, BoardHistory, Snapshots, Tally, moments

RECENT_MATCHES = 200  # of a player's, unless all are asked for; it keeps the page's cost flat
COMPARED_MATCHES = 2000  # likewise, of each of two players head to head
BEST_PARTNERS = 5
BEST_WINS = 3
# One upset does not make a bogey opponent.
BOGEY_MATCHES = 3
BOGEY_SHORTFALL = 1.5


class OpponentRecord(NamedTuple):
    """With a partner, it is the record of the two together."""

    name: str
    tally: Tally


class Rivalries(NamedTuple):
    opponents: list[OpponentRecord]  # the most played first
    partners: list[OpponentRecord]  # the furthest above expectation first
    bogey: OpponentRecord | None
    best_wins: list[WinAgainstOdds]
    window: int | None  # how many of the latest matches these come from, if not all


def player_rivalries(
    league: League, board: Board, table: Table, player: int, whole_career: bool
) -> Rivalries:
    history = log.history(league, board)
    row = table.row(player)
    window = None
    if row and row.state.games > RECENT_MATCHES and not whole_career:
        window = RECENT_MATCHES
    last = window or EVERY

    names = table.names
    opponents = []
    partners = []
    for tally in history.tallies(player, last):
        record = OpponentRecord(names[tally.other], tally)
        if tally.together:
            partners.append(record)
        else:
            opponents.append(record)
    opponents.sort(key=lambda record: (-record.tally.games, record.name))
    partners.sort(key=lambda record: (-record.tally.surprise, record.name))

    wins = history.unlikeliest_wins(last, player)[:BEST_WINS]
    displays = displays_by_id(league, None, [win.match for win in wins], names)
    best_wins = [WinAgainstOdds(win.chance, displays[win.match]) for win in wins]
    return Rivalries(opponents, partners[:BEST_PARTNERS], _bogey(opponents), best_wins, window)


def start_of_recent_meetings(history: BoardHistory, pair: Snapshots) -> dt.date | None:
    """The day from which two players' record is counted, if both careers are very long."""
    first_days = []
    for player, last in pair.items():
        if last.state.games <= COMPARED_MATCHES:
            return None
        moment = history.moment_of_match(player, last.state.games - COMPARED_MATCHES + 1)
        first_days.append(moments.date_of(moment))
    return min(first_days, default=None)


def _bogey(opponents: list[OpponentRecord]) -> OpponentRecord | None:
    """Whom the player has scored furthest below expectation against."""
    troubling = []
    for record in opponents:
        if record.tally.games >= BOGEY_MATCHES and record.tally.surprise <= -BOGEY_SHORTFALL:
            troubling.append(record)
    return min(troubling, key=attrgetter("tally.surprise"), default=None)
