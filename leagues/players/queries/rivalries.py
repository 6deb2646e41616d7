"""How a player has done with and against each other player."""

import datetime as dt
from collections.abc import Mapping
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


class Rivalries(NamedTuple):
    opponents: list[Tally]  # the most played first
    partners: list[Tally]  # the furthest above expectation first
    bogey: str  # an opponent's name, if they have one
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
    by_name = sorted(history.tallies(player, last), key=lambda tally: names[tally.other])
    opponents = [tally for tally in by_name if not tally.together]
    opponents.sort(key=attrgetter("games"), reverse=True)
    partners = [tally for tally in by_name if tally.together]
    partners.sort(key=attrgetter("surprise"), reverse=True)

    wins = history.unlikeliest_wins(BEST_WINS, last, player)
    displays = displays_by_id(league, None, [win.match for win in wins], names)
    best_wins = [WinAgainstOdds(win.chance, displays[win.match]) for win in wins]
    return Rivalries(
        opponents, partners[:BEST_PARTNERS], _bogey(opponents, names), best_wins, window
    )


def start_of_recent_meetings(history: BoardHistory, pair: Snapshots) -> dt.date | None:
    """The day from which two players' record is counted, if both careers are very long."""
    first_days = []
    for player, last in pair.items():
        if last.state.games <= COMPARED_MATCHES:
            return None
        moment = history.moment_of_match(player, last.state.games - COMPARED_MATCHES + 1)
        first_days.append(moments.date_of(moment))
    return min(first_days, default=None)


def _bogey(opponents: list[Tally], names: Mapping[int, str]) -> str:
    """Whom the player has scored furthest below expectation against."""
    troubling = []
    for tally in opponents:
        if tally.games >= BOGEY_MATCHES and tally.surprise <= -BOGEY_SHORTFALL:
            troubling.append(tally)
    if not troubling:
        return ""
    return names[min(troubling, key=attrgetter("surprise")).other]
