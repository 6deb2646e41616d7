"""A board's leaderboard, now or as it stood on a date."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from leagues.core import log
from leagues.core.statuses import flag_on
from leagues.models import Board, League, Season
from ratings.history import read
from ratings.replay import RatingSnapshot, moment_of, ranks
from ratings.systems.base import State, System

RECENT_DAYS = 7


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
    status: str = ""  # why the player is not ranked
    rank: int | None = None
    movement: float | None = None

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
        return [row for row in self.rows if not row.status]

    @property
    def unranked(self) -> list[Standing]:
        return [row for row in self.rows if row.status]

    @property
    def leaders(self) -> list[str]:
        """On a season's last day, its champions."""
        return [row.name for row in self.rows if row.rank == 1 and row.games]

    def row(self, player: int) -> Standing | None:
        return next((row for row in self.rows if row.id == player), None)


def board_table(league: League, board: Board, on: dt.date | None = None) -> Table:
    system, season = league.rating_system, season_on(league, on)
    before = moment_of(on + dt.timedelta(days=1)) if on else None
    records = read.latest(board.pk, system, before)
    opening = opening_records(board.pk, system, season)
    return from_records(league, records, log.latest_date(league, before), season, opening, on)


def season_on(league: League, on: dt.date | None) -> Season | None:
    return league.seasons.filter(start__lte=on or dt.date.max).last()


def opening_records(board: int, system: System, season: Season | None) -> dict[Any, RatingSnapshot]:
    records = read.at_moments(board, system, [moment_of(season.start)]) if season else []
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
            row.status = "guest"
        elif archived:
            row.status = "left"
        elif inactive_after and day - record.last_played > inactive_after:
            row.status = "inactive"
        elif under_way and not row.games:
            row.status = "no match this season"
        found.rows.append(row)
    found.rows.sort(key=lambda row: (-round(row.rating, 9), row.name.casefold()))
    ranked = found.ranked
    for row, rank in zip(ranked, ranks([row.rating for row in ranked]), strict=True):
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
    replay = log.rated(league, board).resume(moment_of(first_day, 1), {row.id for row in moved})
    for row in moved:
        was = found.system.on_day(replay.record(row.id).state, found.latest.toordinal())
        row.movement = row.rating - found.system.rating(was)
