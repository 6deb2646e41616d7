"""Propose a few readings of a table, from its titles and its contents."""

from collections.abc import Iterator
from itertools import islice

from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.readings import (
    crosstables,
    lineups,
    match_rows,
    own_columns,
    player_rows,
    rosters,
)
from leagues.transfer.readers.readings.extras import endings_in, extras_in
from leagues.transfer.readers.readings.reading import Names, Reading, Weight, without

MOST_READINGS = 60
NO_NAMES = "No column of players’ names was found."


def propose(table: Grid) -> list[Reading]:
    usable = []
    for column in table.columns:
        if column.kind != "empty" and not column.is_set_aside:
            usable.append(column)
    extras = extras_in(usable) | endings_in(table.columns)
    free = without(extras, usable)

    readings = list(crosstables.readings(table))
    for reading in islice(_readings_of(free, has_dates="date" in extras.values()), MOST_READINGS):
        if not reading.is_a_roster:
            reading = reading._replace(roles=extras | reading.roles)
        readings.append(reading)
    return readings or [Reading(extras, Names.GUESSED, Weight.NONE, doubt=NO_NAMES)]


def _readings_of(free: list[Column], has_dates: bool) -> Iterator[Reading]:
    has_two_sides = False
    for lineup in lineups.propose(free):
        for reading in *match_rows.readings(lineup, free), *player_rows.pairs(lineup, free):
            yield reading
            if lineup.names > Names.GUESSED and (reading.weight or lineup.has_markers):
                has_two_sides = True
    if not has_two_sides:
        yield from player_rows.readings(free, has_dates)
        yield from own_columns.readings(free, has_dates)
        yield from rosters.readings(free)
