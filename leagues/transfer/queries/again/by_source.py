"""Rows whose date and result are as they were when they were imported."""

from array import array
from collections.abc import Iterable, Sequence
from operator import xor

from leagues.transfer.queries.again.history import ImportHistory
from leagues.transfer.queries.again.lineup import UNCLAIMED, Lineup
from leagues.transfer.queries.again.pool import Pool

TWINS_WITHIN = 200  # rows

Keys = Sequence[int]


def claim_by_source(lineup: Lineup, history: ImportHistory) -> None:
    """The closest fits go first, so that each of several rematches finds its own match."""
    rows, stored = lineup.rows, lineup.stored
    keys_by_zone = {stored.league.zone: rows.result_keys, **rows.result_keys_by_zone}

    whole_stored_keys = array("q", map(xor, stored.result_keys, stored.detail_keys))
    for keys in keys_by_zone.values():
        whole_keys = array("q", map(xor, keys, rows.detail_keys))
        _claim(lineup, whole_keys, whole_stored_keys, lineup.loose_matches())

    if history.former_zones:
        for zone, keys in keys_by_zone.items():
            imported_there = []
            for position in lineup.loose_matches():
                if history.zone_of_import.get(stored.imports[position]) == zone:
                    imported_there.append(position)
            _claim(lineup, keys, stored.result_keys, imported_there)

    for keys in keys_by_zone.values():
        _claim(lineup, keys, stored.result_keys, lineup.loose_matches())


def _claim(lineup: Lineup, row_keys: Keys, stored_keys: Keys, positions: Iterable[int]) -> None:
    if UNCLAIMED not in lineup.claims:
        return
    pool = Pool()
    for position in reversed(array("q", positions)):
        if lineup.stored.has_source(position):
            pool.add(stored_keys[position], position)
    _walk(lineup, pool, row_keys, leaves_strays=True)
    _walk(lineup, pool, row_keys, leaves_strays=False)


def _walk(lineup: Lineup, pool: Pool, row_keys: Keys, leaves_strays: bool) -> None:
    """Each row takes the equal match that is nearest to where its neighbours put it."""
    last_claimed = expected = -1
    for index, key in enumerate(row_keys):
        expected += 1
        if lineup.claims[index] == UNCLAIMED:
            position = pool.nearest(key, expected)
            if position is None:
                continue
            if leaves_strays and position not in (last_claimed + 1, expected):
                coming_keys = row_keys[index + 1 : index + TWINS_WITHIN]
                if key in coming_keys and _is_stray(pool, position, last_claimed + 1, coming_keys):
                    continue
            pool.remove(key, position)
            lineup.claim(index, position)
        last_claimed = expected = lineup.claims[index]


def _is_stray(pool: Pool, position: int, in_step: int, coming_keys: Keys) -> bool:
    """Whether the next known row is more nearly in step. A later twin then has the better claim."""
    for key in coming_keys:
        following = pool.nearest(key, in_step)
        if following is not None:
            return abs(following - in_step) < abs(position - in_step)
    return False
