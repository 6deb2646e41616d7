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


def season_spans(league: League) -> list[SeasonSpan]:
    """Newest first."""
    spans = []
    end = None
    for season in league.seasons.order_by("-start"):
        spans.append(SeasonSpan(season, end))
        end = season.start - dt.timedelta(days=1)
    return spans


def podium(league: League, board: Board, span: SeasonSpan) -> list[TableRow]:
    standings = []
    for standing in board_table(league, board, span.end).ranked:
        rank = standing.rank or 0
        if standing.games and rank <= PODIUM_PLACES:
            standings.append(standing)
    return standings


def preview_removal(season: Season) -> Preview:
    league = season.league
    since = moments.start_of(season.start)
    items_after_its_start = log.items(league.overall_board(), moments.just_after(since))
    return preview_of(league, items_after_its_start, since, without=season)
