"""Rows that equal a match as it stands now: one logged by hand, or put right in both places."""

from array import array
from collections.abc import Callable

from leagues.core.results import Result
from leagues.transfer.queries.again.likeness import without_score
from leagues.transfer.queries.again.lineup import NO_DAY, Lineup
from leagues.transfer.queries.again.pool import Pool
from leagues.transfer.queries.fingerprints import canonical_form, source_of
from leagues.transfer.queries.resolving import Resolver

KeyMaker = Callable[[Result, bool], int]


def claim_by_result(lineup: Lineup, resolver: Resolver) -> tuple[dict[int, str], list[int]]:
    """Returns the sources that matches logged by hand learn, and the rows that bring a score."""
    learnt: dict[int, str] = {}
    _claim(lineup, resolver, learnt, _whole_key, _whole_key)
    _claim(lineup, resolver, learnt, _key_if_unscored, _key_without_score, only_by_hand=True)
    scoring = _claim(lineup, resolver, {}, _key_without_score, _key_if_unscored, only_by_hand=True)
    return learnt, scoring


def _whole_key(result: Result, void: bool) -> int:
    return hash(repr((result.date, void, canonical_form(result))))


def _key_without_score(result: Result, void: bool) -> int:
    return _whole_key(without_score(result), void)


# The whole key of a result with a score equals no key that is without one.
_key_if_unscored = _whole_key


def _claim(
    lineup: Lineup,
    resolver: Resolver,
    learnt: dict[int, str],
    key_of_row: KeyMaker,
    key_of_match: KeyMaker,
    only_by_hand: bool = False,
) -> list[int]:
    rows, stored = lineup.rows, lineup.stored
    loose_rows = lineup.loose_rows()
    days = {rows.days[index] for index in loose_rows} - {NO_DAY}
    positions = array("q")
    for position in lineup.loose_matches():
        if stored.day(position) in days and not (only_by_hand and stored.has_source(position)):
            positions.append(position)
    if not positions:
        return []

    pool = Pool()
    for position, match, result in stored.load(positions[::-1]):
        pool.add(key_of_match(result, match.is_struck_out), position)
    days &= {stored.day(position) for position in positions}
    claimants = []
    for index, row in rows.load([index for index in loose_rows if rows.days[index] in days]):
        key = key_of_row(resolver.resolve(row.result), row.is_struck_out)
        earliest = pool.nearest(key, 0)
        if earliest is None:
            continue
        pool.remove(key, earliest)
        lineup.claim(index, earliest)
        claimants.append(index)
        if not stored.has_source(earliest):
            learnt[stored.ids[earliest]] = source_of(row)
    return claimants
