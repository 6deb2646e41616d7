"""Read a column of dates as a whole, since one cell alone may be ambiguous."""

import datetime as dt
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from dateutil import parser

from leagues.transfer.readers import cells, words
from leagues.transfer.readers.reading import ANSWERS, ParseResult, Question

ORDERS = ANSWERS["date_order"]
NO_YEAR = 4  # a leap year that no real date has
_CLOCK = r"(\d{1,2})[:h.](\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(am|pm|uhr|h)?"
_NUMERIC = re.compile(
    r"(?:[a-z]{2,10}\.?,? )?(\d{1,4}) ?([-/. 年]) ?(\d{1,2})(?: ?[-/. 月] ?(\d{1,4}))?[.日]?"
    rf"(?:(?:,? |t| at | - )(?P<clock>{_CLOCK}))?(?: [a-z]{{3,4}}(?:[+-][\d:]+)?)?"
)
_MONTH_WORDS = frozenset(word for month in words.MONTHS for word in month.split())


class When(NamedTuple):
    date: dt.date
    time: dt.time | None = None


class _Languages(parser.parserinfo):
    MONTHS = [tuple(month.split()) for month in words.MONTHS]  # type: ignore[misc]
    JUMP = [*parser.parserinfo.JUMP, "de", "del", "le", "er", "um", "uhr", "den"]


_PARSER = parser.parser(_Languages())


def clock(cell: str) -> dt.time | None:
    if found := re.fullmatch(_CLOCK, cells.plain(cell)):
        hour = int(found[1])
        if found[4] in ("am", "pm"):
            hour = hour % 12 + 12 * (found[4] == "pm")
        with suppress(ValueError):
            return dt.time(hour, int(found[2]), int(found[3] or 0))
    return None


def looks_like_date(cell: str) -> bool:
    """Without a header's word for it: so not 3-1, which is a score, nor a bare number."""
    if cells.number(cell) is not None or cells.score(cell) or not re.search(r"\d", cell):
        return False
    if re.fullmatch(r"set \d", cells.plain(cell)):  # not September, in Portuguese
        return False
    return any(_parse(cell, order, dt.UTC, 2100) for order in ORDERS)


def read_dates(reading: ParseResult, column: Sequence[str]) -> list[When | None]:
    """None for a cell that is blank or no date."""
    target, distinct = reading.target, [cell for cell in dict.fromkeys(column) if cell]
    order = reading.choices.date_order or _order(reading, distinct)
    reading.date_order = order
    parsed = {cell: _parse(cell, order, target.zone, target.today.year + 1) for cell in distinct}
    found = [parsed.get(cell) for cell in column]
    if example := next(
        (c for c, when in parsed.items() if when and when.date.year == NO_YEAR), None
    ):
        if not reading.choices.year:
            raise Question(
                f"Dates such as “{example}” have no year. In which do they begin?", "year"
            )
        return _with_years(found, reading.choices.year)
    return found


def _order(reading: ParseResult, distinct: list[str]) -> str:
    shapes = [
        found
        for cell in distinct
        if (found := _NUMERIC.fullmatch(cells.plain(cell))) and len(found[1]) < 3
    ]
    if not shapes:
        return ""
    if all(shape[2] == "." for shape in shapes) and not any(int(shape[3]) > 12 for shape in shapes):
        return "dmy"  # nobody puts the month first with dots
    short_years = all(shape[2] == "-" and len(shape[4] or "") == 2 for shape in shapes)
    last_year = reading.target.today.year + 1
    tried = {
        order: tuple(_parse(shape[0], order, dt.UTC, last_year) for shape in shapes)
        for order in ORDERS
        if order != "ymd" or short_years
    }
    # A cell that fits no order is a bad row, and says nothing of the others.
    telling = [at for at in range(len(shapes)) if any(found[at] for found in tried.values())]
    fitting = [order for order, found in tried.items() if all(found[at] for at in telling)]
    if len({tried[order] for order in fitting}) == 1:
        return fitting[0]
    example = shapes[
        next(at for at in telling if len({found[at] for found in tried.values()}) > 1)
    ][0]
    raise Question(
        f"The date “{example}” can be read in more than one order, and the others do not "
        "settle it.",
        "date_order",
        {order: ORDERS[order] for order in fitting or tried},
    )


