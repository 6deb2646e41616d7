import datetime as dt
from typing import NamedTuple

from leagues.core import log
from leagues.models import Board, League, Season
from leagues.standings.queries.previews import Preview, preview_of
from leagues.standings.queries.table import TableRow, board_table
from ratings.engine import moments

PODIUM_PLACES = 3


class SeasonSpan(NamedTuple):
    season: Season
    end: dt.date | None  # None while it is the current one


class Podium(NamedTuple):
    rows: list[TableRow]
    has_matches: bool  # even so it is empty if only guests and leavers played


def season_spans(league: League) -> list[SeasonSpan]:
    """Newest first."""
    spans = []
    end = None
    for season in league.seasons.order_by("-start"):
        spans.append(SeasonSpan(season, end))
        end = season.start - dt.timedelta(days=1)
    return spans


def podium(league: League, board: Board, span: SeasonSpan) -> Podium:
    table = board_table(league, board, span.end)
    rows = []
    for row in table.ranked:
        rank = row.rank or 0
        if row.games and rank <= PODIUM_PLACES:
            rows.append(row)
    return Podium(rows, has_matches=any(row.games for row in table.rows))


def preview_removal(season: Season) -> Preview:
    league = season.league
    since = moments.start_of(season.start)
    items_after_its_start = log.items(league.overall_board(), moments.just_after(since))
    return preview_of(league, items_after_its_start, since, without=season)
