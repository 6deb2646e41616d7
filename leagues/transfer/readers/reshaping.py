"""Undo the ways in which people spread one fact over columns, or pack several into one."""

import re
from itertools import zip_longest

from leagues.transfer.readers import partners
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.grid import Grid
from ratings.systems.base import MAX_SIDES

_VERSUS = re.compile(r" (?:vs?\.?|versus|gegen|contre|contra) ", re.IGNORECASE)
_LISTED = re.compile(f"{partners.COMMAS.pattern}|{partners.ANY.pattern}", re.IGNORECASE)
_LONGEST_LIST = 2000  # characters
_YEAR = {"year", "jahr", "annee", "ano", "anno", "jaar"}
_MONTH = {"month", "monat", "mois", "mes", "mese", "maand"}
_DAY = {"day", "tag", "jour", "dia", "giorno", "dag"}
_PARTNER = {"partner", "partenaire", "companero", "compagno"}


def reshape(table: Grid) -> Grid:
    """New columns go after the file's own, which keep their positions."""
    _spread_titles(table)
    own_columns = list(table.columns)
    _join_date(table)
    _unpack_names(table, own_columns)
    if len(table.columns) > len(own_columns):
        values_by_column = [column.values for column in table.columns]
        table.rows = [list(row) for row in zip(*values_by_column, strict=True)]
    return table


def _add_column(table: Grid, title: str, values: list[str]) -> None:
    table.columns.append(Column(title, len(table.columns), values))


def _retitle(table: Grid, column: Column, title: str) -> None:
    # A new column, since the old one has cached what its title means.
    table.columns[column.index] = Column(title, column.index, column.values)


def _is_titled_only(column: Column, title_words: set[str]) -> bool:
    return bool(column.tokens) and title_words.issuperset(column.tokens)


def _spread_titles(table: Grid) -> None:
    """A merged title covers the untitled column beside it. "Partner" goes with the one before."""
    for index in range(1, len(table.columns)):
        left = table.columns[index - 1]
        right = table.columns[index]
        if not left.is_plain or left.kind != right.kind:
            continue
        if _are_one_side(left, right):
            _retitle(table, right, left.title)
        elif _are_one_score(left, right):
            _retitle(table, left, f"{left.title} A")
            _retitle(table, right, f"{left.title} B")


def _are_one_side(left: Column, right: Column) -> bool:
    if right.kind != "text" or not left.markers:
        return False
    if right.title:
        return _is_titled_only(right, _PARTNER)
    names_in_both = left.counts.keys() & right.counts.keys()
    return bool(names_in_both)


def _are_one_score(left: Column, right: Column) -> bool:
    if right.kind != "number" or right.title:
        return False
    return bool(left.concepts & {"set", "score", "result"})


def _join_date(table: Grid) -> None:
    """From a column each for the year, the month and the day."""
    years = _first_titled_only(table, _YEAR)
    months = _first_titled_only(table, _MONTH)
    days = _first_titled_only(table, _DAY)
    if not (years and months and days):
        return
    if any(column.kind == "date" for column in table.columns):
        return
    dates = []
    for year, month, day in zip(years.values, months.values, days.values, strict=True):
        if month.isalpha():
            dates.append(f"{day} {month} {year}")
        else:
            dates.append(f"{day}.{month}.{year}".strip("."))
    _add_column(table, "Date", dates)


def _first_titled_only(table: Grid, title_words: set[str]) -> Column | None:
    for column in table.columns:
        if _is_titled_only(column, title_words):
            return column
    return None


def _unpack_names(table: Grid, own_columns: list[Column]) -> None:
    """From "Ana vs Ben", or from a list of players beside a winner."""
    text_columns = [column for column in own_columns if column.kind == "text"]
    side_count = 0
    has_winner = False
    for column in text_columns:
        if "winner" in column.concepts:
            has_winner = True
        elif column.markers:
            side_count += 1
    if side_count >= 2:
        return
    for column in text_columns:
        separator = _separator_in(column, has_winner)
        if separator:
            _split_column(table, column, separator)
            return


def _separator_in(column: Column, has_winner: bool) -> re.Pattern[str] | None:
    if _most_cells_hold(column, _VERSUS):
        return _VERSUS
    if has_winner and column.concepts == {"player"} and _most_cells_hold(column, _LISTED):
        return _LISTED
    return None


def _most_cells_hold(column: Column, separator: re.Pattern[str]) -> bool:
    holding = 0
    for cell, count in column.counts.items():
        if separator.search(cell[:_LONGEST_LIST]):
            holding += count
    return holding > 0.8 * column.counts.total()


def _split_column(table: Grid, column: Column, separator: re.Pattern[str]) -> None:
    names_by_row = []
    for cell in column.values:
        names = separator.split(cell[:_LONGEST_LIST])
        names_by_row.append(names[: MAX_SIDES - 1])
    _retitle(table, column, f"{column.label} (as written, now split)")
    new_columns = zip_longest(*names_by_row, fillvalue="")
    for number, values in enumerate(new_columns, start=1):
        _add_column(table, f"Player {number}", list(values))
