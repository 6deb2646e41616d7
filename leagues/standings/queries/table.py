"""A board's leaderboard, now or as it stood on a date."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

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
class TableRow:
    """One player's line. Wins, draws and losses are the season's, if there is one."""

    id: int
    name: str
    snapshot: RatingSnapshot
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
        if self.unranked_because is None:
            return ""
        return self.unranked_because.label

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def record(self) -> str:
        return f"{self.wins}W {self.draws}D {self.losses}L"

    @property
    def is_leader(self) -> bool:
        """On a season's last day, its champion."""
        return self.rank == 1 and self.games > 0

    @property
    def last_five(self) -> list[str]:
        """Of those that this table counts."""
        if not self.games:
            return []
        return self.snapshot.last_five[-self.games :]

    @property
    def provisional(self) -> bool:
        return self.system.is_provisional(self.state)

    @property
    def detail(self) -> str:
        return self.system.detail(self.state)

    @property
    def last_played(self) -> dt.date:
        return dt.date.fromordinal(self.snapshot.last_played)


@dataclass
class Table:
    system: System
    rows: list[TableRow] = field(default_factory=list)  # everyone who has played, best first
    latest: dt.date | None = None
    season: Season | None = None

    @property
    def ranked(self) -> list[TableRow]:
        return [row for row in self.rows if not row.unranked_because]

    @property
    def unranked(self) -> list[TableRow]:
        return [row for row in self.rows if row.unranked_because]

    @property
    def leaders(self) -> list[str]:
        return [row.name for row in self.rows if row.is_leader]

    def row(self, player: int) -> TableRow | None:
        for row in self.rows:
            if row.id == player:
                return row
        return None


def board_table(league: League, board: Board, on: dt.date | None = None) -> Table:
    history = log.history(league, board)
    season = season_on(league, on)
    before = moments.end_of(on) if on else None
    snapshots = history.latest(before)
    opening = opening_snapshots(history, season)
    return table_from_snapshots(
        league, snapshots, log.latest_date(league, before), season, opening, on
    )


def season_on(league: League, on: dt.date | None) -> Season | None:
    return league.seasons.filter(start__lte=on or dt.date.max).last()


def opening_snapshots(history: BoardHistory, season: Season | None) -> dict[Any, RatingSnapshot]:
    """How everyone stood as the season started."""
    if season is None:
        return {}
    snapshots = history.at_moments([moments.start_of(season.start)])
    return {snapshot.player: snapshot for snapshot in snapshots}


def table_from_snapshots(
    league: League,
    snapshots: Mapping[Any, RatingSnapshot],
    latest: dt.date | None,
    season: Season | None,
    opening: Mapping[Any, RatingSnapshot],
    on: dt.date | None = None,
) -> Table:
    """Results count from the season's `opening`. `latest` is the date of the latest match.

    In a preview, a player who is not stored yet has their name in place of an id.
    """
    system = league.rating_system
    day = (latest or league.today()).toordinal()
    members = _members_on(league, on)
    inactive_before = _inactive_before(league, season, day, on)
    is_under_way = _has_been_played_in(season, snapshots)

    rows = []
    for player, snapshot in snapshots.items():
        member = members.get(player) or Member(player, is_guest=False, has_left=False)
        row = _new_row(member.name, snapshot, opening.get(player), system, day)
        if member.is_guest:
            row.unranked_because = Unranked.GUEST
        elif member.has_left:
            row.unranked_because = Unranked.LEFT
        elif snapshot.last_played < inactive_before:
            row.unranked_because = Unranked.INACTIVE
        elif is_under_way and not row.games:
            row.unranked_because = Unranked.NOT_THIS_SEASON
        rows.append(row)
    return _ranked_table(Table(system, rows, latest, season))


def _new_row(
    name: str, snapshot: RatingSnapshot, opening: RatingSnapshot | None, system: System, day: int
) -> TableRow:
    state = system.on_day(snapshot.state, day)
    row = TableRow(
        id=snapshot.player,
        name=name,
        snapshot=snapshot,
        system=system,
        state=state,
        rating=system.rating(state),
        wins=snapshot.wins,
        draws=snapshot.draws,
        losses=snapshot.losses,
    )
    if opening:
        row.wins -= opening.wins
        row.draws -= opening.draws
        row.losses -= opening.losses
    return row


def _ranked_table(table: Table) -> Table:
    by_name = sorted(table.rows, key=lambda row: row.name.casefold())
    table.rows = best_first(by_name, attrgetter("rating"))
    for rank, row in ranked(table.ranked, attrgetter("rating")):
        row.rank = rank
    return table


def _inactive_before(league: League, season: Season | None, day: int, on: dt.date | None) -> int:
    """The day, as an ordinal, before which a last match makes a player inactive."""
    days = league.inactive_after
    if on and season and season.inactive_after is not None:
        days = season.inactive_after
    if not days:
        return 0
    return day - days


def _has_been_played_in(season: Season | None, snapshots: Mapping[Any, RatingSnapshot]) -> bool:
    first_day = season.start.toordinal() if season else 0
    return any(snapshot.last_played >= first_day for snapshot in snapshots.values())


class Member(NamedTuple):
    name: str
    is_guest: bool
    has_left: bool


def _members_on(league: League, on: dt.date | None) -> dict[int, Member]:
    members = {}
    for pk, name, is_guest, archived in league.players.values_list(
        "id", "name", "is_guest", "archived"
    ):
        members[pk] = Member(name, is_guest, archived)
    if on is None:
        return members

    changed = league.players.exclude(status_changes={})
    for pk, changes in changed.values_list("id", "status_changes"):
        now = members[pk]
        was_guest = flag_on(on, now.is_guest, changes.get("is_guest", []))
        had_left = flag_on(on, now.has_left, changes.get("archived", []))
        members[pk] = Member(now.name, was_guest, had_left)
    return members


def add_movement(league: League, board: Board, table: Table, rows: list[TableRow]) -> None:
    """Fill in how these rows' ratings moved in the week up to the latest match."""
    if not table.latest:
        return
    first_day = table.latest - dt.timedelta(days=RECENT_DAYS - 1)
    if table.season:
        first_day = max(first_day, table.season.start)
    moved = {row.id: row for row in rows if row.last_played >= first_day}
    if not moved:
        return
    states = log.rater(league, board).states(
        moved.keys(), moments.first_in(first_day), table.latest
    )
    for player, row in moved.items():
        row.movement = row.rating - table.system.rating(states[player])