def _parse(cell: str, order: str, zone: dt.tzinfo, last_year: int) -> When | None:
    text = cells.plain(cell)
    with suppress(ValueError, OverflowError, OSError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d|(1[4-9]|20)\d{6}", text):
            return When(dt.date.fromisoformat(text))
        if re.match(r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d\S*( ?utc)?$", text):
            return _local(dt.datetime.fromisoformat(re.sub(" ?utc", "z", text).upper()), zone)
        if re.fullmatch(r"\d{5}([.,]\d+)?|\d{9,13}(\.\d+)?|[01]", text):
            return _from_number(float(text.replace(",", ".")), zone)
        if _MONTH_WORDS.isdisjoint(re.findall("[a-z]+", text)) or re.match(
            r"mar\.? \d+[/.]\d", text
        ):
            found = _NUMERIC.fullmatch(text)
            return _from_parts(found, order, last_year) if found else None
        return _from_words(text, zone, last_year)
    return None


def _local(moment: dt.datetime, zone: dt.tzinfo) -> When:
    # Midnight is how programs write a date alone, whatever zone they add to it.
    if moment.time() == dt.time():
        return When(moment.date())
    moment = moment.astimezone(zone) if moment.tzinfo else moment
    return When(moment.date(), moment.time().replace(microsecond=0))


def _from_number(value: float, zone: dt.tzinfo) -> When:
    if value < 100_000:  # a spreadsheet's count of days
        return _local(dt.datetime(1899, 12, 30) + dt.timedelta(seconds=round(value * 86_400)), zone)
    return _local(dt.datetime.fromtimestamp(value / 1000 if value > 1e11 else value, dt.UTC), zone)


def _from_parts(found: re.Match[str], order: str, last_year: int) -> When | None:
    parts = [part for part in (found[1], found[3], found[4]) if part]
    order = "ymd" if len(parts[0]) == 4 else order or "dmy"
    if len(parts) == 2:
        order = order.replace("y", "")
    named = dict(zip(order, parts, strict=True))
    year = int(named.get("y", NO_YEAR))
    if len(named.get("y", "")) == 2:
        year += 2000 if 2000 + year <= last_year else 1900
    elif len(named.get("y", "none")) != 4:
        return None
    time = clock(found["clock"]) if found["clock"] else None
    return When(dt.date(year, int(named["m"]), int(named["d"])), time)


def _from_words(text: str, zone: dt.tzinfo, last_year: int) -> When | None:
    # A weekday comes first in every language, and the parser knows only the English ones.
    if (weekday := re.match(r"[a-z-]+\.?,? ", text)) and not _MONTH_WORDS.isdisjoint(
        re.findall("[a-z]+", text[weekday.end() :])
    ):
        text = text[weekday.end() :]
    with warnings.catch_warnings(action="ignore"):  # of time zones that it does not know
        one, other = (
            _PARSER.parse(
                text.replace(". ", " ").upper(), dt.datetime(NO_YEAR, 1, day), dayfirst=True
            )
            for day in (1, 2)
        )
    if one != other:  # no day was given
        return None
    return _local(one.replace(year=one.year - 100) if one.year > last_year + 5 else one, zone)


def _with_years(found: list[When | None], year: int) -> list[When | None]:
    """A new year begins wherever the dates jump back by more than half of one."""
    days = [when.date for when in found if when and when.date.year == NO_YEAR]
    steps = [(later - earlier).days % 366 for earlier, later in pairwise(days) if earlier != later]
    direction = -1 if sum(step > 183 for step in steps) > len(steps) / 2 else 1
    dated: list[When | None] = []
    last = None
    for when in found[::direction]:
        if when and when.date.year == NO_YEAR:
            year += bool(last and (last - when.date).days > 183)
            last = when.date
            try:
                when = when._replace(date=last.replace(year=year))
            except ValueError:
                when = None
        dated.append(when)
    return dated[::direction]
