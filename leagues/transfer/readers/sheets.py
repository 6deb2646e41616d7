"""Rows of tidy text, numbered as a spreadsheet shows them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from leagues.core.names import tidy
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.reading import check_size
from leagues.transfer.spreadsheet import unprotected

SEPARATORS = "\t;|,"  # a comma comes last, since names and decimals hold them too


class Sheet(NamedTuple):
    name: str
    rows: list[tuple[int, list[str]]]


def from_rows(name: str, rows: Iterable[list[str]]) -> Sheet:
    # The cache also makes equal cells one string, which is most of a large file's memory.
    cleaned = lru_cache(maxsize=100_000)(lambda cell: unprotected(tidy(cell)))
    kept, width, cells = [], 0, 0
    for number, raw in enumerate(rows, start=1):
        cells += len(raw)
        if not number % 1000 or len(raw) > width:
            check_size(number, cells=cells)
        row = list(map(cleaned, raw))
        while row and not row[-1]:
            row.pop()
        if row:
            kept.append((number, row))
            width = max(width, len(row))
    check_size(len(kept), width, len(kept) * width)
    for _, row in kept:
        row += [""] * (width - len(row))
    return Sheet(name, kept)


def from_text(text: str) -> Sheet:
    if declared := re.match(r'"?sep=([^"\n])"?\n', text):  # for Excel, which hides the line
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator(text[:50_000])
    check_size(text.count("\n"), cells=text.count(separator))
    try:
        return from_rows("", _checked_rows(text, separator))
    except csv.Error as error:
        raise UnreadableFile(
            "The file has a quotation mark that is never closed, or a huge cell."
        ) from error


def _rows(text: str, separator: str) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _checked_rows(text: str, separator: str) -> Iterable[list[str]]:
    """A stray quotation mark would quietly swallow the rows after it."""
    quoted, width = '"' in text, 0
    for number, row in enumerate(_rows(text, separator), start=1):
        width = max(width, len(row))
        if quoted and "\n" in "".join(row):
            later_lines = (line for cell in row for line in cell.split("\n")[1:])
            if any(line.count(separator) >= max(width - 1, 1) for line in later_lines):
                raise UnreadableFile(f"Row {number} has a quotation mark that is never closed.")
        yield row


def _separator(sample: str) -> str:
    widths: dict[str, Counter[int]] = {separator: Counter() for separator in f"{SEPARATORS} "}
    for separator, found in widths.items():
        with suppress(csv.Error):
            found.update(len(row) for row in islice(_rows(sample, separator), 200) if len(row) > 1)
    lines = sum(1 for line in sample.split("\n")[:200] if line.strip())
    most = max(widths[separator].total() for separator in SEPARATORS)
    if most < lines / 3:
        spaced = widths[" "].most_common(1)
        is_spaced = spaced and spaced[0][0] >= 3 and spaced[0][1] > 0.8 * lines
        return " " if is_spaced and re.search(r"\d", sample) else "\t"
    likely = [each for each in SEPARATORS if widths[each].total() >= 0.8 * most]
    return next((each for each in likely if max(widths[each], default=0) >= 3), likely[0])
