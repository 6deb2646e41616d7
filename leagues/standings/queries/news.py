"""The latest results, climbers and upsets beside a leaderboard."""

from typing import NamedTuple

from leagues.core import log
from leagues.core.match_display import MatchDisplay, displays_by_id
from leagues.models import Board, League, Match
from leagues.standings.queries.rows import Table, TableRow

LATEST_RESULTS = 4
SHOWN = 3  # climbers, and upsets
RECENT_ROWS = 200  # of a league's history, in which to look for upsets
UPSET_CANDIDATES = 8
UPSET_BELOW = 0.4  # the winner's chance, between two sides


class WinAgainstOdds(NamedTuple):
    chance: float
    display: MatchDisplay


class News(NamedTuple):
    results: list[MatchDisplay]
    climbers: list[TableRow]
    upsets: list[WinAgainstOdds]


def league_news(league: League, board: Board, table: Table) -> News:
    """The table's rows must have their movement."""
    newest_first = Match.objects.on_board(board).newest_first()
    latest_ids = list(newest_first.values_list("id", flat=True)[:LATEST_RESULTS])
    wins = log.history(league, board).unlikeliest_wins(UPSET_CANDIDATES, RECENT_ROWS)
    displays = displays_by_id(league, board, latest_ids + [win.match for win in wins], table.names)

    upsets = []
    for win in wins:
        display = displays[win.match]
        # Among many sides every winner was unlikely, so the bar falls with their number.
        if win.chance * len(display.result.sides) < 2 * UPSET_BELOW:
            upsets.append(WinAgainstOdds(win.chance, display))

    digits = table.system.decimals + 1
    moved = list(filter(table.movements.__contains__, table.ranking.ranked))
    moved.sort(key=table.movements.__getitem__, reverse=True)
    climbers = [player for player in moved[:SHOWN] if round(table.movements[player], digits) > 0]
    results = [displays[pk] for pk in latest_ids]
    return News(results, table.rows_of(climbers), upsets[:SHOWN])
