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
    # The same result on both sides.
    _claim(lineup, resolver, _whole_key, _whole_key, learnt)
    # Only the match has a score. A row that has one cannot equal a key that is without.
    _claim(lineup, resolver, _whole_key, _key_without_score, learnt, only_by_hand=True)
    # Only the row has a score, so it is a change and its source is not learnt yet.
    scoring = _claim(lineup, resolver, _key_without_score, _whole_key, {}, only_by_hand=True)
    return learnt, scoring


def _whole_key(result: Result, void: bool) -> int:
    return hash(repr((result.date, void, canonical_form(result))))


def _key_without_score(result: Result, void: bool) -> int:
    return _whole_key(without_score(result), void)


def _claim(
    lineup: Lineup,
    resolver: Resolver,
    key_of_row: KeyMaker,
    key_of_match: KeyMaker,
    learnt: dict[int, str],
    only_by_hand: bool = False,
) -> list[int]:
    """Returns the rows that have claimed a match, and adds to `learnt`."""
    rows, stored = lineup.rows, lineup.stored
    loose_rows = lineup.loose_rows()
    days = {rows.days[index] for index in loose_rows} - {NO_DAY}
    positions = _loose_matches_on(lineup, days, only_by_hand)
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


def _loose_matches_on(lineup: Lineup, days: set[int], only_by_hand: bool) -> "array[int]":
    stored = lineup.stored
    positions = array("q")
    for position in lineup.loose_matches():
        if stored.day(position) in days and not (only_by_hand and stored.has_source(position)):
            positions.append(position)
    return positions
