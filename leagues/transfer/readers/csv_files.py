"""Split text into rows and cells, whatever separates them."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from leagues.core.names import WORD_BULLETS
from leagues.transfer.readers import written_lines, written_scores
from leagues.transfer.readers.errors import WHICH_SEPARATOR, Question, UnreadableFile
from leagues.transfer.readers.limits import check_size
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.sheets import Sheet, from_rows

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
SAMPLED_CHARACTERS = 10_000

# As a word processor's list is pasted. A dash before a tab could be an empty cell.
_BULLET_AND_TAB = re.compile(rf"^[{WORD_BULLETS}]\t", re.MULTILINE)
_LINE = re.compile(r".*\n|.+")


def read(parsed: ParseResult, text: str) -> Sheet:
    row_count = text.count("\n")
    check_size(row_count)  # before every line is rewritten
    text = _BULLET_AND_TAB.sub("", text)
    if parsed.choices.separator != "space":
        text = written_scores.with_usual_scores(text, _sampled_lines(text))
    separator = SEPARATORS.get(parsed.choices.separator) or _detected_separator(text)
    parsed.separator = separator
    check_size(row_count, cells=text.count(separator))
    text = _with_dittos_quoted(text, separator)
    if separator == ",":
        text = written_scores.without_commas_between_sets(text)
    try:
        sheet = from_rows("", _rows(text, separator))
    except csv.Error as error:
        raise UnreadableFile(
            "The file has a huge cell, or a quotation mark that is never closed. "
            "Close the mark or delete it."
        ) from error
    if sheet.rows and sheet.numbers[-1] <= text.rstrip().count("\n"):  # more lines than rows
        _check_quotes(text, separator)
    return sheet


def _sampled_lines(text: str) -> list[str]:
    lines = text[:SAMPLED_CHARACTERS].replace("\0", "").split("\n")
    if len(text) > SAMPLED_CHARACTERS and len(lines) > 1:
        lines.pop()  # it was cut short
    return lines


def _detected_separator(text: str) -> str:
    import clevercsv  # slow to load, and most commands never need it

    lines = _sampled_lines(text)
    if written_lines.are_results(lines):
        return "\t"  # of which they have none
    # A title has spaces and commas too, and a list of full names has no cells.
    possible = [separator for separator in ",;\t|" if _most_hold(re.escape(separator), lines)]
    if not possible and _most_hold(r"\d", lines):
        possible = [" "]
    dialect = clevercsv.Detector().detect("\n".join(lines), delimiters=possible)
    if dialect is None:
        raise Question(WHICH_SEPARATOR, "separator")
    return dialect.delimiter or "\t"


def _most_hold(pattern: str, lines: list[str]) -> bool:
    holding = [bool(re.search(pattern, line)) for line in lines if line.strip()]
    return sum(holding) > len(holding) / 3


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = (line.group() for line in _LINE.finditer(text))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _with_dittos_quoted(text: str, separator: str) -> str:
    """A quotation mark typed alone in a cell means "as above", but to CSV it opens a long cell.

    A cell that does begin with a separator or a line break looks the same. It is told apart by
    the rows, which would come out less even if it were cut up.
    """
    edges = re.escape(separator + "\r\n")
    lone_mark = rf'"(?<![^{edges} ]") {{0,40}}(?![^{edges}])'
    if not re.search(lone_mark, text):
        return text
    quoted_cell = r'"[^"]*+(?:""[^"]*+)*+"'
    cells = re.compile(rf"(?<![^{edges}]) {{0,40}}(?:(?P<ditto>{lone_mark})|{quoted_cell})")
    quoted = cells.sub(_quoted_if_a_ditto, text)
    if quoted == text or _count_widths(text, separator) < _count_widths(quoted, separator):
        return text
    return quoted


def _quoted_if_a_ditto(cell: re.Match[str]) -> str:
    if cell["ditto"]:
        return cell.group().replace('"', '""""')
    return cell.group()


def _count_widths(text: str, separator: str) -> float:
    """How many different lengths of row there are. Infinite if the text is not strictly CSV."""
    try:
        return len({len(row) for row in _rows(text, separator, strict=True) if row})
    except csv.Error:
        return math.inf


def _check_quotes(text: str, separator: str) -> None:
    """A stray quotation mark would quietly swallow the rows after it.

    Programs that write a cell over two lines quote it properly, so such a file is read strictly.
    """
    is_malformed = _count_widths(text, separator) == math.inf
    counts = Counter(line.count(separator) for line in text[:SAMPLED_CHARACTERS].splitlines())
    usual_count = max(counts.keys() - {0}, key=counts.__getitem__, default=0)
    fewest = max(2, usual_count - 1)  # separators in a row, whose last cell is often left off
    lines = (line.group() for line in _LINE.finditer(text))
    for number, row in enumerate(_rows(text, separator), start=1):
        first = next(lines)
        later = list(islice(lines, "".join(row).count("\n")))
        holds_rows = any(_are_alike(first, line, separator, fewest) for line in later)
        if holds_rows or (later and is_malformed):
            raise UnreadableFile(
                f"Row {number} has a quotation mark that is never closed. "
                "Close the mark or delete it."
            )


def _are_alike(line: str, other: str, separator: str, fewest: int) -> bool:
    """Whether both are rows, with their numbers and their spaces in the same places."""
    if min(line.count(separator), other.count(separator)) < fewest:
        return False
    pairs = zip(line.split(separator), other.split(separator), strict=False)
    for pair in islice(pairs, fewest):
        shapes = {_shape(cell) for cell in pair if cell.strip() not in ("", '"')}
        if len(shapes) > 1:
            return False
    return True


def _shape(cell: str) -> tuple[bool, bool]:
    """Whether it starts with a space, and whether it has a digit."""
    return cell.startswith(" "), any(map(str.isdigit, cell))
