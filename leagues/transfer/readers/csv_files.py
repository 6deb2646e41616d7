"""Split text into rows and cells, whatever separates them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.limits import check_size
from leagues.transfer.readers.sheets import Sheet, from_rows

SEPARATORS = "\t;|,"  # a comma comes last, since names and decimals hold them too
SAMPLED_LINES = 200

_DECLARATION = re.compile(r'"?sep=(?P<separator>[^"\n])"?\n')  # for Excel, which hides the line


def read(text: str) -> Sheet:
    declaration = _DECLARATION.match(text)
    if declaration:
        separator = declaration["separator"]
        text = text[declaration.end() :]
    else:
        separator = _likeliest_separator(text[:50_000])
    check_size(text.count("\n"), cells=text.count(separator))
    try:
        return from_rows("", _checked_rows(text, separator))
    except csv.Error as error:
        raise UnreadableFile(
            "The file has a quotation mark that is never closed, or a huge cell."
        ) from error


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _checked_rows(text: str, separator: str) -> Iterator[list[str]]:
    """A stray quotation mark would quietly swallow the rows after it."""
    has_quotes = '"' in text
    width = 0
    for number, row in enumerate(_rows(text, separator), start=1):
        width = max(width, len(row))
        if has_quotes and "\n" in "".join(row) and _swallows_a_row(row, separator, width):
            raise UnreadableFile(f"Row {number} has a quotation mark that is never closed.")
        yield row


def _swallows_a_row(row: list[str], separator: str, width: int) -> bool:
    separators_in_a_row = max(width - 1, 1)
    for cell in row:
        _, *later_lines = cell.split("\n")
        for line in later_lines:
            if line.count(separator) >= separators_in_a_row:
                return True
    return False


def _likeliest_separator(sample: str) -> str:
    """The first that splits nearly as many rows as any does, into three cells if one can."""
    widths = {separator: _row_widths(sample, separator) for separator in SEPARATORS}
    most_rows_split = max(counts.total() for counts in widths.values())
    lines = sample.split("\n")[:SAMPLED_LINES]
    line_count = sum(bool(line.strip()) for line in lines)
    if most_rows_split < line_count / 3:
        return " " if _is_separated_by_spaces(sample, line_count) else "\t"
    likely = []
    for separator, counts in widths.items():
        if counts.total() >= 0.8 * most_rows_split:
            likely.append(separator)
    for separator in likely:
        if max(widths[separator], default=0) >= 3:
            return separator
    return likely[0]


def _row_widths(sample: str, separator: str) -> Counter[int]:
    """How many rows it splits into two cells, how many into three, and so on."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        for row in islice(_rows(sample, separator), SAMPLED_LINES):
            if len(row) > 1:
                widths[len(row)] += 1
    return widths


def _is_separated_by_spaces(sample: str, line_count: int) -> bool:
    """As "Ana Ben 11-7" is, unlike a list of full names."""
    widths = _row_widths(sample, " ")
    if not widths or not re.search(r"\d", sample):
        return False
    [(usual_width, row_count)] = widths.most_common(1)
    return usual_width >= 3 and row_count > 0.8 * line_count
