"""Our own matches.csv, which can be far longer than any other table, read a block at a time."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from leagues.transfer.readers import sheets, tables
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.limits import check_size
from leagues.transfer.readers.packed_sort import packed_sorted
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.roles import EXPORT_HEADERS, EXPORT_TITLES
from leagues.transfer.readers.text_file import TextFile
from ratings.systems.base import MAX_SIDE_SIZE, MAX_SIDES

BLOCK_ROWS = 20_000

_MATCH = EXPORT_TITLES.index("match")
_DATE = EXPORT_TITLES.index("date")
_SIDE = EXPORT_TITLES.index("side")
_SCORE = EXPORT_TITLES.index("score")
_WEIGHT = EXPORT_TITLES.index("weight")
_COUNT = re.compile(r"[0-9]{1,9}")
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_PLAIN_NUMBER = re.compile(r"(-?[0-9]+(\.[0-9]+)?(e-[0-9]+)?)?")

Row = tuple[int, list[str]]  # its number in the file, and its cells


def has_our_header(start: str) -> bool:
    return _titles(start) in EXPORT_HEADERS


def _titles(start: str) -> list[str]:
    header, _, _ = start.partition("\n")
    return header.split(",")


def is_spelt_as_written(text: TextFile) -> bool:
    """Whether each block can be read by itself, which is not so once a spreadsheet respells it."""
    width = len(_titles(text.start()))
    has_rows = False
    try:
        for _, cells in _rows(text):
            if not _is_plain(cells, width):
                return False
            has_rows = True
    except csv.Error:
        return False
    return has_rows


def _is_plain(cells: list[str], width: int) -> bool:
    """In the columns whose meaning would otherwise depend on the rest of the file."""
    if len(cells) != width or "\n" in "".join(cells):
        return False
    return bool(
        _COUNT.fullmatch(cells[_MATCH])
        and _COUNT.fullmatch(cells[_SIDE])
        and _ISO_DATE.fullmatch(cells[_DATE])
        and _PLAIN_NUMBER.fullmatch(cells[_SCORE])
        and _PLAIN_NUMBER.fullmatch(cells[_WEIGHT])
    )


def read(parsed: ParseResult, text: TextFile) -> None:
    """The file must be spelt as it was written, but its rows may be in any order."""
    parsed.kind = "CSV"
    titles = _titles(text.start())
    for block in _blocks(_rows_in_order(text)):
        sheet = sheets.from_rows("", [titles, *(cells for _, cells in block)])
        numbers_in_file = [1, *(number for number, _ in block)]
        numbers = [numbers_in_file[number - 1] for number in sheet.numbers]
        tables.read(parsed, [sheet._replace(numbers=numbers)])
        check_size(len(parsed.matches))


def _blocks(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Each holds whole matches."""
    block: list[Row] = []
    latest_match = None
    for number, cells in rows:
        match = (cells[_DATE], cells[_MATCH])
        if match != latest_match and len(block) >= BLOCK_ROWS:
            yield block
            block = []
        if len(block) > BLOCK_ROWS + MAX_SIDES * MAX_SIDE_SIZE:
            raise UnreadableFile(f"Match {cells[_MATCH]} has more rows than a match has players.")
        latest_match = match
        block.append((number, cells))
    yield block


def _rows_in_order(text: TextFile) -> Iterator[Row]:
    """As they were exported, even if a spreadsheet has sorted them since."""
    positions = map(_position, _rows(text))
    if all(above <= below for above, below in pairwise(positions)):
        return _rows(text)
    return packed_sorted(_rows(text), key=_position)


def _position(row: Row) -> tuple[str, int, int]:
    _, cells = row
    return cells[_DATE], int(cells[_MATCH]), int(cells[_SIDE])


def _rows(text: TextFile) -> Iterator[Row]:
    """Without the header or empty rows."""
    for number, cells in enumerate(csv.reader(text.lines(), strict=True), start=1):
        if number > 1 and any(cells):
            yield number, cells
