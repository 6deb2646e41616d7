"""What a change would do to the overall leaderboard, by a replay that stores nothing."""

import copy
import datetime as dt
import heapq
from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from leagues.models import League, Match, Season
from leagues.queries import log
from leagues.queries.direction import Turn
from leagues.queries.table import Row, Table, from_records, opening_records, table
from leagues.results import Refusal, Result
from ratings.history.write import Rated
from ratings.replay import Event, SeasonStart, date_of, moment_of
from ratings.systems.base import Game

A_DAY = dt.timedelta(days=1)


class Shift(NamedTuple):
    name: str
    was: Row | None
    now: Row | None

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
    shifts: list[Shift]
    titles: list[TitleChange]


class Projection(NamedTuple):
    table: Table
    champions: dict[Season, list[str]]  # of the seasons that end on the way


def projected(
    league: League, rated: Rated, events: Iterable[Event], since: int, without: Season | None = None
) -> Projection:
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
    return Projection(table_so_far(None), champions)


def compared_with_now(league: League, projection: Projection, since: int) -> Preview:
    board, titles = log.overall(league), []
    for season, following in pairwise(league.seasons.all()):
        if moment_of(following.start) >= since:
            was = table(league, board, following.start - A_DAY).leaders
            now = projection.champions.get(season, [])
            if set(was) != set(now):
                titles.append(TitleChange(season, was, now))
    return Preview(_shifts(table(league, board), projection.table), titles)


def preview_of(
    league: League, events: Iterable[Event], since: int, without: Season | None = None
) -> Preview:
    rated = log.rated(league, log.overall(league))
    return compared_with_now(league, projected(league, rated, events, since, without), since)


def in_order(*streams: Iterable[Any]) -> Iterable[Event]:
    return heapq.merge(*streams, key=attrgetter("moment"))


def of_match(match: Match, result: Result | None, moment: int | None = None) -> Preview:
    """If the match had this result, or for None did not count. A moment moves it."""
    league, board = match.league, log.overall(match.league)
    if result and (fault := league.rating_system.cannot_rate(result.as_game())):
        raise Refusal(fault[1])
    moment = moment or match.moment
    since = min(moment, match.moment)
    others = (e for e in log.events(board, since) if not (isinstance(e, Game) and e.id == match.pk))
    events = in_order([result.as_game(match.pk, moment)] if result else [], others)
    return preview_of(league, events, since)


def of_merge(league: League, duplicate: int, kept: int) -> Preview:
    def merged(event: Event) -> Event:
        if not isinstance(event, Game):
            return event
        return event._replace(
            sides=[[kept if p == duplicate else p for p in s] for s in event.sides]
        )

    board = log.overall(league)
    events = map(merged, log.events(board))
    return preview_of(league, events, 0)


def of_turns(league: League, turns: list[Turn]) -> Preview:
    if not turns:
        return Preview([], [])
    places = {turn.match.pk: turn.now.places for turn in turns}

    def turned(event: Event) -> Event:
        if isinstance(event, Game) and event.id in places:
            return event._replace(places=places[event.id])
        return event

    board, since = log.overall(league), turns[0].match.moment
    events = map(turned, log.events(board, since))
    return preview_of(league, events, since)


def of_removing(season: Season) -> Preview:
    league, board, since = season.league, log.overall(season.league), moment_of(season.start)
    events = log.events(board, since + 1)
    return preview_of(league, events, since, without=season)


def without_margin(league: League) -> Projection:
    plain, board = copy.copy(league), log.overall(league)
    plain.parameters = {"elo": league.parameters["elo"] | {"margin": 0}}
    return projected(plain, log.rated(plain, board), log.events(board), 0)


def _shifts(before: Table, after: Table) -> list[Shift]:
    """Those whose rating visibly changes or whose rank does, the largest change first."""
    was, now = ({row.id: row for row in each.rows} for each in (before, after))
    shifts = [Shift(row.name, was.get(pk), now.get(pk)) for pk, row in (was | now).items()]
    digits = before.system.decimals + 1
    moved = [
        s for s in shifts if round(s.change, digits) or s.rank_changes or not (s.was and s.now)
    ]
    return sorted(moved, key=lambda s: (bool(s.was and s.now), -abs(s.change)))
