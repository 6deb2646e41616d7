"""Everyone's latest snapshot, remembered so that a new match means reading only its own players.

Each recomputation gives the standings that it writes a random stamp. So the stamps' sum tells
whether a copy still holds, whatever has happened in another process or by a restore.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from ratings import moments
from ratings.database import fetch_all, snapshot
from ratings.memo import Memo
from ratings.replay import RatingSnapshot

MOST_SNAPSHOTS = 15_000  # in each process
MOST_PAST_SNAPSHOTS = 6_000  # kept apart, so that they cannot push the present out
_TOTAL = "SELECT CAST(COALESCE(SUM(stamp), 0) AS BIGINT) FROM ratings_standing WHERE board = %s"
# The board's total, and then each standing that is later than a moment.
_STAMPS = """
    SELECT NULL AS player, CAST(COALESCE(SUM(stamp), 0) AS BIGINT), 0
    FROM ratings_standing WHERE board = %s
    UNION ALL SELECT player, stamp, moment FROM ratings_standing WHERE board = %s AND moment > %s
    ORDER BY 3
"""

Snapshots = Mapping[Any, RatingSnapshot]
Reader = Callable[[Collection[int] | None], Snapshots]  # of some players, or of all


class Copy(NamedTuple):
    """Threads share it, so none may change it."""

    rules: object
    snapshots: Snapshots = {}
    stamps: Mapping[int, int] = {}
    total: int = 0  # of the stamps
    newest: int = moments.BEGINNING


def _size_of(copy: Copy) -> int:
    return len(copy.snapshots) + 10


_copies = Memo(MOST_SNAPSHOTS, _size_of)
_past_copies = Memo(MOST_PAST_SNAPSHOTS, _size_of)


def current_snapshots(board: int, rules: object, read: Reader) -> Snapshots:
    """`rules` stands for whatever else `read` depends on."""
    copy = _copies.get(board)
    if copy is None or copy.rules != rules:
        copy = Copy(rules)
    with snapshot():
        copy = _with_later_matches(copy, board, read) or _with_later_matches(
            Copy(rules), board, read
        )
    assert copy is not None
    _copies.keep(board, copy)
    return copy.snapshots


def snapshots_before(board: int, moment: int, rules: object, read: Reader) -> Snapshots:
    """As they stood at a moment. Any recomputation means reading them all again."""
    copy = _past_copies.get((board, moment))
    with snapshot():
        [(total,)] = fetch_all(_TOTAL, [board])
        if copy is None or (copy.rules, copy.total) != (rules, total):
            copy = Copy(rules, read(None), total=total)
            _past_copies.keep((board, moment), copy)
    return copy.snapshots


def _with_later_matches(copy: Copy, board: int, read: Reader) -> Copy | None:
    """None if something earlier has changed too."""
    (_, total, _), *later = fetch_all(_STAMPS, [board, board, copy.newest])
    if not later:
        return copy if copy.total == total else None
    new_stamps = {player: stamp for player, stamp, _ in later}
    stamps = {**copy.stamps, **new_stamps}
    if sum(stamps.values()) != total:
        return None
    snapshots = {**copy.snapshots, **read(new_stamps.keys() if copy.stamps else None)}
    *_, (_, _, newest) = later
    return Copy(copy.rules, snapshots, stamps, total, newest)
