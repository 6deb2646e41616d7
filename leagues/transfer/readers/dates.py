"""Read a column of dates as a whole, since one cell alone may be ambiguous."""

import datetime as dt
import re
from collections.abc import Sequence
from itertools import chain, groupby, pairwise

from leagues.transfer.readers import cells, date_cells
from leagues.transfer.readers.date_cells import NO_YEAR, When
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.parse_result import ParseResult

HALF_A_YEAR = 183  # days
SEVERAL_YEARS = dt.timedelta(days=4 * 365)

Dates = list[When | None]


def read_dates(parsed: ParseResult, column: Sequence[str], years: Sequence[str] = ()) -> Dates:
    """None for a cell that is blank or no date. `years` are those of each row's heading."""
    distinct = [cell for cell in dict.fromkeys(column) if cell]
    last_year = parsed.target.today.year + 1
    order = parsed.choices.date_order or _work_out_order(parsed, distinct, last_year)
    parsed.date_order = order
    by_cell = {}
    yearless = []
    for cell in distinct:
        when = date_cells.parse(cell, order, parsed.target.zone, last_year)
        by_cell[cell] = when
        if when and when.date.year == NO_YEAR:
            yearless.append(cell)
    dates = [by_cell.get(cell) for cell in column]
    if yearless:
        dates = _with_years(parsed, dates, years, example=yearless[0])
    if any(when and when.last for when in by_cell.values()):
        _keep_partial_dates_in_order(dates)
    return dates


def _work_out_order(parsed: ParseResult, distinct: list[str], last_year: int) -> str:
    """The order of day, month and year. It is empty if no cell needs one."""
    doubtful = _needing_an_order(distinct, last_year)
    if not doubtful:
        return ""
    dates_by_order = {order: _read_in(order, doubtful, last_year) for order in date_cells.ORDERS}
    if not _could_start_with_year(doubtful, dates_by_order, parsed.target.today):
        del dates_by_order["ymd"]

    fitting = [order for order, dates in dates_by_order.items() if len(dates) == len(doubtful)]
    all_agree = len({tuple(dates_by_order[order]) for order in fitting}) == 1
    if all_agree:
        return fitting[0]
    orders = fitting or list(dates_by_order)
    return parsed.ask(_which_order(doubtful, orders, last_year), meanwhile=orders[0])


def _read_in(order: str, written: list[str], last_year: int) -> list[dt.date]:
    """Without those that are no date in this order."""
    whens = [date_cells.parse(cell, order, dt.UTC, last_year) for cell in written]
    return [when.date for when in whens if when]


def _needing_an_order(distinct: list[str], last_year: int) -> list[str]:
    """The dates in figures that do not start with a full year, and fit some order."""
    doubtful = []
    for cell in distinct:
        parts = date_cells.IN_FIGURES.fullmatch(cells.plain(cell))
        if not parts or len(parts["first"]) > 2:
            continue
        if any(date_cells.parse(cell, order, dt.UTC, last_year) for order in date_cells.ORDERS):
            doubtful.append(cell)
    return doubtful


def _could_start_with_year(
    written: list[str], dates_by_order: dict[str, list[dt.date]], today: dt.date
) -> bool:
    """As 26/03/04 could. That is rare, so it must make the dates far closer or more recent."""
    year_first = dates_by_order["ymd"]
    if len(year_first) < len(written):
        return False
    if not all(re.match(r"\d\d[-/.]\d\d?[-/.]\d\d?\b", cell) for cell in written):
        return False
    year_last = max(dates_by_order["dmy"], dates_by_order["mdy"], key=len)
    if len(year_last) < len(written):
        return True

    span = max(year_first) - min(year_first)
    other_span = max(year_last) - min(year_last)
    is_far_more_recent = today >= max(year_first) > max(year_last) + SEVERAL_YEARS
    return 2 * span < other_span or (span <= other_span and is_far_more_recent)


