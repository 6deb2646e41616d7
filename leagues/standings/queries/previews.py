"""What a change would do to the overall leaderboard and to titles. Nothing is stored."""

import datetime as dt
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from leagues.core import log
from leagues.core.results import Result
from leagues.models import League, Season
from leagues.standings.queries.rows import Opening, Table, TableRow
from leagues.standings.queries.table import (
    board_table,
    last_played,
    opening_of,
    table_from_snapshots,
)
from ratings.engine import BoardRater, LogItem, Snapshots, moments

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
    for kept in league.seasons.all():
        if kept != without:
            start = moments.start_of(kept.start)
            season_by_start[start] = kept
            if start < since:
                season_at_first = kept

    champions = {}
    for stretch in rater.project(log.up_to_now(league, items), since):
        season = season_at_first
        opening = opening_of(rater, season_at_first)
        if stretch.opened_by:
            season = season_by_start.get(stretch.opened_by.moment)
            opening = _always(stretch.opening)
        if stretch.ended_by and season:
            last_day = moments.date_of(stretch.ended_by.moment) - A_DAY
            champions[season] = _champions(league, season, last_day, stretch.closing, opening)
    closing = stretch.closing
    table = table_from_snapshots(league, closing, last_played(closing), season, opening)
    return LeagueProjection(table, champions)


def _always(snapshots: Snapshots) -> Opening:
    return lambda players: snapshots


def _champions(
    league: League, season: Season, last_day: dt.date, closing: Snapshots, opening: Opening
) -> list[str]:
    """Only those who played in a season have a say in who won it."""
    first_day = season.start.toordinal()
    played = {player: last for player, last in closing.items() if last.last_played >= first_day}
    if not played:
        return []
    latest = last_played(played)
    return table_from_snapshots(league, played, latest, season, opening, last_day).leaders


def compared_with_now(league: League, projection: LeagueProjection, since: int) -> Preview:
    table_now = board_table(league, league.overall_board())
    diffs = _rating_diffs(table_now, projection.table)
    return Preview(diffs, title_changes(league, projection, since))


def title_changes(league: League, projection: LeagueProjection, since: int) -> list[TitleChange]:
    rater = log.rater(league, league.overall_board())
    titles = []
    for season, following in pairwise(league.seasons.started_by(league.today())):
        end = moments.start_of(following.start)
        if end < since:
            continue
        players = rater.history.players_between(moments.start_of(season.start), end)
        closing, opening = rater.standings(end, players), opening_of(rater, season)
        champions_now = _champions(league, season, following.start - A_DAY, closing, opening)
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
