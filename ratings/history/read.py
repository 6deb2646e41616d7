"""Read a board's stored history."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from ratings.history import rows
from ratings.history.latest import latest_rows
from ratings.history.models import History
from ratings.history.tallies import Tally, tallies_of
from ratings.replay import WIN, RatingSnapshot
from ratings.systems.base import System

EVERY = 10**9  # as a number of matches


class UnlikelyWin(NamedTuple):
    chance: float
    match: int


@dataclass(frozen=True)
class BoardHistory:
    board: int
    system: System

    def latest(
        self, before: int | None = None, players: Collection[int] | None = None
    ) -> dict[Any, RatingSnapshot]:
        """Each player's last snapshot, now or before a moment."""
        found = latest_rows(self.board, rows.columns(self.system), before, players)
        return {snapshot.player: snapshot for snapshot in map(rows.as_snapshot, found)}

    def at_moments(self, moments: Collection[int]) -> list[RatingSnapshot]:
        return self._snapshots(self._rows().filter(moment__in=moments))

    def whole(self) -> Iterator[RatingSnapshot]:
        ordered = self._rows().order_by("moment", "player")
        return map(rows.as_snapshot, ordered.values_list(*rows.columns(self.system)).iterator())

    def curve(self, last: RatingSnapshot, most: int) -> list[RatingSnapshot]:
        """A player's snapshots up to `last`, thinned evenly to about `most`."""
        played = last.state.games
        step = math.ceil(played / most)
        wanted = {1, *range(played, 0, -step)}
        sample = self._rows(last.player).filter(games__in=wanted, moment__lte=last.moment)
        return self._snapshots(sample.order_by("moment"))

    def steps(self, player: int, before: int | None, most: int) -> list[RatingSnapshot]:
        """A player's snapshots, the newest first."""
        own = self._rows(player).order_by("-moment")
        if before:
            own = own.filter(moment__lt=before)
        return self._snapshots(own[:most])

    def match_ids(
        self, player: int, before: int | None, most: int, against: int | None = None
    ) -> list[int]:
        """A player's matches, or only those against one opponent, the newest first."""
        played = self._rows(player).exclude(match=None)
        if against:
            own_moments = self._rows(player).values("moment")
            theirs = self._rows(against)
            across = theirs.filter(moment=OuterRef("moment")).exclude(side=OuterRef("side"))
            shared_moments = own_moments.intersection(theirs.values("moment"))
            played = played.filter(Exists(across), moment__in=shared_moments)
        if before:
            played = played.filter(moment__lt=before)
        newest: Any = played.order_by("-moment").values_list("match", flat=True)[:most]
        return list(newest)

    def tallies(self, player: int, last: int = EVERY, only: int | None = None) -> list[Tally]:
        """Over the player's last so many matches, with everyone or with one other player."""
        return tallies_of(self.board, player, last, only)

    def unlikeliest_wins(self, last: int, player: int | None = None) -> list[UnlikelyWin]:
        """The wins against the odds among the last so many rows, the longest odds first."""
        newest = self._rows(player).exclude(match=None).order_by("-moment")
        wins = set()
        for outcome, chance, match in newest.values_list("outcome", "chance", "match")[:last]:
            if match and outcome == WIN and chance < 0.5:
                wins.add(UnlikelyWin(chance, match))
        return sorted(wins)

    def _rows(self, player: int | None = None) -> QuerySet[History]:
        of_board = History.objects.filter(board=self.board)
        if player is None:
            return of_board
        return of_board.filter(player=player)

    def _snapshots(self, chosen: QuerySet[History]) -> list[RatingSnapshot]:
        return [rows.as_snapshot(row) for row in chosen.values_list(*rows.columns(self.system))]
