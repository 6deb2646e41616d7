"""Read a board's stored history."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ratings.database import fetch_all, marks
from ratings.history import rows
from ratings.history.latest import latest_rows
from ratings.history.models import History
from ratings.history.tallies import EVERY, Tally, tallies_between, tallies_of
from ratings.moments import END
from ratings.replay import WIN, RatingSnapshot
from ratings.systems.base import System

LONG_CAREER = 1000  # matches
_LAST_AT_EACH = """
    player = %s AND moment IN (
        SELECT (
            SELECT MAX(moment) FROM ratings_history
            WHERE board = %s AND player = %s AND moment <= wanted.column1
        ) FROM (VALUES {moments}) wanted
    ) ORDER BY moment
"""
_NEWEST = " ORDER BY moment DESC LIMIT %s"
_UNLIKELIEST = f"""
    SELECT DISTINCT chance, "match" FROM (
        SELECT outcome, chance, "match" FROM ratings_history
        WHERE board = %s AND {{condition}} {_NEWEST}
    ) newest WHERE outcome = {WIN} AND chance < 0.5 ORDER BY 1, 2 LIMIT %s
"""
# The OFFSET keeps PostgreSQL from reading the other's whole career to join it.
_AGAINST = """
    AND EXISTS (
        SELECT 1 FROM ratings_history other WHERE other.board = own.board
            AND other.moment = own.moment AND other.player = %s AND other.side <> own.side
        LIMIT 1 OFFSET 0
    )
"""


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
        """Each player's last stored snapshot. `BoardRater.standings` brings them up to date."""
        found = latest_rows(self.board, rows.columns(self.system), before, players)
        return {snapshot.player: snapshot for snapshot in map(rows.as_snapshot, found)}

    def at_moments(self, moments: Collection[int]) -> list[RatingSnapshot]:
        return self._snapshots(f"moment IN ({marks(moments)})", *moments)

    def players_between(self, first: int, before: int) -> list[int]:
        """Those who have a match from one moment until another."""
        condition = "moment >= %s AND moment < %s AND outcome > 0"
        return [player for (player,) in self._select("DISTINCT player", condition, first, before)]

    def whole(self) -> Iterator[RatingSnapshot]:
        ordered = History.objects.filter(board=self.board).order_by("moment", "player")
        return map(rows.as_snapshot, ordered.values_list(*rows.columns(self.system)).iterator())

    def curve(self, last: RatingSnapshot, most: int) -> list[RatingSnapshot]:
        """A player's snapshots up to `last`, thinned evenly to about `most`."""
        sample = []
        if last.state.games > LONG_CAREER:
            sample = self._evenly_in_time(last, most)
        if len(sample) < most / 2:  # or most were on a few days, as an undated import's are
            sample = self._evenly_in_matches(last, most)
        if sample[-1].moment < last.moment:  # they have been away for many seasons
            sample.append(last)
        return sample

    def _evenly_in_matches(self, last: RatingSnapshot, most: int) -> list[RatingSnapshot]:
        """This goes through the index of the whole career."""
        played = last.state.games
        step = math.ceil(played / most)
        condition = (
            "player = %s AND moment <= %s AND (games = 1 OR games %% %s = %s) ORDER BY moment"
        )
        return self._snapshots(condition, last.player, last.moment, step, played % step)

    def _evenly_in_time(self, last: RatingSnapshot, most: int) -> list[RatingSnapshot]:
        [(first,)] = self._select("moment", "player = %s ORDER BY moment LIMIT 1", last.player)
        wanted = [first + (last.moment - first) * step // most for step in range(most + 1)]
        condition = _LAST_AT_EACH.format(moments=", ".join(["(%s)"] * len(wanted)))
        return self._snapshots(condition, last.player, self.board, last.player, *wanted)

    def steps(self, player: int, before: int | None, most: int) -> list[RatingSnapshot]:
        """A player's stored snapshots, the newest first."""
        condition = f"player = %s AND moment < %s {_NEWEST}"
        return self._snapshots(condition, player, before or END, most)

    def match_ids(
        self, player: int, before: int | None, most: int, against: int | None = None
    ) -> list[int]:
        """A player's matches, or only those against one opponent, the newest first."""
        condition, values = "player = %s AND moment < %s", [player, before or END]
        if against:  # which no season's start is, so the index does for all but their meetings
            condition += _AGAINST
            values.append(against)
        else:
            condition += " AND outcome > 0"
        return [match for (match,) in self._select('"match"', condition + _NEWEST, *values, most)]

    def tallies(self, player: int, last: int = EVERY) -> list[Tally]:
        """With everyone, over the player's last so many matches."""
        return tallies_of(self.board, player, last)

    def tallies_between(self, player: int, other: int, since: int) -> list[Tally]:
        """As opponents and as partners, from a moment on."""
        return tallies_between(self.board, player, other, since)

    def moment_of_match(self, player: int, number: int) -> int:
        """Of a player's match, by its number in their career. It is quickest for a late one."""
        condition = f"player = %s AND games = %s AND outcome > 0 {_NEWEST}"
        [(moment,)] = self._select("moment", condition, player, number, 1)
        return int(moment)

    def unlikeliest_wins(
        self, most: int, last: int, player: int | None = None
    ) -> list[UnlikelyWin]:
        """The wins against the odds among the last so many rows, the longest odds first."""
        condition, values = "outcome > 0", []
        if player:
            condition, values = "outcome > 0 AND player = %s", [player]
        query = _UNLIKELIEST.format(condition=condition)
        return list(map(UnlikelyWin._make, fetch_all(query, [self.board, *values, last, most])))

    def _snapshots(self, condition: str, *values: int) -> list[RatingSnapshot]:
        columns = ", ".join(f'"{name}"' for name in rows.columns(self.system))
        return list(map(rows.as_snapshot, self._select(columns, condition, *values)))

    def _select(self, columns: str, condition: str, *values: int) -> list[Any]:
        query = f"SELECT {columns} FROM ratings_history own WHERE board = %s AND {condition}"
        return fetch_all(query, [self.board, *values])
