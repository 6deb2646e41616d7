"""Rows of tidy text, numbered as a spreadsheet shows them."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from leagues.core.names import tidy
from leagues.transfer.readers.limits import check_size
from leagues.transfer.spreadsheet import unprotected

Row = tuple[str, ...]


class NumberedRow(NamedTuple):
    number: int
    cells: Row


class Sheet(NamedTuple):
    name: str
    numbers: Sequence[int]
    rows: list[Row]  # none is empty, and all are of one length

    def numbered_rows(self) -> Iterator[NumberedRow]:
        return map(NumberedRow, self.numbers, self.rows)


def from_rows(name: str, raw_rows: Iterable[list[str]], first_number: int = 1) -> Sheet:
    # The cache also makes equal cells one string, which is most of a large file's memory.
    @lru_cache(maxsize=100_000)
    def cleaned(cell: str) -> str:
        return unprotected(tidy(cell))

    numbers = array("q")
    rows = []
    width = 0
    cell_count = 0
    for index, raw_cells in enumerate(raw_rows):
        cell_count += len(raw_cells)
        if index % 1000 == 0 or len(raw_cells) > width:
            check_size(index + 1, cells=cell_count)
        cells = list(map(cleaned, raw_cells))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            numbers.append(first_number + index)
            rows.append(tuple(cells))
            width = max(width, len(cells))
    check_size(len(rows), width, len(rows) * width)
    for index, row in enumerate(rows):
        rows[index] = row + ("",) * (width - len(row))
    return Sheet(name, numbers, rows)
