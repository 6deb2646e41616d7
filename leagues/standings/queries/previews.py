"""What a change would do to the overall leaderboard and to titles. Nothing is stored."""

import datetime as dt
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from leagues.core import log
from leagues.core.results import Result
from leagues.models import League, Season
from leagues.standings.queries.rows import Table, TableRow
from leagues.standings.queries.table import board_table, opening_snapshots, table_from_snapshots
from ratings.engine import BoardRater, LogItem, Stretch, moments

A_DAY = dt.timedelta(days=1)


class RatingDiff(NamedTuple):
    """A player who is in only one of the two tables has None for the other."""

    name: str
    before: TableRow | None
    after: TableRow | None

    @property
    def is_in_both(self) -> bool:
        return bool(self.before and self.after)

    @property
    def change(self) -> float:
        if self.before and self.after:
            return self.after.rating - self.before.rating
        return 0.0

    @property
    def rank_changes(self) -> bool:
        return (self.before and self.before.rank) != (self.after and self.after.rank)


class TitleChange(NamedTuple):
    season: Season
    before: list[str]
    after: list[str]


class Preview(NamedTuple):
    diffs: list[RatingDiff]
    titles: list[TitleChange]
    # By match, as they would be, or None if they would not count. Competitions preview from these.
    results: Mapping[int, Result | None] = {}


class LeagueProjection(NamedTuple):
    table: Table
    champions: dict[Season, list[str]]  # of the seasons that end on the way


def preview_of(
    league: League, items: Iterable[LogItem], since: int, without: Season | None = None
) -> Preview:
    """If `items` replaced the overall board's log from a moment on."""
    rater = log.rater(league, league.overall_board())
    projection = project_league(league, rater, items, since, without)
    return compared_with_now(league, projection, since)


def project_league(
    league: League,
    rater: BoardRater,
    items: Iterable[LogItem],
    since: int,
    without: Season | None = None,
) -> LeagueProjection:
    season_by_start = {}
    season_at_first = None
    for season in league.seasons.all():
        if season != without:
            start = moments.start_of(season.start)
            season_by_start[start] = season
            if start < since:
                season_at_first = season

    champions = {}
    for stretch in rater.project(log.up_to_now(league, items), since):
        if stretch.opened_by:
            stretch_season = season_by_start.get(stretch.opened_by.moment)
        else:
            stretch_season = season_at_first
            stretch = stretch._replace(opening=opening_snapshots(rater.history, season_at_first))
        table = _table_after(league, stretch, stretch_season)
        if stretch.ended_by and stretch_season:
            champions[stretch_season] = table.leaders
    return LeagueProjection(table, champions)


def _table_after(league: League, stretch: Stretch, season: Season | None) -> Table:
    latest_match = None
    if stretch.closing:
        last_played = max(snapshot.last_played for snapshot in stretch.closing.values())
        latest_match = dt.date.fromordinal(last_played)
    last_day = None
    if stretch.ended_by:
        last_day = moments.date_of(stretch.ended_by.moment) - A_DAY
    return table_from_snapshots(
        league, stretch.closing, latest_match, season, stretch.opening, last_day
    )


def compared_with_now(league: League, projection: LeagueProjection, since: int) -> Preview:
    table_now = board_table(league, league.overall_board())
    diffs = _rating_diffs(table_now, projection.table)
    return Preview(diffs, title_changes(league, projection, since))


def title_changes(league: League, projection: LeagueProjection, since: int) -> list[TitleChange]:
    board = league.overall_board()
    titles = []
    for season, following in pairwise(league.seasons.started_by(league.today())):
        if moments.start_of(following.start) < since:
            continue
        champions_now = board_table(league, board, following.start - A_DAY).leaders
        champions_then = projection.champions.get(season, [])
        if set(champions_now) != set(champions_then):
            titles.append(TitleChange(season, champions_now, champions_then))
    return titles


def _rating_diffs(before: Table, after: Table) -> list[RatingDiff]:
    """Those who come or go, and then those who visibly move, the largest change first."""
    rows_before = {row.id: row for row in before.rows}
    rows_after = {row.id: row for row in after.rows}
    digits = before.system.decimals + 1
    diffs = []
    for player, row in (rows_before | rows_after).items():
        diff = RatingDiff(row.name, rows_before.get(player), rows_after.get(player))
        if round(diff.change, digits) or diff.rank_changes or not diff.is_in_both:
            diffs.append(diff)
    return sorted(diffs, key=lambda diff: (diff.is_in_both, -abs(diff.change)))
