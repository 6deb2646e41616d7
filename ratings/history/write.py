"""Keep a board's stored history equal to a fresh replay of its log."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from typing import Any

from ratings import moments
from ratings.database import MANY_MATCHES, batches, insert_rows, new_stamp, refresh_statistics
from ratings.history import rows
from ratings.history.models import History, Standing
from ratings.history.read import BoardHistory
from ratings.prepared import prepared
from ratings.replay import LogItem, RatingSnapshot, Replay, SeasonStart


def recompute(history: BoardHistory, replay: Replay, items: Iterable[LogItem], since: int) -> None:
    """Replace the history from a moment on with that of `items`, played on a new replay."""
    board = history.board
    is_from_nothing = since == moments.BEGINNING
    affected = {player for (player,) in _players_since(board, since)}
    if affected and not is_from_nothing:
        replay.snapshots = history.latest(since, affected)
    if affected or is_from_nothing:
        History.objects.filter(board=board, moment__gte=since).delete()

    only_grows, count = not affected, 0
    for batch in batches(items):
        count += len(batch)
        # Only those who take part are fetched, so logging the latest match reads a few rows.
        joining = _players_in(batch, board) - affected
        if joining and not is_from_nothing:
            replay.snapshots |= history.latest(since, joining)
        affected |= joining
        _play_and_store(history, replay, batch)

    Standing.objects.filter(board=board, player__in=affected).delete()
    stamp = new_stamp()
    pointers = [(board, player, last.moment, stamp) for player, last in replay.snapshots.items()]
    insert_rows(Standing, ["board", "player", "moment", "stamp"], pointers)
    if only_grows and count >= MANY_MATCHES:
        refresh_statistics(History, "board", "player", "moment")
        refresh_statistics(Standing, "board", "player", "moment")


@prepared
def _players_since(board: int, moment: int) -> Iterable[tuple[int]]:
    return Standing.objects.filter(board=board, moment__gte=moment).values_list("player")


def _play_and_store(history: BoardHistory, replay: Replay, items: list[LogItem]) -> None:
    snapshots = chain.from_iterable(map(replay.play, items))
    columns = [*rows.columns(history.system), "board"]
    insert_rows(History, columns, rows.as_rows(snapshots, history.board))


def _players_in(items: list[LogItem], board: int) -> set[int]:
    players: set[Any] = set()
    starts_a_season = False
    for item in items:
        if isinstance(item, SeasonStart):
            starts_a_season = True
        else:
            players.update(*item.sides)
    if starts_a_season:  # which touches everyone
        players.update(Standing.objects.filter(board=board).values_list("player", flat=True))
    return players


def delete_history(board: int) -> None:
    History.objects.filter(board=board).delete()
    Standing.objects.filter(board=board).delete()


def first_difference(history: BoardHistory, replay: Replay, items: Iterable[LogItem]) -> str | None:
    """Where the stored history departs from a new replay of the whole log, if it does."""

    def replayed() -> Iterator[RatingSnapshot]:
        for item in items:
            yield from sorted(replay.play(item))

    for right, stored in zip_longest(replayed(), history.whole()):
        if not (right and stored and _are_alike(right, stored)):
            wrong = right or stored
            return f"the history of player {wrong.player} differs on {wrong.date}"
    pointers = dict(Standing.objects.filter(board=history.board).values_list("player", "moment"))
    if pointers != {player: last.moment for player, last in replay.snapshots.items()}:
        return "the standings differ from the history"
    return None


def _are_alike(right: RatingSnapshot, stored: RatingSnapshot) -> bool:
    """A backup restored on another platform may differ in the last bit of a logarithm."""
    if right == stored:
        return True
    for one, other in zip(*rows.as_rows([right, stored]), strict=True):
        if one == other:
            continue
        if one is None or other is None or not math.isclose(one, other, rel_tol=0, abs_tol=1e-8):
            return False
    return True