def _which_order(written: list[str], orders: list[str], last_year: int) -> Question:
    """About the first date that the orders all read, and read differently, if there is one."""

    def meanings(cell: str) -> list[When | None]:
        return [date_cells.parse(cell, order, dt.UTC, last_year) for order in orders]

    example = max(written, key=lambda cell: len(set(meanings(cell)) - {None}))
    answers = {}
    for order, when in zip(orders, meanings(example), strict=True):
        answers[order] = date_cells.ORDERS[order]
        if when:
            year = "" if when.date.year == NO_YEAR else f" {when.date.year}"
            answers[order] = f"{when.date.day} {when.date:%B}{year}"
    return question_of_order(example, answers)


def question_of_order(example: str, answers: dict[str, str]) -> Question:
    text = (
        f"The date “{example}” can be read in more than one order, and the others do not settle it."
    )
    return Question(text, "date_order", answers)


def _with_years(parsed: ParseResult, dates: Dates, years: Sequence[str], example: str) -> Dates:
    sections = _by_heading(dates, years)
    if not parsed.choices.year:
        settled = [_under_heading(heading, section) for heading, section in sections]
        if all(settled):
            parsed.notes.append("Dates with no year take it from their heading.")
            return list(chain(*settled))
    question = Question(f"Dates such as “{example}” have no year. In which do they begin?", "year")
    first_year = parsed.choices.year or int(parsed.ask(question, meanwhile="2000"))
    if len(sections) == 1:
        return _counting_from(first_year, dates)
    # The answer is for the earliest heading, and the others keep their distance from it.
    shift = first_year - min(int(heading[:4]) for heading, _ in sections)
    with_years: Dates = []
    for heading, section in sections:
        with_years += _counting_from(int(heading[:4]) + shift, section)
    return with_years


def _by_heading(dates: Dates, years: Sequence[str]) -> list[tuple[str, Dates]]:
    if not years or not all(years):
        return [("", dates)]
    sections = []
    start = 0
    for heading, rows in groupby(years):
        end = start + len(list(rows))
        sections.append((heading, dates[start:end]))
        start = end
    return sections


def _under_heading(heading: str, dates: Dates) -> Dates:
    """Empty if the heading does not settle their years."""
    if not heading:
        return []
    year = int(heading[:4])
    if len(heading) > 4:  # a season, which starts in the second half of its first year
        return [_in_year(when, year + 1 if _is_before_july(when) else year) for when in dates]
    if _runs_from_autumn_to_spring(dates):  # "2025" may be when it began, or when it ended
        return []
    return [_in_year(when, year) for when in dates]


def _is_before_july(when: When | None) -> bool:
    return when is not None and when.date.month < 7


def _runs_from_autumn_to_spring(dates: Dates) -> bool:
    """Whether they are in order as a season's would be, and not as one year's."""
    days = [when.date for when in dates if when and when.date.year == NO_YEAR]
    as_a_year = sorted(days)
    as_a_season = sorted(days, key=lambda day: (day.month < 7, day))
    if days in (as_a_year, as_a_year[::-1]):
        return False
    starts_in_autumn = days[0].month >= 7 > days[-1].month
    return starts_in_autumn or days[::-1] == as_a_season


def _in_year(when: When | None, year: int) -> When | None:
    if not when or when.date.year != NO_YEAR:
        return when
    try:
        return when._replace(date=when.date.replace(year=year))
    except ValueError:  # 29 February, in a year that has none
        return None


def _counting_from(first_year: int, dates: Dates) -> Dates:
    if _is_newest_first(dates):
        return _count_years(dates[::-1], first_year)[::-1]
    return _count_years(dates, first_year)


def _keep_partial_dates_in_order(dates: Dates) -> None:
    """One that is partly unknown stays with the row above it if it can, or takes its first day."""
    above = None
    for index, when in enumerate(dates):
        if when and when.last and above and when.date <= above <= when.last:
            dates[index] = when._replace(date=above)
        elif when:
            above = when.date


def _is_newest_first(column: Dates) -> bool:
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


def _count_years(oldest_first: Dates, year: int) -> Dates:
    """A new year begins wherever the dates jump back by more than half of one."""
    with_years: Dates = []
    previous = None
    for when in oldest_first:
        if not when or when.date.year != NO_YEAR:
            with_years.append(when)
            continue
        if previous and (previous - when.date).days > HALF_A_YEAR:
            year += 1
        previous = when.date
        with_years.append(_in_year(when, year))
    return with_years
