"""Rows of tidy text, numbered as a spreadsheet shows them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from leagues.core.names import tidy
from leagues.transfer.readers.limits import check_size
from leagues.transfer.spreadsheet import unprotected


class NumberedRow(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    name: str
    rows: list[NumberedRow]  # none is empty, and all are of one length


def from_rows(name: str, raw_rows: Iterable[list[str]]) -> Sheet:
    # The cache also makes equal cells one string, which is most of a large file's memory.
    @lru_cache(maxsize=100_000)
    def cleaned(cell: str) -> str:
        return unprotected(tidy(cell))

    rows = []
    width = 0
    cell_count = 0
    for number, raw_cells in enumerate(raw_rows, start=1):
        cell_count += len(raw_cells)
        if number % 1000 == 0 or len(raw_cells) > width:
            check_size(number, cells=cell_count)
        cells = list(map(cleaned, raw_cells))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(NumberedRow(number, cells))
            width = max(width, len(cells))
    check_size(len(rows), width, len(rows) * width)
    for row in rows:
        missing = width - len(row.cells)
        if missing:
            row.cells.extend([""] * missing)
    return Sheet(name, rows)
