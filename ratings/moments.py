"""A moment is a date and a position within that day, as one number, so the log's order is one
indexed column. Position 0 is kept for a season's start. All arithmetic on moments is here.
"""

import datetime as dt

BEGINNING = 0  # before anything has happened
END = 2**62  # after everything
_POSITIONS_IN_A_DAY = 10_000_000


def start_of(day: dt.date) -> int:
    """Where a season starts, before any match of the day."""
    return day.toordinal() * _POSITIONS_IN_A_DAY


def first_in(day: dt.date) -> int:
    return just_after(start_of(day))


def last_in(day: dt.date) -> int:
    return end_of(day) - 1


def end_of(day: dt.date) -> int:
    """The first moment that is no longer part of the day."""
    return start_of(day) + _POSITIONS_IN_A_DAY


def just_after(moment: int) -> int:
    return moment + 1


def day_number_of(moment: int) -> int:
    """The ordinal of the moment's date."""
    return moment // _POSITIONS_IN_A_DAY


def date_of(moment: int) -> dt.date:
    return dt.date.fromordinal(day_number_of(moment))
