"""Test a reading: read the rows by it, and weigh the evidence."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from leagues.transfer.readers import layouts
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.readings import evidence
from leagues.transfer.readers.readings.reading import Reading
from ratings.places import places_by


@dataclass
class Trial:
    reading: Reading
    parsed: ParseResult
    fault: str  # empty if the reading is sound
    fits_the_rows: bool  # so that it can be offered, even if it is not sound

    @cached_property
    def outcomes(self) -> Counter[int | str]:
        """Who played and who won. Readings that agree on this differ only in their scores."""
        if self.parsed.roster:
            return Counter(self.parsed.roster.keys())
        return Counter(map(outcome_of, self.parsed.matches))


def outcome_of(match: ParsedMatch) -> int:
    places = places_by(match.result.places)
    players = [frozenset(side.players) for side in match.result.sides]
    return hash((match.row, frozenset(zip(players, places, strict=True))))


def try_reading(reading: Reading, table: Grid, rows: Grid, parsed: ParseResult) -> Trial:
    """`rows` is the table, or the start of it."""
    tried = parsed.for_trial()
    try:
        layouts.read_rows(tried, rows, reading.role_list(table.columns))
    except Question as question:
        return Trial(reading, tried, reading.doubt or str(question), fits_the_rows=False)
    if fault := evidence.many_rows_disagree(tried, reading):
        return Trial(reading, tried, fault, fits_the_rows=False)
    fault = (
        reading.doubt
        or evidence.results_say_nothing(tried, reading)
        or evidence.names_are_unlike_players(tried, reading)
        or evidence.names_are_left_unused(reading, table)
    )
    return Trial(reading, tried, fault, fits_the_rows=True)
