"""Which columns could hold the scores of a row's match."""

import re
from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter

from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.readings.lineups import Lineup, as_they_stand
from leagues.transfer.readers.readings.reading import Decider, Roles, Weight, without
from leagues.transfer.readers.readings.set_columns import sets_in
from leagues.transfer.readers.readings.weights import (
    TIE_BREAKS,
    could_be_a_score,
    could_be_both_scores,
    weight_of,
)

MOST_TALLIES = 8
_MINUTES_AND_SECONDS = re.compile(r"\d+:[0-5]\d(:\d\d)?")


def propose(lineup: Lineup, free: list[Column]) -> list[Decider]:
    if len(lineup.sides) > 2:
        return weightiest(list(_a_column_for_each_side(lineup, free)))
    sets = sets_in(free)
    rest = without(sets, free)
    tallies = weightiest([*_a_column_for_each_side(lineup, rest), *_in_one_cell(rest)])
    if not sets:
        return tallies

    # The sets decide, and a count of them may stand beside them.
    weight = Weight.SETS if any(column.title for column in sets) else Weight.LIKELY
    with_sets = []
    for tally in tallies:
        if tally.weight >= Weight.SCORE or "result" in tally.roles.values():
            with_sets.append(Decider(sets | tally.roles, weight, tally.weight))
    return [*with_sets, Decider(sets, weight)]


def weightiest(tallies: list[Decider]) -> list[Decider]:
    return sorted(tallies, key=attrgetter("weight"), reverse=True)[:MOST_TALLIES]


def _in_one_cell(free: list[Column]) -> Iterator[Decider]:
    columns = [column for column in free if could_be_both_scores(column)]
    fullest = max((column.counts.total() for column in columns), default=0)
    for column in columns:
        if column.says(TIE_BREAKS) or column.counts.total() < fullest / 2:
            continue
        could_be_minutes = column.mostly(_MINUTES_AND_SECONDS.fullmatch, 0.95)
        least = Weight.UNKNOWN if could_be_minutes else Weight.LIKELY
        yield Decider({column: "result"}, max(weight_of(column), least))


def _a_column_for_each_side(lineup: Lineup, free: list[Column]) -> Iterator[Decider]:
    """Columns go together if their titles differ only in whose they are, or else by position."""
    families = defaultdict(list)
    for column in filter(could_be_a_score, free):
        families[column.subject, weight_of(column)].append(column)
    groups = []
    loose = []
    for family in families.values():
        markers = {column.marker for column in family}
        if len(family) == len(lineup.sides) and (family[0].title or len(family) == 2):
            groups.append(family)
        elif len(family) == 1 or len(markers) < len(family):
            loose += family
    for group in *groups, *_by_position(lineup, loose):
        yield Decider(one_each("score", group, lineup), min(map(weight_of, group)))


def _by_position(lineup: Lineup, numbers: list[Column]) -> Iterator[list[Column]]:
    """Columns of like numbers that stand side by side, or each just after its side's names."""
    by_index = {column.index: column for column in numbers}
    patterns = [list(range(index, index + len(lineup.sides))) for index in sorted(by_index)]
    patterns.append(sorted(side[-1].index + 1 for side in lineup.sides))
    for indexes in patterns:
        if not by_index.keys() >= set(indexes):
            continue
        first, *others = (by_index[index] for index in indexes)
        if all(other.subject == first.subject or other.overlaps(first) for other in others):
            yield [first, *others]


def one_each(role: str, columns: list[Column], lineup: Lineup) -> Roles:
    """By their titles if those say whose is whose, and otherwise in the same order as the names."""
    side_markers = [_marker_of(side) for side in lineup.sides]
    by_marker = {column.marker: column for column in columns}
    are_distinct = len(by_marker) == len(columns)
    if are_distinct and by_marker.keys() == set(side_markers):
        in_side_order = [by_marker[marker] for marker in side_markers]
    elif are_distinct and all(map(str.isdigit, by_marker)):
        in_side_order = [by_marker[marker] for marker in sorted(by_marker, key=int)]
    else:
        left_to_right = as_they_stand(lineup.sides)
        in_side_order = [columns[left_to_right.index(side)] for side in lineup.sides]
    return {column: f"{role}{number}" for number, column in enumerate(in_side_order, start=1)}


def _marker_of(side: list[Column]) -> str:
    """What its columns have in common: B, from "Player 1 B" and "Player 2 B"."""
    first, *others = side
    for marker in first.markers:
        if all(marker in other.markers for other in others):
            return marker
    return first.marker
