"""Put a file's matches in the order in which they were played."""

import datetime as dt
from itertools import pairwise

from leagues.transfer.readers.reading import ParsedMatch


def by_date(entries: list[ParsedMatch]) -> list[ParsedMatch]:
    """Each day's matches keep their order."""
    return sorted(entries, key=_date)


def oldest_first(entries: list[ParsedMatch]) -> list[ParsedMatch]:
    """A newest-first file is turned round, so that each day's matches are in order too."""
    all_have_times = all(entry.result.time for entry in entries)
    played_at = _date_and_time if all_have_times else _date
    known = [played_at(entry) for entry in entries if entry.dated or all_have_times]
    steps_forward = 0
    steps_back = 0
    for above, below in pairwise(known):
        if above < below:
            steps_forward += 1
        elif above > below:
            steps_back += 1
    if steps_back > steps_forward:
        entries = entries[::-1]
    return sorted(entries, key=played_at)


def _date(entry: ParsedMatch) -> dt.date:
    return entry.result.date


def _date_and_time(entry: ParsedMatch) -> dt.datetime:
    return dt.datetime.combine(entry.result.date, entry.result.time or dt.time())
