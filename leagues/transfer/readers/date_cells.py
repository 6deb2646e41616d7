"""Read one cell as a date or a time."""

import calendar
import datetime as dt
import re
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from dateutil import parser

from leagues.transfer.readers import cells, words
from leagues.transfer.readers.choices import ANSWERS

ORDERS = ANSWERS["date_order"]
NO_YEAR = 4  # a leap year that no real date has

_CLOCK = (
    r"(?P<hour>\d{1,2})(?:[:h.](?P<minute>\d\d)|(?= ?[ap]m))"
    r"(?::(?P<seconds>\d\d)(?:[.,]\d+)?)?"
    r" ?(?P<suffix>am|pm|uhr|h)?"
)
# A date in figures, such as "sa, 14.03.2026 19:30". Which part is the day depends on the order.
IN_FIGURES = re.compile(
    r"(?:[a-z]{2,10}\.?,? )?"  # a weekday
    r"(?P<first>\d{1,4}) ?(?P<separator>[-/. 年]) ?(?P<second>\d{1,2})"
    r"(?: ?[-/. 月] ?(?P<third>\d{1,4}))?[.日]?"
    rf"(?:(?:,? |t| at | - )(?P<clock>{_CLOCK})"
    r"(?: [a-z]{3,4}(?:[+-][\d:]+)?)?)?"  # a time zone
    r"(?: \(?(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\)?)?"
)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d|(1[4-9]|20)\d{6}")
_ISO_DATE_AND_TIME = re.compile(r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d\S*( ?utc)?$")
_SERIAL_NUMBER = re.compile(r"\d{5}([.,]\d+)?|\d{9,13}(\.\d+)?|[01]")
_PARTLY_UNKNOWN = re.compile(
    r"(?P<year>(?:1[5-9]|20)\d\d)"
    r"(?:[-./](?:(?P<month>0?[1-9]|1[012])|\?+|00|xx))?(?:[-./](?:\?+|00|xx))?"
)
_TUESDAY_THEN_FIGURES = re.compile(r"mar\.? \d+[/.]\d")  # mardi or martes, and not March
_SCORE_BETWEEN_NAMES = re.compile(r"[a-z ]+ \d\d? ?- ?\d\d? [a-z ]+")  # as in Ana 3-1 May
# As they are found among other words.
THREE_FIGURES = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}"
DAY_AND_A_WORD = r"\d\d?(?:st|nd|rd|th)? [^\W\d]{3,10}"
_DAY_WITHIN = re.compile(rf"(?<![\w:./-]){DAY_AND_A_WORD}")
_NUMBERED_LABEL = re.compile(
    r"(?:week|wk|round|rd|day|matchday|night|session|game|match|woche|runde|spieltag|semaine|jornada)"
    r"\.? ?\d{1,3}(?: ?[:,]| -)? \(?(?=.*\d)"
)
_MONTH_WORDS = frozenset(" ".join(words.MONTHS).split())
_SPREADSHEET_EPOCH = dt.datetime(1899, 12, 30)


class When(NamedTuple):
    date: dt.date
    time: dt.time | None = None
    instant: dt.datetime | None = None  # if the date depends on the time zone
    last: dt.date | None = None  # for a date that is partly unknown, the last that it could be


class _Languages(parser.parserinfo):
    MONTHS = [tuple(month.split()) for month in words.MONTHS]  # type: ignore[misc]
    JUMP = [*parser.parserinfo.JUMP, "de", "del", "le", "er", "um", "uhr", "den"]


_PARSER = parser.parser(_Languages())


def clock(cell: str) -> dt.time | None:
    parts = re.fullmatch(_CLOCK, cells.plain(cell))
    if not parts:
        return None
    hour = int(parts["hour"])
    if parts["suffix"] == "am":
        hour = hour % 12
    elif parts["suffix"] == "pm":
        hour = hour % 12 + 12
    try:
        return dt.time(hour, int(parts["minute"] or 0), int(parts["seconds"] or 0))
    except ValueError:
        return None


def morning_and_afternoon_are_mixed(written: Iterable[str]) -> bool:
    """As in 11:30 and 1:10, or in 8pm and 8.30, where the clock would give the wrong order."""
    bare_hours = []
    some_say_which = False
    for cell in written:
        parts = re.fullmatch(_CLOCK, cells.plain(cell))
        if not parts:
            continue
        if parts["suffix"] in ("am", "pm"):
            some_say_which = True
        elif parts["hour"].startswith("0") or int(parts["hour"]) > 12:  # a clock of 24 hours
            return False
        else:
            bare_hours.append(int(parts["hour"]))
    return bool(bare_hours) and (some_say_which or max(bare_hours) - min(bare_hours) >= 6)


def looks_like_date(cell: str) -> bool:
    """Without a header's word for it: so not 3-1, which is a score, nor a bare number."""
    if cells.is_number(cell) or cells.score(cell) or not re.search(r"\d", cell):
        return False
    if re.fullmatch(r"set \d", cells.plain(cell)):  # not September, in Portuguese
        return False
    return any(parse(cell, order, dt.UTC, last_year=2100) for order in ORDERS)


