"""Put a file's matches in the order in which they were played."""

import datetime as dt
from collections.abc import Iterable
from itertools import pairwise

from leagues.transfer.readers.match_list import MatchList, ParsedMatch


def by_date(matches: Iterable[ParsedMatch]) -> MatchList:
    """Each day's matches keep their order."""
    return MatchList(sorted(matches, key=_date))


def oldest_first(matches: list[ParsedMatch]) -> MatchList:
    """A newest-first file is turned round, so that each day's matches are in order too."""
    all_have_times = all(match.result.time for match in matches)
    played_at = _date_and_time if all_have_times else _date
    known = [played_at(match) for match in matches if match.dated or all_have_times]
    steps_forward = 0
    steps_back = 0
    for above, below in pairwise(known):
        if above < below:
            steps_forward += 1
        elif above > below:
            steps_back += 1
    if steps_back > steps_forward:
        matches = matches[::-1]
    return MatchList(sorted(matches, key=played_at))


def _date(match: ParsedMatch) -> dt.date:
    return match.result.date


def _date_and_time(match: ParsedMatch) -> dt.datetime:
    return dt.datetime.combine(match.result.date, match.result.time or dt.time())
