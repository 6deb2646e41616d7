"""A leaderboard and its rows, as values."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from django.db import models

from leagues.core.wording import counted
from leagues.models import Season
from leagues.standings.queries.members import Member
from ratings.engine import RatingSnapshot
from ratings.systems.base import State, System


class Unranked(models.TextChoices):
    GUEST = "guest", "guest"
    LEFT = "left", "left"
    INACTIVE = "inactive", "inactive"
    NOT_THIS_SEASON = "not_this_season", "no match this season"
    TOO_FEW_MATCHES = "too_few_matches", "too few matches"


class RecordStyle(Enum):
    WINS_DRAWS_LOSSES = auto()
    WINS_LOSSES = auto()
    PLACES = auto()


@dataclass(slots=True)
class TableRow:
    """One player's line. Wins, draws, losses and places are the season's, if there is one."""

    id: int
    name: str
    snapshot: RatingSnapshot
    system: System
    state: State
    rating: float
    wins: int
    draws: int
    losses: int
    place_total: int
    opening_rating: float | None = None  # as the season started, if they had played by then
    unranked_because: Unranked | None = None
    matches_needed: int = 0  # before they can be ranked
    is_withheld: bool = False  # from the public, who see only the top
    style: RecordStyle = RecordStyle.WINS_DRAWS_LOSSES
    rank: int | None = None
    movement: float | None = None

    @property
    def status(self) -> str:
        """In words, why the player is not ranked."""
        if self.unranked_because is None:
            return ""
        if self.unranked_because == Unranked.TOO_FEW_MATCHES:
            return f"needs {counted(self.matches_needed, 'more match')}"
        return self.unranked_because.label

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def average_place(self) -> str:
        if not self.games:
            return "–"
        return f"{self.place_total / self.games:.1f}"

    @property
    def record(self) -> str:
        if self.style == RecordStyle.PLACES:
            return f"avg {self.average_place} in {self.games}"
        if self.style == RecordStyle.WINS_LOSSES:
            return f"{self.wins}W {self.losses}L"
        return f"{self.wins}W {self.draws}D {self.losses}L"

    @property
    def is_leader(self) -> bool:
        """On a season's last day, its champion."""
        return self.rank == 1 and self.games > 0

    @property
    def last_five(self) -> list[str] | list[int]:
        """Outcomes or places, of the matches that this table counts."""
        if not self.games:
            return []
        if self.style == RecordStyle.PLACES:
            return self.snapshot.last_five_places[-self.games :]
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
    next_season: Season | None = None
    style: RecordStyle = RecordStyle.WINS_DRAWS_LOSSES
    tag: str = ""  # if it has only the players with one
    tags: list[str] = field(default_factory=list)  # all that the league uses
    members: Mapping[int, Member] = field(default_factory=dict)  # the whole roster

    @cached_property
    def names(self) -> dict[int, str]:
        """Of the whole roster, so that the rest of a page need not read them again."""
        return {player: member.name for player, member in self.members.items()}

    @property
    def ranked(self) -> list[TableRow]:
        return [row for row in self.rows if not row.unranked_because and not row.is_withheld]

    @property
    def unranked(self) -> list[TableRow]:
        return [row for row in self.rows if row.unranked_because and not row.is_withheld]

    @property
    def ranked_count(self) -> int:
        """With any who are withheld."""
        return sum(not row.unranked_because for row in self.rows)

    @property
    def withholds(self) -> bool:
        return any(row.is_withheld for row in self.rows)

    @property
    def shows_places(self) -> bool:
        return self.style == RecordStyle.PLACES

    @property
    def shows_draws(self) -> bool:
        return self.style == RecordStyle.WINS_DRAWS_LOSSES

    @property
    def shows_level(self) -> bool:
        """Whether two players' record has a figure for the times that they were level."""
        return self.shows_draws or self.shows_places

    @property
    def leaders(self) -> list[str]:
        return [row.name for row in self.rows if row.is_leader]

    def row(self, player: int) -> TableRow | None:
        for row in self.rows:
            if row.id == player:
                return row
        return None
