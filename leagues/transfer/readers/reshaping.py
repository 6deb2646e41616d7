"""Undo the ways in which people spread one fact over several cells."""

from array import array
from collections.abc import Iterator
from itertools import pairwise

from leagues.transfer.readers import words
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.sheets import Row
from leagues.transfer.readers.unpacking import unpack

_PARTNER_FOLLOWS = ("&", "+")


def reshape(table: Grid) -> None:
    _fill_in_dittos(table)
    _join_continued_rows(table)
    _join_names(table)
    _spread_titles(table)
    _set_side_table_aside(table)
    unpack(table)


def _fill_in_dittos(table: Grid) -> None:
    if all(words.DITTO.isdisjoint(column.counts) for column in table.columns):
        return
    rows = table.rows[:1]
    for row in table.rows[1:]:
        pairs = zip(rows[-1], row, strict=True)
        rows.append(tuple(above if cell in words.DITTO else cell for above, cell in pairs))
    table.set_rows(table.titles, rows)


def _join_continued_rows(table: Grid) -> None:
    """After "Ana &", the partner is in the row below, which holds nothing else."""
    if not any(map(_has_an_unfinished_name, table.columns)):
        return
    rows: list[Row] = []
    numbers = array("q")
    for number, row in zip(table.numbers, table.rows, strict=True):
        if rows and _continues(rows[-1], row):
            rows[-1] = tuple(" ".join(pair).strip() for pair in zip(rows[-1], row, strict=True))
        else:
            rows.append(row)
            numbers.append(number)
    table.numbers = numbers
    table.set_rows(table.titles, rows)


def _has_an_unfinished_name(column: Column) -> bool:
    return any(cell.endswith(_PARTNER_FOLLOWS) for cell in column.counts)


def _continues(above: Row, row: Row) -> bool:
    pairs = zip(above, row, strict=True)
    return all(upper.endswith(_PARTNER_FOLLOWS) for upper, cell in pairs if cell)


def _join_names(table: Grid) -> None:
    """Where each side has a column for a given name and one for a surname."""
    pairs = _given_names_and_surnames(table)
    if len(pairs) < 2:
        return
    for given, surname in pairs:
        title = " ".join(word for word in given.tokens if word not in words.HEADERS["given"])
        parts_by_row = zip(given.values, surname.values, strict=True)
        names = [" ".join(parts).strip() for parts in parts_by_row]
        table.replace_column(given, [(title.capitalize() or "Name", names)])
        surname.is_set_aside = True


def _given_names_and_surnames(table: Grid) -> list[tuple[Column, Column]]:
    """Each pair stands side by side, in either order."""
    pairs: list[tuple[Column, Column]] = []
    for left, right in pairwise(table.columns):
        if pairs and left in pairs[-1]:
            continue
        if "given" in left.concepts and "surname" in right.concepts:
            pairs.append((left, right))
        elif "surname" in left.concepts and "given" in right.concepts:
            pairs.append((right, left))
    return pairs


def _spread_titles(table: Grid) -> None:
    """A merged title covers the untitled column beside it."""
    sides = []
    for left, right in _titled_and_untitled(table):
        if left.kind == "text" and left.markers:
            sides.append((left, right))
        elif left.kind == "number" and left.concepts & {"set", "score", "points", "result", "game"}:
            table.retitle(left, f"{left.title} A")
            table.retitle(right, f"{left.title} B")
    for left, right in sides:
        if len(sides) > 1 or left.shares_names_with(right):
            table.retitle(right, left.title)


def _titled_and_untitled(table: Grid) -> Iterator[tuple[Column, Column]]:
    used = [column for column in table.columns if not _holds_only_dashes(column)]
    for left, right in pairwise(used):
        if left.is_plain and not right.title and left.kind == right.kind:
            yield left, right


def _holds_only_dashes(column: Column) -> bool:
    """Or the x of 3 x 1."""
    return any(column.values) and not column.title and column.counts.keys() <= {"x", "X"}


def _set_side_table_aside(table: Grid) -> None:
    """Standings are often kept to the right of the log, past an empty column."""
    for gap in table.columns[3:]:
        if gap.title or gap.counts:
            continue
        beside = [column for column in table.columns[gap.index :] if column.counts]
        if _lists_the_players(beside, log=table.columns[: gap.index]):
            for column in beside:
                column.is_set_aside = True
            return


def _lists_the_players(beside: list[Column], log: list[Column]) -> bool:
    """Once each, in its first column or just after their ranks."""
    if any(column.kind == "score" for column in beside):
        return False
    for column in beside[:2]:
        if column.kind == "text":
            is_a_list = bool(column.title) and column.is_all_different and not column.markers
            return is_a_list and sum(map(column.shares_names_with, log)) >= 2
        if column.kind != "number" or column.concepts - {"place", "match"}:
            break
    return False
