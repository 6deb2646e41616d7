"""A leaderboard and its rows, as values."""

import datetime as dt
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile
from typing import Any, overload

from leagues.core.remembered_roster import Member, Roster
from leagues.core.wording import counted
from leagues.models import Season
from leagues.standings.queries.ranking import Ranking, Unranked
from ratings.engine import BoardRater, RatingSnapshot, Snapshots
from ratings.systems.base import State, System

Opening = Callable[[Collection[Any]], Snapshots]  # how some players stood as the season started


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
    movements: Mapping[Any, float] = field(default_factory=dict)  # its table's

    @property
    def movement(self) -> float | None:
        return self.movements.get(self.id)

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


class Rows(Sequence[TableRow]):
    """Each is made when it is first asked for, since a page shows few of a large league's."""

    def __init__(self, table: "Table", players: Sequence[Any]) -> None:
        self.table = table
        self.players = players

    def __len__(self) -> int:
        return len(self.players)

    def __iter__(self) -> Iterator[TableRow]:
        return iter(self[:])

    @overload
    def __getitem__(self, index: int) -> TableRow: ...

    @overload
    def __getitem__(self, index: slice) -> list[TableRow]: ...

    def __getitem__(self, index: int | slice) -> TableRow | list[TableRow]:
        if isinstance(index, slice):
            return self.table.rows_of(self.players[index])
        return self.table.rows_of([self.players[index]])[0]


@dataclass
class Table:
    system: System
    roster: Roster
    snapshots: Snapshots  # of everyone who has played
    opening: Opening
    ranking: Ranking
    day: int  # to which time has passed, as an ordinal
    fewest_matches: int
    latest: dt.date | None = None
    season: Season | None = None
    next_season: Season | None = None
    rater: BoardRater | None = None  # unless it is a preview
    style: RecordStyle = RecordStyle.WINS_DRAWS_LOSSES
    tag: str = ""  # if it has only the players with one
    movements: dict[Any, float] = field(default_factory=dict)  # see `add_movement`
    _rows: dict[Any, TableRow] = field(default_factory=dict)

    @property
    def members(self) -> Mapping[int, Member]:
        """The whole roster."""
        return self.roster.members

    @property
    def names(self) -> Mapping[int, str]:
        return self.roster.names

    @property
    def tags(self) -> list[str]:
        """All that the league uses."""
        return self.roster.tags.in_order()

    @property
    def player_count(self) -> int:
        return len(self.snapshots)

    @property
    def rows(self) -> Rows:
        """Everyone who has played, best first."""
        return Rows(self, self.ranking.everyone)

    @property
    def ranked(self) -> Rows:
        return Rows(self, self.ranking.ranked)

    @property
    def unranked(self) -> Rows:
        return Rows(self, self.ranking.unranked)

    @property
    def listed(self) -> Rows:
        """The ranked, and then the unranked."""
        return Rows(self, self.ranking.ranked + self.ranking.unranked)

    @property
    def ranked_count(self) -> int:
        """With any who are withheld."""
        return self.ranking.ranked_count

    @property
    def withholds(self) -> bool:
        return bool(self.ranking.top) and len(self.ranking.ranked) < self.player_count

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
    def leading_rows(self) -> list[TableRow]:
        first = takewhile(lambda player: self.ranking.rank_of(player) == 1, self.ranking.ranked)
        return [row for row in self.rows_of(list(first)) if row.is_leader]

    @property
    def leaders(self) -> list[str]:
        return [row.name for row in self.leading_rows]

    def row(self, player: int | None) -> TableRow | None:
        if player not in self.snapshots:
            return None
        return self.rows_of([player])[0]

    def rows_of(self, players: Sequence[Any]) -> list[TableRow]:
        if new := [player for player in players if player not in self._rows]:
            opening = self.opening(new)
            for player in new:
                self._rows[player] = self._new_row(self.snapshots[player], opening.get(player))
        return [self._rows[player] for player in players]

    def _new_row(self, snapshot: RatingSnapshot, opening: RatingSnapshot | None) -> TableRow:
        player, ranking = snapshot.player, self.ranking
        row = TableRow(
            id=player,
            name=self.names.get(player, player),
            snapshot=snapshot,
            system=self.system,
            state=self.system.on_day(snapshot.state, self.day),
            rating=ranking.ratings[player],
            wins=snapshot.wins,
            draws=snapshot.draws,
            losses=snapshot.losses,
            place_total=snapshot.place_total,
            unranked_because=ranking.why_unranked(player),
            style=self.style,
            rank=ranking.rank_of(player),
            movements=self.movements,
        )
        row.is_withheld = bool(ranking.top) and row.rank is None
        if row.unranked_because == Unranked.TOO_FEW_MATCHES:
            row.matches_needed = self.fewest_matches - snapshot.played
        if opening:
            row.wins -= opening.wins
            row.draws -= opening.draws
            row.losses -= opening.losses
            row.place_total -= opening.place_total
            row.opening_rating = opening.rating
        return row
