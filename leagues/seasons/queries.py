import datetime as dt
from typing import NamedTuple

from leagues.core import log
from leagues.models import Board, League, Season
from leagues.standings.queries.previews import Preview, preview_of
from leagues.standings.queries.table import Standing, board_table
from ratings.engine import moments


class SeasonSpan(NamedTuple):
    season: Season
    end: dt.date | None  # None while it is the current one


def season_spans(league: League) -> list[SeasonSpan]:
    """Newest first."""
    seasons = list(league.seasons.order_by("-start"))
    ends = [None, *(season.start - dt.timedelta(days=1) for season in seasons)]
    return list(map(SeasonSpan, seasons, ends))


def podium(league: League, board: Board, span: SeasonSpan) -> list[Standing]:
    return [
        row
        for row in board_table(league, board, span.end).ranked
        if row.games and (row.rank or 0) <= 3
    ]


def preview_removal(season: Season) -> Preview:
    league, board, since = (
        season.league,
        season.league.overall_board(),
        moments.start_of(season.start),
    )
    items = log.items(board, moments.just_after(since))
    return preview_of(league, items, since, without=season)
