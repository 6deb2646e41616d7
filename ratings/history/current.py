"""Everyone's latest snapshot, remembered so that a new match means reading only its own players.

Each recomputation gives the standings that it writes a random stamp. So the stamps' sum tells
whether a copy still holds, whatever has happened in another process or by a restore.
"""

import threading
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from cachetools import LRUCache

from ratings import moments
from ratings.database import fetch_all, snapshot
from ratings.replay import RatingSnapshot

MOST_SNAPSHOTS = 15_000  # in each process
_FINGERPRINT = "SELECT COUNT(*), COALESCE(SUM(stamp), 0) FROM ratings_standing WHERE board = %s"
_LATER = "SELECT player, stamp, moment FROM ratings_standing WHERE board = %s AND moment > %s"

Snapshots = Mapping[Any, RatingSnapshot]
Reader = Callable[[Collection[int] | None], Snapshots]  # of some players, or of all


class Copy(NamedTuple):
    """Threads share it, so none may change it."""

    rules: object
    snapshots: Snapshots = {}
    stamps: Mapping[int, int] = {}
    newest: int = moments.BEGINNING

    @property
    def fingerprint(self) -> tuple[int, int]:
        return len(self.stamps), sum(self.stamps.values())


_copies: LRUCache[int, Copy] = LRUCache(MOST_SNAPSHOTS, lambda copy: len(copy.snapshots) + 10)
_lock = threading.Lock()


def current_snapshots(board: int, rules: object, read: Reader) -> Snapshots:
    """`rules` stands for whatever else `read` depends on."""
    with _lock:
        copy = _copies.get(board)
    if copy is None or copy.rules != rules:
        copy = Copy(rules)
    with snapshot():
        [fingerprint] = fetch_all(_FINGERPRINT, [board])
        if copy.fingerprint == fingerprint:
            return copy.snapshots
        copy = _with_later_matches(copy, board, read)
        if copy.fingerprint != fingerprint:  # something earlier has changed
            copy = _with_later_matches(Copy(rules), board, read)
    if len(copy.snapshots) < MOST_SNAPSHOTS // 2:
        with _lock:
            _copies[board] = copy
    return copy.snapshots


def _with_later_matches(copy: Copy, board: int, read: Reader) -> Copy:
    later = fetch_all(_LATER, [board, copy.newest])
    stamps = {player: stamp for player, stamp, _ in later}
    return Copy(
        copy.rules,
        {**copy.snapshots, **read(stamps.keys() if copy.stamps else None)},
        {**copy.stamps, **stamps},
        max((moment for *_, moment in later), default=copy.newest),
    )
