"""Keep a board's stored history equal to a fresh replay of its events."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from ratings.database import batches, insert_rows
from ratings.history import read
from ratings.history.models import History, Standing
from ratings.replay import LogItem, RatingSnapshot, Replay
from ratings.systems.base import RatedMatch, State, System


@dataclass(frozen=True)
class BoardRater:
    """A board, with the rules that it is rated by."""

    board: int
    system: System
    start: Callable[[int], State]

    def resume(self, moment: int | None, players: set[int] | None = None) -> Replay:
        """A replay that stands just before a moment, or at the end for None."""
        replay = Replay(self.system, self.start)
        if moment != 0:
            replay.records = read.latest(self.board, self.system, moment, players)
        return replay


def recompute(rated: BoardRater, events: Iterable[LogItem], since: int) -> None:
    """Replace the history from a moment on with that of `events`. Call it in a transaction."""
    board, system = rated.board, rated.system
    standings = Standing.objects.filter(board=board)
    known = set(standings.filter(moment__gte=since).values_list("player", flat=True))
    replay = rated.resume(since if known else 0, known)
    if known or not since:
        History.objects.filter(board=board, moment__gte=since).delete()

    for batch in batches(events):
        # Only those who take part are fetched, so logging the latest match reads a few rows.
        wanted = _players_in(batch, board) - known
        if since and wanted:
            replay.records |= read.latest(board, system, since, wanted)
        known |= wanted
        rows = [read.as_row(record, board) for event in batch for record in replay.play(event)]
        insert_rows(History, [*read.columns(system), "board"], rows)

    standings.filter(player__in=known).delete()
    pointers = [(board, player, record.moment) for player, record in replay.records.items()]
    insert_rows(Standing, ["board", "player", "moment"], pointers)


def _players_in(events: list[LogItem], board: int) -> set[int]:
    games = [event for event in events if isinstance(event, RatedMatch)]
    players: set[Any] = {player for game in games for side in game.sides for player in side}
    if len(games) < len(events):  # a season's start touches everyone
        players.update(Standing.objects.filter(board=board).values_list("player", flat=True))
    return players


def delete_history(board: int) -> None:
    History.objects.filter(board=board).delete()
    Standing.objects.filter(board=board).delete()


def first_difference(rated: BoardRater, events: Iterable[LogItem]) -> str | None:
    """Where the stored history departs from a replay of the whole log, if it does."""
    replay = rated.resume(0)

    def fresh() -> Iterator[RatingSnapshot]:
        for event in events:
            yield from sorted(replay.play(event))

    for right, stored in zip_longest(fresh(), read.whole_history(rated.board, rated.system)):
        if not (right and stored and _same(right, stored)):
            wrong = right or stored
            return f"the history of player {wrong.player} differs on {wrong.date}"
    pointers = dict(Standing.objects.filter(board=rated.board).values_list("player", "moment"))
    if pointers != {player: record.moment for player, record in replay.records.items()}:
        return "the standings differ from the history"
    return None


def _same(right: RatingSnapshot, stored: RatingSnapshot) -> bool:
    # A backup restored on another platform may differ in the last bit of a logarithm.
    return right == stored or all(
        a == b or (None not in (a, b) and math.isclose(a, b, rel_tol=0, abs_tol=1e-8))
        for a, b in zip(read.as_row(right), read.as_row(stored), strict=True)
    )
