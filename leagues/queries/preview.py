"""What a change would do to the overall leaderboard, by a replay that stores nothing."""

import copy
import datetime as dt
import heapq
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from leagues.models import League, Match, Season
from leagues.queries import log
from leagues.queries.direction import Turn
from leagues.queries.table import Row, Table, from_records, opening_records, table
from leagues.results import Refusal, Result
from ratings.history.write import Rated
from ratings.replay import Event, SeasonStart, moment_of
from ratings.systems.base import Game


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


def projected(
    league: League, rated: Rated, events: Iterable[Event], since: int, without: Season | None = None
) -> Table:
    """The table if `events` replaced the log from a moment on."""
    replay = rated.resume(since)
    season = league.seasons.exclude(pk=without.pk if without else 0).last()
    opening = opening_records(rated.board, rated.system, season)
    for event in events:
        made = replay.play(event)
        if isinstance(event, SeasonStart):
            opening = {record.player: record for record in made}
    last = max((record.last_played for record in replay.records.values()), default=0)
    latest = dt.date.fromordinal(last) if last else None
    return from_records(league, replay.records, latest, season, opening)


def in_order(*streams: Iterable[Any]) -> Iterable[Event]:
    return heapq.merge(*streams, key=attrgetter("moment"))


def of_match(match: Match, result: Result | None, moment: int | None = None) -> list[Shift]:
    """If the match had this result, or for None did not count. A moment moves it."""
    league, board = match.league, log.overall(match.league)
    if result and (fault := league.rating_system.cannot_rate(result.as_game())):
        raise Refusal(fault[1])
    moment = moment or match.moment
    since = min(moment, match.moment)
    others = (e for e in log.events(board, since) if not (isinstance(e, Game) and e.id == match.pk))
    events = in_order([result.as_game(match.pk, moment)] if result else [], others)
    return shifts(table(league, board), projected(league, log.rated(league, board), events, since))


def of_merge(league: League, duplicate: int, kept: int) -> list[Shift]:
    def merged(event: Event) -> Event:
        if not isinstance(event, Game):
            return event
        return event._replace(
            sides=[[kept if p == duplicate else p for p in s] for s in event.sides]
        )

    board = log.overall(league)
    events = map(merged, log.events(board))
    return shifts(table(league, board), projected(league, log.rated(league, board), events, 0))


def of_turns(league: League, turns: list[Turn]) -> list[Shift]:
    if not turns:
        return []
    places = {turn.match.pk: turn.now.places for turn in turns}

    def turned(event: Event) -> Event:
        if isinstance(event, Game) and event.id in places:
            return event._replace(places=places[event.id])
        return event

    board, since = log.overall(league), turns[0].match.moment
    events = map(turned, log.events(board, since))
    return shifts(table(league, board), projected(league, log.rated(league, board), events, since))


def of_removing(season: Season) -> list[Shift]:
    league, board, since = season.league, log.overall(season.league), moment_of(season.start)
    events = log.events(board, since + 1)
    after = projected(league, log.rated(league, board), events, since, without=season)
    return shifts(table(league, board), after)


def without_margin(league: League) -> Table:
    plain, board = copy.copy(league), log.overall(league)
    plain.parameters = {"elo": league.parameters["elo"] | {"margin": 0}}
    return projected(plain, log.rated(plain, board), log.events(board), 0)


def shifts(before: Table, after: Table) -> list[Shift]:
    """Those whose rating visibly changes or whose rank does, the largest change first."""
    was, now = ({row.id: row for row in each.rows} for each in (before, after))
    shifts = [Shift(row.name, was.get(pk), now.get(pk)) for pk, row in (was | now).items()]
    digits = before.system.decimals + 1
    moved = [
        s for s in shifts if round(s.change, digits) or s.rank_changes or not (s.was and s.now)
    ]
    return sorted(moved, key=lambda s: (bool(s.was and s.now), -abs(s.change)))
