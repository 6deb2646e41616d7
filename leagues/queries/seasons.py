import datetime as dt
from typing import NamedTuple

from leagues.models import Board, League, Season
from leagues.queries.table import Row, table


class Span(NamedTuple):
    season: Season
    end: dt.date | None  # None while it is the current one


def spans(league: League) -> list[Span]:
    """Newest first."""
    seasons = list(league.seasons.order_by("-start"))
    ends = [None, *(season.start - dt.timedelta(days=1) for season in seasons)]
    return list(map(Span, seasons, ends))


def podium(league: League, board: Board, span: Span) -> list[Row]:
    return [
        row for row in table(league, board, span.end).ranked if row.games and (row.rank or 0) <= 3
    ]
