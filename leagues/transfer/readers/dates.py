"""Read a column of dates as a whole, since one cell alone may be ambiguous."""

import datetime as dt
import re
from collections.abc import Sequence
from itertools import pairwise

from leagues.transfer.readers import cells, date_cells
from leagues.transfer.readers.date_cells import NO_YEAR, ORDERS, When
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.parse_result import ParseResult

HALF_A_YEAR = 183  # days

Meanings = dict[str, When | None]  # of one cell, by the order in which it is read


def read_dates(parsed: ParseResult, column: Sequence[str]) -> list[When | None]:
    """None for a cell that is blank or no date."""
    distinct = [cell for cell in dict.fromkeys(column) if cell]
    last_year = parsed.target.today.year + 1
    order = parsed.choices.date_order or _work_out_order(distinct, last_year)
    parsed.date_order = order
    by_cell = {}
    yearless = []
    for cell in distinct:
        when = date_cells.parse(cell, order, parsed.target.zone, last_year)
        by_cell[cell] = when
        if when and when.date.year == NO_YEAR:
            yearless.append(cell)
    whens = [by_cell.get(cell) for cell in column]
    if not yearless:
        return whens
    if not parsed.choices.year:
        raise Question(
            f"Dates such as “{yearless[0]}” have no year. In which do they begin?", "year"
        )
    return _with_years(whens, parsed.choices.year)


def _work_out_order(distinct: list[str], last_year: int) -> str:
    """The order of day, month and year. It is empty if no cell needs one."""
    doubtful = _needing_an_order(distinct)
    if not doubtful:
        return ""
    if all(_is_dotted_day_first(parts) for parts in doubtful):
        return "dmy"
    orders = ["dmy", "mdy"]
    if all(_could_start_with_year(parts) for parts in doubtful):
        orders.append("ymd")
    meanings_by_cell = {}
    for parts in doubtful:
        cell = parts.group()
        meanings = {order: date_cells.parse(cell, order, dt.UTC, last_year) for order in orders}
        # A cell that fits no order is a bad row, and says nothing of the others.
        if any(meanings.values()):
            meanings_by_cell[cell] = meanings
    return _only_order(orders, meanings_by_cell)


def _needing_an_order(distinct: list[str]) -> list[re.Match[str]]:
    """The dates in figures that do not start with a full year."""
    doubtful = []
    for cell in distinct:
        parts = date_cells.IN_FIGURES.fullmatch(cells.plain(cell))
        if parts and len(parts["first"]) < 3:
            doubtful.append(parts)
    return doubtful


def _is_dotted_day_first(parts: re.Match[str]) -> bool:
    """Nobody puts the month first with dots."""
    return parts["separator"] == "." and int(parts["second"]) <= 12


def _could_start_with_year(parts: re.Match[str]) -> bool:
    """As 26-03-14 could."""
    return parts["separator"] == "-" and len(parts["third"] or "") == 2


def _only_order(orders: list[str], meanings_by_cell: dict[str, Meanings]) -> str:
    """The order that fits every cell. Several will do, if they all give the same dates."""
    dates_by_order = {}
    for order in orders:
        dates = tuple(meanings[order] for meanings in meanings_by_cell.values())
        if all(dates):
            dates_by_order[order] = dates
    fitting = list(dates_by_order)
    if len(set(dates_by_order.values())) == 1:
        return fitting[0]
    ambiguous = [
        cell for cell, meanings in meanings_by_cell.items() if len(set(meanings.values())) > 1
    ]
    raise Question(
        f"The date “{ambiguous[0]}” can be read in more than one order, and the others do not "
        "settle it.",
        "date_order",
        {order: ORDERS[order] for order in fitting or orders},
    )


def _with_years(column: list[When | None], first_year: int) -> list[When | None]:
    if _is_newest_first(column):
        return _count_years(column[::-1], first_year)[::-1]
    return _count_years(column, first_year)


def _is_newest_first(column: list[When | None]) -> bool:
    """Whether most steps between yearless dates are shorter going back than going forward."""
    days = [when.date for when in column if when and when.date.year == NO_YEAR]
    steps = 0
    steps_back = 0
    for above, below in pairwise(days):
        if above == below:
            continue
        steps += 1
        if (below - above).days % 366 > HALF_A_YEAR:
            steps_back += 1
    return steps_back > steps / 2


def _count_years(oldest_first: list[When | None], year: int) -> list[When | None]:
    """A new year begins wherever the dates jump back by more than half of one."""
    with_years: list[When | None] = []
    previous = None
    for when in oldest_first:
        if not when or when.date.year != NO_YEAR:
            with_years.append(when)
            continue
        if previous and (previous - when.date).days > HALF_A_YEAR:
            year += 1
        previous = when.date
        try:
            with_years.append(When(when.date.replace(year=year), when.time))
        except ValueError:  # 29 February, in a year that has none
            with_years.append(None)
    return with_years
