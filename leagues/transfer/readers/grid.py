"""Find the table in a sheet: its columns, its body, and the rows that are no part of it."""

import re
from collections import Counter
from dataclasses import dataclass, field

from leagues.transfer.readers import cells, date_cells, title_row, words
from leagues.transfer.readers.columns import SAMPLED, Column, kind_of
from leagues.transfer.readers.sheets import NumberedRow, Sheet
from leagues.transfer.readers.title_row import filled_count

_DATE_WITHIN = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d?\.? \w{3,10} \d{4}")


@dataclass
class Grid:
    columns: list[Column] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)  # of those rows, as a spreadsheet shows them
    # The numbers of titles, headings, totals and the like.
    asides: list[int] = field(default_factory=list)
    # Those of the asides that are one cell, below the column titles.
    lone: list[NumberedRow] = field(default_factory=list)
    # Rows that seem to use another separator.
    unsplit: list[NumberedRow] = field(default_factory=list)


def find(sheet: Sheet) -> Grid:
    """The sheet must have a row."""
    sample = [row.cells for row in sheet.rows[:SAMPLED]]
    width = _usual_width(sample)
    top = title_row.find(sample, width)
    preamble = sheet.rows[: top.body_start]
    plain_titles = []
    if any(top.titles):
        plain_titles = _plain_cells(preamble.pop().cells)

    table = Grid(asides=[row.number for row in preamble])
    _classify_rows(table, sheet.rows[top.body_start :], width, plain_titles)
    for index, values in enumerate(zip(*table.rows, strict=True)):
        table.columns.append(Column(top.titles[index], index, list(values)))

    headings = _dated_headings(table.lone + table.unsplit)
    if headings and not any(column.kind == "date" for column in table.columns):
        opening_date = _heading_date(preamble[-1].cells) if preamble else ""
        _add_date_column(table, len(top.titles), headings, opening_date)
    return table


def _usual_width(rows: list[list[str]]) -> int:
    """How many cells a row fills. Rows of one cell count only if there are few others."""
    rows_by_width = Counter(filled_count(row) for row in rows)
    most_rows = max(rows_by_width.values())
    for width, row_count in rows_by_width.most_common():
        if width > 1 and row_count > most_rows / 4:
            return width
    return 1


def _classify_rows(
    table: Grid, body: list[NumberedRow], width: int, plain_titles: list[str]
) -> None:
    """Put each among the table's rows, its asides, or those that were not split into cells."""
    for row in body:
        if width > 1 and filled_count(row.cells) == 1:
            separators = re.findall(r"[,;|]", _first_filled(row.cells))
            if len(separators) >= max(width - 1, 2):
                table.unsplit.append(row)
            else:
                table.asides.append(row.number)
                table.lone.append(row)
        elif _is_aside(row.cells, plain_titles):
            table.asides.append(row.number)
        else:
            table.numbers.append(row.number)
            table.rows.append(row.cells)


def _is_aside(row: list[str], plain_titles: list[str]) -> bool:
    """Whether it is a total, a rule, or the column titles again."""
    opening = cells.plain(_first_filled(row))
    if opening.rstrip(":") in words.TOTALS:
        text_cells = [cell for cell in row if cell and kind_of(cell) == "text"]
        return len(text_cells) == 1
    if opening.startswith(("--", ":-")):  # a Markdown table's rule
        return not "".join(row).strip("-:")
    return opening in plain_titles and _plain_cells(row) == plain_titles


def _first_filled(row: list[str]) -> str:
    for cell in row:
        if cell:
            return cell
    return ""


def _plain_cells(row: list[str]) -> list[str]:
    return [cells.plain(cell) for cell in row]


def _dated_headings(rows: list[NumberedRow]) -> dict[int, str]:
    """The dates in those that have one, by row number."""
    headings = {}
    for row in rows:
        date = _heading_date(row.cells)
        if date:
            headings[row.number] = date
    return headings


def _heading_date(row: list[str]) -> str:
    """The date in a heading such as "Week 1 - 17/03/2026"."""
    if filled_count(row) != 1:
        return ""
    text = " ".join(row).strip()[:200]
    for candidate in text, *_DATE_WITHIN.findall(text):
        if date_cells.looks_like_date(candidate):
            return candidate
    return ""


def _add_date_column(table: Grid, index: int, headings: dict[int, str], opening_date: str) -> None:
    """Give each row the date of the heading above it."""
    date = opening_date
    date_by_number = {}
    for number in sorted([*headings, *table.numbers]):
        date = headings.get(number, date)
        date_by_number[number] = date
    dates = [date_by_number[number] for number in table.numbers]
    table.columns.append(Column("Date", index, dates))
    table.rows = [[*row, date] for row, date in zip(table.rows, dates, strict=True)]
