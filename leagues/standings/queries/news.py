"""The latest results, climbers and upsets beside a leaderboard."""

from typing import NamedTuple

from leagues.core import log
from leagues.core.match_display import MatchDisplay, display_matches
from leagues.models import Board, League, Match
from leagues.standings.queries.table import Standing, Table

RECENT_ROWS = 200  # of a league's history, in which to look for upsets
UPSET_BELOW = 0.4
SHOWN = 3


class News(NamedTuple):
    results: list[MatchDisplay]
    climbers: list[Standing]
    upsets: list[tuple[float, MatchDisplay]]


def league_news(league: League, board: Board, table: Table) -> News:
    """The table's rows must have their movement."""
    recent = list(Match.objects.on_board(board).newest_first().values_list("id", flat=True)[:4])
    wins = log.history(league, board).unlikeliest_wins(RECENT_ROWS)[:8]
    told = displays_by_id(league, board, recent + [match for _, match in wins])
    # Among many sides every winner was unlikely, so the bar falls with their number.
    upsets = [(c, told[pk]) for c, pk in wins if c * len(told[pk].result.sides) < 2 * UPSET_BELOW]
    climbers = sorted(
        (row for row in table.ranked if (row.movement or 0) > 0),
        key=lambda row: -(row.movement or 0),
    )
    return News([told[pk] for pk in recent], climbers[:SHOWN], upsets[:SHOWN])


def displays_by_id(league: League, board: Board | None, ids: list[int]) -> dict[int, MatchDisplay]:
    matches = list(Match.objects.filter(pk__in=ids))
    return dict(
        zip([match.pk for match in matches], display_matches(league, board, matches), strict=True)
    )
