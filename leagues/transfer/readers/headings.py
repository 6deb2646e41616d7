"""Dates that are not in one column: in headings, in a sheet's name, or spread over several."""

import re
from collections.abc import Mapping
from heapq import merge

from leagues.transfer.readers import date_cells
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.line_parts import DAY_AND_MONTH
from leagues.transfer.readers.sheets import NumberedRow
from leagues.transfer.readers.written_lines import FULL_DATE

_ABOUT_ANOTHER_DAY = re.compile(
    r"(?i)\b(?:next|closes?|closing|finishes|ends|deadline|due|until|by(?= \d)"
    r"|updated|printed|as of|as at)\b.*"
)
_YEAR_WITHIN = re.compile(r"(?<![\d./-])(19[5-9]\d|20\d\d)( ?[-–/] ?(\d\d){1,2})?(?!\d)")
_OF_THE_CLUB = re.compile(r"(?i)\b(since|founded|est|established|seit|depuis|desde)\b")
_RATING_LIMIT = re.compile(r"(?i)(?:\b(?:under|over|below|above|u)|[<>])[- ]?\d{4}|\d{4}\+")
_DATE = (["date"], ["datum"])
_YEAR = {"year", "jahr", "annee", "ano", "anno", "jaar", "season", "saison"}
_MONTH = {"month", "monat", "mois", "mes", "mese", "maand"}
_DAY = {"day", "tag", "jour", "dia", "giorno", "dag"}


def add_dates(table: Grid, sheet_name: str) -> None:
    has_dates = any(column.kind == "date" or column.tokens in _DATE for column in table.columns)
    table.years = _years(table, sheet_name, has_dates)
    if has_dates:
        return
    dates = _joined_dates(table) or _dates_from_headings(table)
    if any(dates):
        table.add_columns([("Date", dates)])
    elif opening_date := _date_of_sheet(table, sheet_name):
        table.rough_dates = [opening_date] * len(table.rows)
    else:
        table.rough_dates = [year[:4] for year in table.years]


def _date_of_sheet(table: Grid, sheet_name: str) -> str:
    """From a name such as "Mar 2025", or else from the table's title."""
    if date_cells.looks_like_date(sheet_name) or _is_a_month(sheet_name):
        return sheet_name
    return next(filter(None, map(_date_in, reversed(table.preamble))), "")


def _is_a_month(name: str) -> bool:
    """As 2025-03 is, and as the season 2010-11 is not."""
    parts = re.fullmatch(r"\d\d(?P<year>\d\d)-(?P<month>0[1-9]|1[012])", name)
    return parts is not None and int(parts["month"]) != int(parts["year"]) + 1


def _titled_only(table: Grid, title_words: set[str]) -> Column | None:
    for column in table.columns:
        if column.tokens and title_words.issuperset(column.tokens):
            return column
    return None


def _joined_dates(table: Grid) -> list[str]:
    """From a column each for the year, the month and the day."""
    years = _titled_only(table, _YEAR)
    months = _titled_only(table, _MONTH)
    days = _titled_only(table, _DAY)
    if not (years and months and days):
        return []
    dates = []
    for year, month, day in zip(years.values, months.values, days.values, strict=True):
        if month.isalpha():
            dates.append(f"{day} {month} {year}")
        else:
            dates.append(f"{year}/{month}/{day}".strip("/"))
    return dates


def _dates_from_headings(table: Grid) -> list[str]:
    date_by_heading = {}
    for row in table.lone + table.unsplit:
        if date := _date_in(row):
            date_by_heading[row.number] = date
    if not date_by_heading:
        return []
    opening_date = _date_in(table.preamble[-1]) if table.preamble else ""
    return _carried_down(table, date_by_heading, opening_date)


def _date_in(heading: NumberedRow) -> str:
    """As in "Week 1 - 17/03/2026"."""
    if DAY_AND_MONTH.fullmatch(_text_of(heading)):  # which beside names would be a score
        return _text_of(heading)
    text = _ABOUT_ANOTHER_DAY.sub("", _text_of(heading))
    if _OF_THE_CLUB.search(text):
        return ""
    whole_cells = [cell for cell in heading.cells if cell in text]
    for candidate in *FULL_DATE.findall(text), *whole_cells, date_cells.day_and_month_in(text):
        if date_cells.looks_like_date(candidate):
            return candidate
    return ""


def _years(table: Grid, sheet_name: str, has_dates: bool) -> list[str]:
    """From a column of years, a heading such as "2025 season", or the sheet's name."""
    column = _titled_only(table, _YEAR)
    # In a table with no dates, the column may hold the year in which a board game came out.
    written = column.values if column and has_dates else _headings_with_years(table, sheet_name)
    year_by_text = {text: _year_in(text) for text in set(written)}
    return [year_by_text[text] for text in written]


def _headings_with_years(table: Grid, sheet_name: str) -> list[str]:
    """For each of the table's rows, the one above it. Empty if no heading has a year."""
    opening = sheet_name
    for row in table.preamble:
        if not _year_in(opening):
            opening = _text_of(row)
    headings = {row.number: _text_of(row) for row in table.lone if _year_in(_text_of(row))}
    if not headings and not _year_in(opening):
        return []
    return _carried_down(table, headings, opening)


def _year_in(text: str) -> str:
    """Such as "2025", or "2024/25" for a season that runs into the next year."""
    year = _YEAR_WITHIN.search(_RATING_LIMIT.sub("", _ABOUT_ANOTHER_DAY.sub("", text)))
    if not year or _OF_THE_CLUB.search(text):
        return ""
    return year.group()


def _text_of(row: NumberedRow) -> str:
    return " ".join(row.cells).strip()[:200]


def _carried_down(table: Grid, headings: Mapping[int, str], opening: str) -> list[str]:
    """For each of the table's rows, the heading above it."""
    latest = opening
    carried = []
    for number in merge(sorted(headings), table.numbers):
        if number in headings:
            latest = headings[number]
        else:
            carried.append(latest)
    return carried
