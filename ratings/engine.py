"""The front door of `ratings`. Leagues rate, read, forecast and explain through here alone.

A `BoardRater` does whatever needs a replay, and a `BoardHistory` reads what has been stored.
"""

import datetime as dt
import heapq
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

from ratings import moments
from ratings.compare import FEWEST_MATCHES, Comparison, Trial
from ratings.database import with_room_to_write
from ratings.history import write
from ratings.history.current import Snapshots, current_snapshots, snapshots_before
from ratings.history.read import BoardHistory, UnlikelyWin
from ratings.history.tallies import EVERY, Tally
from ratings.history.write import delete_history
from ratings.ranking import ROUNDING_ERROR, Ranks, best_first, ranked
from ratings.replay import OUTCOME_NAMES, LogItem, RatingSnapshot, Replay, SeasonStart, in_order
from ratings.systems.base import Explanation, PlayerSeed, RatedMatch, State, System, Teams

__all__ = [
    "EVERY",
    "FEWEST_MATCHES",
    "OUTCOME_NAMES",
    "ROUNDING_ERROR",
    "BoardHistory",
    "BoardRater",
    "Comparison",
    "LogItem",
    "Ranks",
    "RatingSnapshot",
    "SeasonStart",
    "Snapshots",
    "Stake",
    "Stretch",
    "Tally",
    "Trial",
    "UnlikelyWin",
    "best_first",
    "delete_history",
    "in_order",
    "moments",
    "ranked",
]


class Stake(NamedTuple):
    """A side's chance, and its players' average change for coming first, level or last."""

    chance: float
    win: float
    draw: float
    loss: float


class Stretch(NamedTuple):
    """How a board would stand at the end of a stretch of log with no season's start in it.

    In any but the last, the ratings are right only for those who played in it.
    """

    opened_by: SeasonStart | None  # None for the first, which starts where the projection does
    ended_by: SeasonStart | None  # None for the last
    opening: Mapping[Any, RatingSnapshot]  # just after `opened_by`
    closing: Mapping[Any, RatingSnapshot]


