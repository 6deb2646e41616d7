"""Put a file's matches in the order in which they were played."""

import datetime as dt
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest

from leagues.transfer.readers.date_cells import When
from leagues.transfer.readers.match_list import MatchList, ParsedMatch

A_DAY = 86_400  # seconds


def by_date(matches: Iterable[ParsedMatch]) -> MatchList:
    """Each day's matches keep their order."""
    return MatchList(sorted(matches, key=_date))


def _date(match: ParsedMatch) -> dt.date:
    return match.result.date


def oldest_first(whens: Sequence[When], ids: Sequence[float | None], has_dates: bool) -> list[int]:
    """The indexes of a table's matches, by date, and within a day by time, number or position."""
    starts = _starts(whens)
    by_id = _order_of_ids(ids, starts)
    if by_id:
        return by_id
    steps_forward = 0
    steps_back = 0
    for above, below in pairwise(starts):
        steps_forward += above < below
        steps_back += above > below
    indexes = range(len(starts))
    if has_dates and steps_back > steps_forward:  # newest first, so each day's matches are too
        indexes = indexes[::-1]
    return sorted(indexes, key=starts.__getitem__)


def as_numbered(whens: Sequence[When], ids: Sequence[float | None]) -> list[int]:
    """The indexes of matches, by date and then by their own numbers."""
    keys = [(when.date, number or 0) for when, number in zip_longest(whens, ids)]
    return sorted(range(len(keys)), key=keys.__getitem__)


def _starts(whens: Sequence[When]) -> list[int]:
    """In seconds. Times count only on a day on which every match has one."""
    days_lacking_a_time = {when.date for when in whens if when.time is None}
    starts = []
    for when in whens:
        start = when.date.toordinal() * A_DAY
        if when.time and when.date not in days_lacking_a_time:
            start += when.time.hour * 3600 + when.time.minute * 60 + when.time.second
        starts.append(start)
    return starts


def _order_of_ids(ids: Sequence[float | None], starts: list[int]) -> list[int]:
    """Empty unless the matches' own numbers agree with the dates, or with no dates, run one way."""
    numbers = [number for number in ids if number is not None]
    if len(set(numbers)) < len(starts):
        return []
    order = sorted(range(len(numbers)), key=numbers.__getitem__)
    if any(starts[earlier] > starts[later] for earlier, later in pairwise(order)):
        return []
    if len(set(starts)) < 3 and order != sorted(order, reverse=True):
        return []
    return order
