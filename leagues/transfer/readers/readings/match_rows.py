"""Readings in which each row is a match, with its players' names in it."""

from collections.abc import Iterator
from itertools import islice

from leagues.transfer.readers import cells, outcomes, words
from leagues.transfer.readers.columns import SAMPLED, Column
from leagues.transfer.readers.errors import NO_WAY_TO_TELL
from leagues.transfer.readers.readings import tallies, verdicts
from leagues.transfer.readers.readings.lineups import Lineup, Sides
from leagues.transfer.readers.readings.player_rows import match_numbers
from leagues.transfer.readers.readings.reading import (
    Decider,
    Reading,
    Roles,
    Weight,
    all_as,
    deciders,
    reading_of,
    with_backing,
    without,
)

COLOURS = words.WHITE | words.BLACK | {"w", "b"}


def readings(lineup: Lineup, free: list[Column]) -> Iterator[Reading]:
    rest = without(lineup.columns, free)
    roles = _side_roles(lineup) | match_numbers(rest)
    scores = tallies.propose(lineup, rest)
    if {"winner", "finisher"} & set(roles.values()):  # the order of the names says who won
        options = list(with_backing(Decider({}, Weight.STATED), scores))
    else:
        options = list(deciders(verdicts.propose(lineup, rest), scores))

    for decider in options:
        reading = reading_of(roles, lineup.names, decider)
        unused = without(reading.roles, rest)
        reading = reading._replace(doubt=reading.doubt or _doubt(reading, unused))
        yield reading
        if _could_be_either_way_round(lineup, decider):
            yield reading._replace(roles=reading.roles | _numbered(lineup.sides[::-1]))
    if options:
        return
    if unread := _unread_result(rest):
        yield Reading(roles, lineup.names, Weight.NONE, doubt=unread)
        return
    for order in _fixed_orders(lineup):
        yield Reading(order, lineup.names, Weight.NONE, doubt=NO_WAY_TO_TELL)


def _side_roles(lineup: Lineup) -> Roles:
    if lineup.is_in_finishing_order:
        return all_as("finisher", lineup.columns)
    if len(lineup.sides) > 2:
        return _numbered(lineup.sides)
    first, second = lineup.sides
    if "winner" in first[0].concepts:
        is_one_against_all = len(first) == 1 and len(second) > 1
        return all_as("winner", first) | all_as("beaten" if is_one_against_all else "loser", second)
    if first[0].says(words.HOME):
        return all_as("home", first) | all_as("away", second)
    return _numbered(lineup.sides)


def _numbered(sides: Sides) -> Roles:
    roles: Roles = {}
    for number, side in enumerate(sides, start=1):
        roles |= all_as(f"player{number}", side)
    return roles


def _fixed_orders(lineup: Lineup) -> Iterator[Roles]:
    """With nothing else to go by, the winner may always be in the same column."""
    if len(lineup.sides) > 2:
        yield all_as("finisher", lineup.columns)
        return
    first, second = lineup.sides
    yield all_as("winner", first) | all_as("loser", second)
    yield all_as("winner", second) | all_as("loser", first)


def _could_be_either_way_round(lineup: Lineup, decider: Decider) -> bool:
    """Under "Away, Home, Score", whose score comes first? White's does, and one's own."""
    first, second, *_ = lineup.sides
    if first[0].index < second[0].index:  # the sides stand in their own order
        return False
    if first[0].says(words.WHITE) or second[0].says(words.OPPONENT):
        return False
    return decider.weight < Weight.STATED and set(decider.roles.values()) <= {"result", "set"}


def _doubt(reading: Reading, unused: list[Column]) -> str:
    """Where a column that would be ignored may change who won."""
    if reading.weight == Weight.STATED:
        return ""
    for column in unused:
        if column.concepts == {"winner"} and column.is_plain and column.kind == "text":
            return f"{column.label} does not say which of these sides won."
    if reading.weight == Weight.UNKNOWN:
        return _unread_result(unused)
    if any(column.scheme is outcomes.POINTS for column in reading.columns_with("result")):
        return _doubt_about_colours(unused)
    return ""


def _unread_result(unused: list[Column]) -> str:
    for column in unused:
        is_a_lone_number = column.kind == "number" and "result" not in column.concepts
        if column.concepts & verdicts.SAYS_WHO_WON and not is_a_lone_number:
            example = min(islice(column.counts, SAMPLED), key=_is_a_score)
            return f"{column.label}: {cells.why_unreadable(example)}"
    return ""


def _is_a_score(cell: str) -> bool:
    return bool(cells.score(cell))


def _doubt_about_colours(unused: list[Column]) -> str:
    for column in unused:
        said = set(map(cells.plain, column.counts))
        if (len(said) > 1 and said <= COLOURS) or "komi" in column.tokens:
            return (
                f"With a {column.label} column, it is not clear whose score comes first in 1-0. "
                "If it is not always the first player’s, write W and L instead."
            )
    return ""
