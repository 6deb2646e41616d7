"""A board's leaderboard, now or as it stood on a date."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from django.db import models

from leagues.core import log
from leagues.core.statuses import flag_on
from leagues.models import Board, League, Season
from ratings.engine import BoardHistory, RatingSnapshot, best_first, moments, ranked
from ratings.systems.base import State, System

RECENT_DAYS = 7


class Unranked(models.TextChoices):
    GUEST = "guest", "guest"
    LEFT = "left", "left"
    INACTIVE = "inactive", "inactive"
    NOT_THIS_SEASON = "not_this_season", "no match this season"


@dataclass(slots=True)
class Standing:
    id: int
    name: str
    record: RatingSnapshot
    system: System
    state: State
    rating: float
    wins: int
    draws: int
    losses: int
    unranked_because: Unranked | None = None
    rank: int | None = None
    movement: float | None = None

    @property
    def status(self) -> str:
        """In words, why the player is not ranked."""
        return self.unranked_because.label if self.unranked_because else ""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def last_five(self) -> list[str]:
        return self.record.last_five[-self.games :] if self.games else []

    @property
    def provisional(self) -> bool:
        return self.system.is_provisional(self.state)

    @property
    def detail(self) -> str:
        return self.system.detail(self.state)

    @property
    def last_played(self) -> dt.date:
        return dt.date.fromordinal(self.record.last_played)


@dataclass
class Table:
    system: System
    rows: list[Standing] = field(default_factory=list)  # everyone who has played, best first
    latest: dt.date | None = None
    season: Season | None = None

    @property
    def ranked(self) -> list[Standing]:
        return [row for row in self.rows if not row.unranked_because]

    @property
    def unranked(self) -> list[Standing]:
        return [row for row in self.rows if row.unranked_because]

    @property
    def leaders(self) -> list[str]:
        """On a season's last day, its champions."""
        return [row.name for row in self.rows if row.rank == 1 and row.games]

    def row(self, player: int) -> Standing | None:
        return next((row for row in self.rows if row.id == player), None)


def board_table(league: League, board: Board, on: dt.date | None = None) -> Table:
    history, season = log.history(league, board), season_on(league, on)
    before = moments.end_of(on) if on else None
    records = history.latest(before)
    opening = opening_records(history, season)
    return from_records(league, records, log.latest_date(league, before), season, opening, on)


def season_on(league: League, on: dt.date | None) -> Season | None:
    return league.seasons.filter(start__lte=on or dt.date.max).last()


def opening_records(history: BoardHistory, season: Season | None) -> dict[Any, RatingSnapshot]:
    records = history.at_moments([moments.start_of(season.start)]) if season else []
    return {record.player: record for record in records}


def from_records(
    league: League,
    records: Mapping[Any, RatingSnapshot],
    latest: dt.date | None,
    season: Season | None,
    opening: Mapping[Any, RatingSnapshot],
    on: dt.date | None = None,
) -> Table:
    """Results count from the season's `opening`. A record keyed by a name is a player to be."""
    system = league.rating_system
    found = Table(system, latest=latest, season=season)
    day = (latest or league.today()).toordinal()
    season_start = season.start.toordinal() if season else 0
    under_way = any(record.last_played >= season_start for record in records.values())
    roster = _roster_on(league, on)
    inactive_after = league.inactive_after
    if on and season and season.inactive_after is not None:
        inactive_after = season.inactive_after
    for player, record in records.items():
        name, is_guest, archived = roster.get(player) or (player, False, False)
        state = system.on_day(record.state, day)
        totals = record.wins, record.draws, record.losses
        if start := opening.get(player):
            totals = (
                record.wins - start.wins,
                record.draws - start.draws,
                record.losses - start.losses,
            )
        row = Standing(player, name, record, system, state, system.rating(state), *totals)
        if is_guest:
            row.unranked_because = Unranked.GUEST
        elif archived:
            row.unranked_because = Unranked.LEFT
        elif inactive_after and day - record.last_played > inactive_after:
            row.unranked_because = Unranked.INACTIVE
        elif under_way and not row.games:
            row.unranked_because = Unranked.NOT_THIS_SEASON
        found.rows.append(row)
    found.rows.sort(key=lambda row: row.name.casefold())
    found.rows = best_first(found.rows, attrgetter("rating"))
    for rank, row in ranked(found.ranked, attrgetter("rating")):
        row.rank = rank
    return found


def _roster_on(league: League, on: dt.date | None) -> dict[int, tuple[str, bool, bool]]:
    """Each player's name, and whether on that day they were a guest and had left."""
    players = league.players.values_list("id", "name", "is_guest", "archived")
    roster = {pk: (name, is_guest, archived) for pk, name, is_guest, archived in players}
    if on is None:
        return roster
    for pk, changes in league.players.exclude(status_changes={}).values_list(
        "id", "status_changes"
    ):
        name, is_guest, archived = roster[pk]
        was_guest = flag_on(on, is_guest, changes.get("is_guest", []))
        had_left = flag_on(on, archived, changes.get("archived", []))
        roster[pk] = name, was_guest, had_left
    return roster


def add_movement(league: League, board: Board, found: Table, rows: list[Standing]) -> None:
    """Fill in how ratings moved in the week up to the latest match."""
    if not found.latest:
        return
    first_day = found.latest - dt.timedelta(days=RECENT_DAYS - 1)
    if found.season:
        first_day = max(first_day, found.season.start)
    moved = [row for row in rows if row.record.last_played >= first_day.toordinal()]
    if not moved:
        return
    players = {row.id for row in moved}
    states = log.rater(league, board).states(players, moments.first_in(first_day), found.latest)
    for row in moved:
        row.movement = row.rating - found.system.rating(states[row.id])
