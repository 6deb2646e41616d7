"""The order of a day's matches, beside that of their rows."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from leagues.transfer.queries.again.lineup import BY_HAND, NO_DAY, UNCLAIMED, Lineup

LAST_IN_ITS_DAY = 0


def misplaced_rows(lineup: Lineup, leaving: Collection[int], loose: Collection[int]) -> set[int]:
    """The fewest whose matches would have to move. Those that are `loose` give way to the others.

    Rows that are `leaving` for another day have no say.
    """
    last_by_day: dict[int, int] = {}
    disordered_days = set()
    for _, position, day in _on_their_days(lineup, leaving):
        if position < last_by_day.get(day, position):
            disordered_days.add(day)
        last_by_day[day] = position
    if not disordered_days:
        return set()

    claims_by_day: dict[int, dict[int, int]] = defaultdict(dict)
    for index, position, day in _on_their_days(lineup, leaving):
        if day in disordered_days:
            claims_by_day[day][index] = position
    misplaced: set[int] = set()
    for claims in claims_by_day.values():
        misplaced |= claims.keys() - _in_order(claims, loose)
    return misplaced


def _on_their_days(lineup: Lineup, leaving: Collection[int]) -> Iterator[tuple[int, int, int]]:
    stored = lineup.stored
    for index, position in lineup.claimed():
        day = stored.day(position)
        is_on_its_day = lineup.rows.days[index] in (day, NO_DAY)
        if is_on_its_day and index not in leaving and not stored.is_void[position]:
            yield index, position, day


def _in_order(claims: dict[int, int], loose: Collection[int]) -> list[int]:
    firm_claims = {index: position for index, position in claims.items() if index not in loose}
    staying = _longest_rise(firm_claims)
    for index, position in claims.items():
        if index in loose:
            rank = bisect_left(staying, index)
            if rank == bisect_left(staying, position, key=claims.__getitem__):
                staying.insert(rank, index)
    return staying


def _longest_rise(claims: dict[int, int]) -> list[int]:
    """The most rows whose positions rise, by patience sorting."""
    ends: list[int] = []  # the row that ends the best rise of each length
    rise_before: dict[int, int] = {}
    for index, position in claims.items():
        length = bisect_left(ends, position, key=claims.__getitem__)
        if length:
            rise_before[index] = ends[length - 1]
        ends[length : length + 1] = [index]
    rise = ends[-1:]
    while rise and rise[-1] in rise_before:
        rise.append(rise_before[rise[-1]])
    return rise[::-1]


def date_new_undated_rows(lineup: Lineup) -> None:
    """Keep each between its neighbours' matches, whatever days those were given.

    Rows above all that were imported before may be the newest, so they keep their day.
    """
    rows, stored = lineup.rows, lineup.stored
    day_above = NO_DAY
    waiting: list[int] = []
    for index, position in enumerate(lineup.claims):
        if rows.days[index] != NO_DAY:
            continue
        if position == UNCLAIMED:
            rows.days_given[index] = max(rows.days_given[index], day_above)
            waiting.append(index)
            continue
        day = stored.day(position)
        if day >= day_above and (day_above or stored.imports[position] == BY_HAND):
            for earlier in waiting:
                rows.days_given[earlier] = min(rows.days_given[earlier], day)
        day_above = day
        waiting = []


def places_of_rows(lineup: Lineup, unsettled: Collection[int]) -> Sequence[int]:
    """For each row, the moment of the next settled row's match on the same day, if there is one."""
    rows, stored = lineup.rows, lineup.stored
    places = array("q", [LAST_IN_ITS_DAY]) * len(rows)
    next_by_day: dict[int, int] = {}
    for index in reversed(range(len(rows))):
        position = lineup.claims[index]
        day = rows.days_given[index]
        if position != UNCLAIMED and rows.days[index] == NO_DAY:
            day = stored.day(position)
        places[index] = next_by_day.get(day, LAST_IN_ITS_DAY)
        if position != UNCLAIMED and index not in unsettled and stored.day(position) == day:
            next_by_day[day] = stored.moments[position]
    return places