def parse(cell: str, order: str, zone: dt.tzinfo, last_year: int) -> When | None:
    """`last_year` settles the century of a short year. A date with no year gets `NO_YEAR`."""
    text = cells.plain(cell)
    try:
        if _ISO_DATE.fullmatch(text):
            return When(dt.date.fromisoformat(text))
        if _ISO_DATE_AND_TIME.match(text):
            standard = re.sub(" ?utc", "z", text).upper()
            return _in_zone(dt.datetime.fromisoformat(standard), zone)
        if known := _PARTLY_UNKNOWN.fullmatch(text):
            return _some_day_in(int(known["year"]), int(known["month"] or 0))
        if _SERIAL_NUMBER.fullmatch(text):
            return _from_serial_number(float(text.replace(",", ".")), zone)
        if label := _NUMBERED_LABEL.match(text):  # whose number would be taken for a day or a year
            text = text[label.end() :].rstrip(")")
        if _SCORE_BETWEEN_NAMES.fullmatch(text):
            return None
        if _names_a_month(text) and not _TUESDAY_THEN_FIGURES.match(text):
            return _from_words(text, zone, last_year)
        return _from_figures(text, order, last_year)
    except (ValueError, OverflowError, OSError):
        return None


def _some_day_in(year: int, month: int) -> When:
    last_month = month or 12
    _, last_day = calendar.monthrange(year, last_month)
    return When(dt.date(year, month or 1, 1), last=dt.date(year, last_month, last_day))


def _names_a_month(text: str) -> bool:
    return not _MONTH_WORDS.isdisjoint(re.findall("[a-z]+", text))


def day_and_month_in(text: str) -> str:
    """8 Dec, from "Tuesday 8 Dec club night"."""
    return next(filter(ends_in_a_month, _DAY_WITHIN.findall(text)), "")


def ends_in_a_month(cell: str) -> bool:
    _, _, last_word = cells.plain(cell).rpartition(" ")
    return last_word.rstrip(".") in _MONTH_WORDS


def _in_zone(timestamp: dt.datetime, zone: dt.tzinfo) -> When:
    # Midnight is how programs write a date alone, whatever zone they add to it.
    if timestamp.time() == dt.time():
        return When(timestamp.date())
    instant = None
    if timestamp.tzinfo:
        instant = timestamp
        timestamp = timestamp.astimezone(zone)
    return When(timestamp.date(), timestamp.time().replace(microsecond=0), instant)


def _from_serial_number(number: float, zone: dt.tzinfo) -> When:
    if number < 100_000:  # a spreadsheet's count of days
        elapsed = dt.timedelta(seconds=round(number * 86_400))
        return _in_zone(_SPREADSHEET_EPOCH + elapsed, zone)
    if number > 1e11:  # Unix time in milliseconds, rather than seconds
        number /= 1000
    return _in_zone(dt.datetime.fromtimestamp(number, dt.UTC), zone)


def _from_figures(text: str, order: str, last_year: int) -> When | None:
    parts = IN_FIGURES.fullmatch(text)
    if not parts:
        return None
    if len(parts["first"]) == 4:
        order = "ymd"
    elif not order:
        order = "dmy"
    figures = [parts["first"], parts["second"]]
    if parts["third"]:
        figures.append(parts["third"])
    else:
        order = order.replace("y", "")
    by_letter = dict(zip(order, figures, strict=True))
    year = _full_year(by_letter.get("y", ""), last_year)
    date = dt.date(year, int(by_letter["m"]), int(by_letter["d"]))
    if parts["clock"]:
        return When(date, clock(parts["clock"]))
    return When(date)


def _full_year(written: str, last_year: int) -> int:
    if not written:
        return NO_YEAR
    if len(written) == 4:
        return int(written)
    if len(written) != 2:
        raise ValueError("a year has two or four digits")
    year = 2000 + int(written)
    if year > last_year:
        year -= 100
    return year


def _from_words(text: str, zone: dt.tzinfo, last_year: int) -> When | None:
    # A weekday comes first in every language, and the parser knows only the English ones.
    weekday = re.match(r"[a-z-]+\.?,? ", text)
    if weekday and _names_a_month(text[weekday.end() :]):
        text = text[weekday.end() :]
    # The parser would take GMT+9 as POSIX does, for nine hours behind.
    text = re.sub(r"(?:gmt|utc) ?([+-][\d:]+)(?: \(.*\))?", r" \1", text)
    text = text.replace(". ", " ").upper()
    with warnings.catch_warnings(action="ignore"):  # of time zones that it does not know
        timestamp = _PARSER.parse(text, default=dt.datetime(NO_YEAR, 1, 1), dayfirst=True)
        with_other_default = _PARSER.parse(text, default=dt.datetime(NO_YEAR, 1, 2), dayfirst=True)
    if timestamp != with_other_default:  # no day was given
        if timestamp.year == NO_YEAR:
            return None
        return _some_day_in(timestamp.year, timestamp.month)
    written_years = re.findall(r"(?<![\d+-])(?:19|20)\d\d(?![\d:])", text)
    if written_years and str(timestamp.year) not in written_years:  # it took the year for a time
        return None
    if timestamp.year > last_year + 5:
        timestamp = timestamp.replace(year=timestamp.year - 100)
    return _in_zone(timestamp, zone)
