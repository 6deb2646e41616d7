"""The dates of a TRF file's rounds, which should be written 26/03/14 but are often 14.03.26."""

import datetime as dt
import re
from collections.abc import Callable
from itertools import pairwise

from leagues.transfer.readers.choices import ANSWERS
from leagues.transfer.readers.dates import question_of_order
from leagues.transfer.readers.parse_result import ParseResult

LONGEST_BREAK = dt.timedelta(days=300)  # taking the day for the year puts rounds a year apart

_SHORT_DATE = re.compile(r"([0-9]{2})[/.-]([0-9]{2})[/.-]([0-9]{2})")

Readings = dict[str, list[dt.date]]  # of all the short dates, by the order of day, month and year


def with_full_years(parsed: ParseResult, written: list[str], event_dates: str) -> list[str]:
    """`event_dates` is whatever the file says of the event's start and end."""
    short_dates = [date for date in written if _SHORT_DATE.fullmatch(date)]
    last_year = parsed.target.today.year + 1
    readings = _readings(short_dates, last_year)
    order = _likeliest_order(parsed, readings, short_dates, event_dates)
    full_dates = []
    for date in written:
        if _SHORT_DATE.fullmatch(date):
            date = str(_read(date, order, last_year) or "")
        full_dates.append(date)
    return full_dates


def _readings(short_dates: list[str], last_year: int) -> Readings:
    """In the orders that can read the most of them."""
    orders = ["ymd", "dmy", "mdy"]
    if "." in "".join(short_dates):
        orders.remove("mdy")  # nobody puts the month first with dots
    readings = {}
    for order in orders:
        dates = [_read(date, order, last_year) for date in short_dates]
        readings[order] = [date for date in dates if date]
    most_read = max(map(len, readings.values()))
    return _narrowed(readings, lambda dates: len(dates) == most_read)


def _read(short_date: str, order: str, last_year: int) -> dt.date | None:
    figures = dict(zip(order, map(int, re.split("[/.-]", short_date)), strict=True))
    year = 2000 + figures["y"]
    if year > last_year:
        year -= 100
    try:
        return dt.date(year, figures["m"], figures["d"])
    except ValueError:
        return None


def _likeliest_order(
    parsed: ParseResult, readings: Readings, short_dates: list[str], event_dates: str
) -> str:
    event_years = {int(year) for year in re.findall("[0-9]{4}", event_dates)}
    readings = _narrowed(readings, lambda dates: bool(dates) and dates[0].year in event_years)
    readings = _narrowed(readings, _follow_one_another)
    all_agree = len({tuple(dates) for dates in readings.values()}) == 1
    if all_agree:
        return next(iter(readings))
    if parsed.choices.date_order in readings:
        return parsed.choices.date_order
    if "ymd" in readings and "." not in short_dates[0]:  # as the standard has it
        return "ymd"
    answers = {order: ANSWERS["date_order"][order] for order in readings}
    raise question_of_order(short_dates[0], answers)


def _narrowed(readings: Readings, fits: Callable[[list[dt.date]], bool]) -> Readings:
    """Those that fit, or all of them if none does."""
    fitting = {order: dates for order, dates in readings.items() if fits(dates)}
    return fitting or readings


def _follow_one_another(dates: list[dt.date]) -> bool:
    return all(earlier <= later <= earlier + LONGEST_BREAK for earlier, later in pairwise(dates))