@dataclass(frozen=True)
class BoardRater:
    """A board, with the rules that it is rated by. A player with no seed starts as usual."""

    board: int
    system: System
    seeds: Mapping[Any, PlayerSeed]
    seasons: Sequence[SeasonStart]

    @property
    def history(self) -> BoardHistory:
        return BoardHistory(self.board, self.system)

    def standings(
        self, before: int | None = None, players: Collection[int] | None = None
    ) -> Snapshots:
        """Where each player who has played stands, now or before a moment."""

        def read(wanted: Collection[int] | None) -> Snapshots:
            replay = self._replay_before(before, wanted)
            return replay.up_to_date(replay.snapshots)

        if players is not None:
            return read(players)
        rules = self.system.key, self.system.params, self.seeds, self.seasons
        if before is None:
            return current_snapshots(self.board, rules, read)
        return snapshots_before(self.board, before, rules, read)

    def whole_history(self) -> Iterator[RatingSnapshot]:
        """In order, with every season's start for everyone, which is more than is stored."""
        replay = self._new_replay()
        after_matches = (snapshot for snapshot in self.history.whole() if snapshot.match)
        streams: list[Iterable[SeasonStart | RatingSnapshot]] = [self.seasons, after_matches]
        for item in heapq.merge(*streams, key=attrgetter("moment")):
            if isinstance(item, SeasonStart):
                for player, last in sorted(replay.snapshots.items()):
                    replay.snapshots[player] = replay.after_seasons(last, [item])
                    yield replay.snapshots[player]
            else:
                replay.snapshots[item.player] = item
                yield item

    def recompute(self, items: Iterable[LogItem], since: int) -> None:
        """Store the history of the log from a moment on. Call it in a transaction."""
        with with_room_to_write():
            write.recompute(self.history, self._new_replay(since), items, since)

    def first_difference(self, items: Iterable[LogItem]) -> str | None:
        """Where the stored history departs from a replay of the whole log, if it does."""
        return write.first_difference(self.history, self._new_replay(), items)

    def project(self, items: Iterable[LogItem], since: int) -> Iterator[Stretch]:
        """If `items` replaced the log from a moment on, season by season. Nothing is stored."""
        replay = self._replay_before(since)
        opened_by = None
        opening: dict[Any, RatingSnapshot] = {}
        for item in items:
            if isinstance(item, SeasonStart):
                yield Stretch(opened_by, item, opening, replay.snapshots.copy())
                replay.play(item)
                opened_by, opening = item, replay.snapshots.copy()
            else:
                replay.play(item)
        closing = replay.up_to_date(replay.snapshots)
        yield Stretch(opened_by, None, replay.up_to_date(opening), closing)

    def compare_systems(self, items: Sequence[LogItem], starting_rating: float) -> Comparison:
        return Comparison(items, self.system, self.seeds, starting_rating)

    def starting_rating(self, player: int) -> float:
        return self._new_replay().snapshot(player).rating

    def states(self, players: Collection[int], before: int, day: dt.date) -> dict[int, State]:
        """As they stood before a moment, once time has passed to a day."""
        replay = self._replay_before(before, players)
        return {player: replay.state_on(player, day.toordinal()) for player in players}

    def stakes(self, match: RatedMatch, before: int | None = None) -> list[Stake]:
        """For each side of a match that has no result yet, played before a moment or else now."""
        teams = self._teams_for(match, before)
        chances = self.system.forecast(teams, match.home)
        likeliest_first = best_first(range(len(teams)), chances.__getitem__)
        likely_places = [likeliest_first.index(side) + 1 for side in range(len(teams))]

        def change(side: int, places: list[int]) -> float:
            team_after = self.system.rate_side(teams, match._replace(places=places), side)
            return self._mean_rating(team_after) - self._mean_rating(teams[side])

        stakes = []
        for side, chance in enumerate(chances):
            coming_first, coming_last = likely_places.copy(), likely_places.copy()
            coming_first[side] = 0
            coming_last[side] = len(teams) + 1
            all_level = [1] * len(teams)
            win, draw, loss = (
                change(side, each) for each in (coming_first, all_level, coming_last)
            )
            stakes.append(Stake(chance, win, draw, loss))
        return stakes

    def explain(self, match: RatedMatch) -> dict[Any, Explanation]:
        """Why each player's rating moved, worked out from how they stood just before the match."""
        teams = self._teams_for(match, match.moment)
        teams_after = self.system.rate(teams, match)
        explanations = {}
        for side, players in enumerate(match.sides):
            for seat, player in enumerate(players):
                explanations[player] = self.system.explain(teams, match, teams_after, side, seat)
        return explanations

    def _teams_for(self, match: RatedMatch, before: int | None) -> Teams:
        stored_players = set()
        for side in match.sides:
            # A newcomer has a name instead of an id.
            stored_players |= {player for player in side if isinstance(player, int)}
        return self._replay_before(before, stored_players).teams(match.sides, match.day)

    def _mean_rating(self, team: Sequence[State]) -> float:
        return sum(map(self.system.rating, team)) / len(team)

    def _new_replay(self, moment: int | None = moments.BEGINNING) -> Replay:
        """One with no players, which has seen the seasons before a moment."""
        replay = Replay(self.system, self.system.starts_from(self.seeds))
        replay.seasons = [each for each in self.seasons if moment is None or each.moment < moment]
        return replay

    def _replay_before(self, moment: int | None, players: Collection[int] | None = None) -> Replay:
        """One that stands just before a moment, or for None at the end of the log."""
        replay = self._new_replay(moment)
        if moment != moments.BEGINNING:
            replay.snapshots = self.history.latest(moment, players)
        return replay
