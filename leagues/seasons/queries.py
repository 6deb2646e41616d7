import datetime as dt
from collections.abc import Mapping
from typing import NamedTuple

from leagues.core import log
from leagues.models import Board, League, Season
from leagues.standings.queries.previews import Preview, preview_of
from leagues.standings.queries.rows import TableRow
from leagues.standings.queries.table import board_table
from ratings.engine import moments, ranked

PODIUM_PLACES = 3


class SeasonSpan(NamedTuple):
    season: Season | None  # None for the matches before the first season
    end: dt.date | None  # None until another follows it
    has_started: bool
    has_ended: bool

    @property
    def table_date(self) -> dt.date | None:
        return self.end if self.has_ended else None


class Honour(NamedTuple):
    names: list[str]
    amount: float


class SeasonSummary(NamedTuple):
    podium: list[TableRow]
    has_matches: bool  # even so the podium is empty if only guests and leavers played
    most_improved: Honour | None
    most_active: Honour | None


def season_spans(league: League) -> list[SeasonSpan]:
    """Newest first."""
    today = league.today()
    spans = []
    end = None
    for season in league.seasons.order_by("-start"):
        has_started = season.start <= today
        has_ended = end is not None and end < today
        spans.append(SeasonSpan(season, end, has_started, has_ended))
        end = season.start - dt.timedelta(days=1)
    if end and league.matches.counting().filter(moment__lt=moments.end_of(end)).exists():
        spans.append(SeasonSpan(None, end, has_started=True, has_ended=end < today))
    return spans


def season_summary(league: League, board: Board, span: SeasonSpan) -> SeasonSummary:
    """Of one that has started. Only those whom its table ranks can have an honour."""
    table = board_table(league, board, span.table_date)
    podium = [row for row in table.ranked if _is_on_podium(row)]
    rater = log.rater(league, board)
    gains = {}
    match_counts = {}
    for row in table.rows:
        if row.games and not row.unranked_because:
            start = row.opening_rating
            if start is None:
                start = rater.starting_rating(row.id)
            gains[row.name] = row.rating - start
            match_counts[row.name] = row.games
    has_matches = any(row.games for row in table.rows)
    return SeasonSummary(podium, has_matches, _highest(gains), _highest(match_counts))


def _is_on_podium(row: TableRow) -> bool:
    return row.games > 0 and (row.rank or 0) <= PODIUM_PLACES


def _highest(amounts: Mapping[str, float]) -> Honour | None:
    """All who share the highest amount, by name, unless it is nothing or less."""
    if not amounts:
        return None
    ranking = ranked(sorted(amounts), amounts.__getitem__)
    leaders = [name for rank, name in ranking if rank == 1]
    amount = amounts[leaders[0]]
    if amount <= 0:
        return None
    return Honour(leaders, amount)


def preview_removal(season: Season) -> Preview:
    league = season.league
    if season.start > league.today():
        return Preview([], [])
    since = moments.start_of(season.start)
    items_after_its_start = log.items(league.overall_board(), moments.just_after(since))
    return preview_of(league, items_after_its_start, since, without=season)
