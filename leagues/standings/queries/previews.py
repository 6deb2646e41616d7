"""What a change would do to the overall leaderboard, by a replay that stores nothing."""

import datetime as dt
import heapq
from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from leagues.core import log
from leagues.models import League, Season
from leagues.standings.queries.table import (
    Standing,
    Table,
    board_table,
    from_records,
    opening_records,
)
from ratings.history.write import BoardRater
from ratings.replay import LogItem, SeasonStart, date_of, moment_of

A_DAY = dt.timedelta(days=1)


class RatingDiff(NamedTuple):
    name: str
    was: Standing | None
    now: Standing | None

    @property
    def change(self) -> float:
        return self.now.rating - self.was.rating if self.was and self.now else 0.0

    @property
    def rank_changes(self) -> bool:
        return (self.was and self.was.rank) != (self.now and self.now.rank)


class TitleChange(NamedTuple):
    season: Season
    was: list[str]
    now: list[str]


class Preview(NamedTuple):
    shifts: list[RatingDiff]
    titles: list[TitleChange]


class LeagueProjection(NamedTuple):
    table: Table
    champions: dict[Season, list[str]]  # of the seasons that end on the way


def project_league(
    league: League,
    rated: BoardRater,
    events: Iterable[LogItem],
    since: int,
    without: Season | None = None,
) -> LeagueProjection:
    """How the league would stand if `events` replaced the log from a moment on."""
    replay = rated.resume(since)
    kept = league.seasons.exclude(pk=without.pk if without else 0)
    seasons = {moment_of(season.start): season for season in kept}
    season = seasons.get(max((start for start in seasons if start < since), default=0))
    opening = opening_records(rated.board, rated.system, season)

    def table_so_far(on: dt.date | None) -> Table:
        last = max((record.last_played for record in replay.records.values()), default=0)
        latest = dt.date.fromordinal(last) if last else None
        return from_records(league, replay.records, latest, season, opening, on)

    champions = {}
    for event in events:
        if not isinstance(event, SeasonStart):
            replay.play(event)
            continue
        if season:
            champions[season] = table_so_far(date_of(event.moment) - A_DAY).leaders
        season = seasons.get(event.moment)
        opening = {record.player: record for record in replay.play(event)}
    return LeagueProjection(table_so_far(None), champions)


def compared_with_now(league: League, projection: LeagueProjection, since: int) -> Preview:
    board, titles = log.overall(league), []
    for season, following in pairwise(league.seasons.all()):
        if moment_of(following.start) >= since:
            was = board_table(league, board, following.start - A_DAY).leaders
            now = projection.champions.get(season, [])
            if set(was) != set(now):
                titles.append(TitleChange(season, was, now))
    return Preview(_rating_diffs(board_table(league, board), projection.table), titles)


def preview_of(
    league: League, events: Iterable[LogItem], since: int, without: Season | None = None
) -> Preview:
    rated = log.rated(league, log.overall(league))
    return compared_with_now(league, project_league(league, rated, events, since, without), since)


def in_order(*streams: Iterable[Any]) -> Iterable[LogItem]:
    return heapq.merge(*streams, key=attrgetter("moment"))


def _rating_diffs(before: Table, after: Table) -> list[RatingDiff]:
    """Those whose rating visibly changes or whose rank does, the largest change first."""
    was, now = ({row.id: row for row in each.rows} for each in (before, after))
    shifts = [RatingDiff(row.name, was.get(pk), now.get(pk)) for pk, row in (was | now).items()]
    digits = before.system.decimals + 1
    moved = [
        s for s in shifts if round(s.change, digits) or s.rank_changes or not (s.was and s.now)
    ]
    return sorted(moved, key=lambda s: (bool(s.was and s.now), -abs(s.change)))
