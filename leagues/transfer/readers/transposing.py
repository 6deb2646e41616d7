"""Turn a sheet that has a column for each match, so that it has a row for each."""

import re

from leagues.transfer.readers.cells import is_blank, is_non_starter
from leagues.transfer.readers.columns import kind_of
from leagues.transfer.readers.headers import Header
from leagues.transfer.readers.limits import MAX_COLUMNS
from leagues.transfer.readers.sheets import Row, Sheet

SEARCHED = 5  # rows

# Not "Round 1" or "Hole 1", which may be parts of one match.
_NUMBERED_MATCH = re.compile(
    r"(?i)(game|match|race|cup|event|session|quiz|week|night|spiel|partie|partida) ?#?\d+"
)


def transposed(sheet: Sheet) -> Sheet | None:
    """If players run down the side, and each column is a match under a date or "Game 1"."""
    for top, row in enumerate(sheet.rows[:SEARCHED]):
        headings = [cell for cell in row if cell]
        matches = list(filter(_names_a_match, headings))
        if len(matches) < max(3, 0.6 * len(headings)):
            continue
        if any("rating" in Header(cell).concepts for cell in headings):  # a roster
            return None
        rows = sheet.rows[top:]
        if not 2 < len(rows) <= MAX_COLUMNS or not _has_one_name_a_row(rows[1:]):
            return None
        return _transpose(sheet.name, rows, is_dated=kind_of(matches[0]) == "date")
    return None


def _names_a_match(heading: str) -> bool:
    return kind_of(heading) == "date" or bool(_NUMBERED_MATCH.fullmatch(heading))


def _transpose(name: str, rows: list[Row], is_dated: bool) -> Sheet:
    """Only the column of names and those of matches are kept, under their own numbers."""
    columns = dict(enumerate(zip(*rows, strict=True), start=1))
    names = max(columns.values(), key=_text_count)
    kept = {0: ("Date" if is_dated else "Match", *names[1:])}
    for number, column in columns.items():
        heading = column[0]
        may_be_a_match = len(kept) > 1 and heading and not Header(heading).concepts  # as "Final"
        if _names_a_match(heading) or may_be_a_match:
            kept[number] = column
    return Sheet(name, list(kept), list(kept.values()))


def _has_one_name_a_row(rows: list[Row]) -> bool:
    names = max(zip(*rows, strict=True), key=_text_count)
    return len(set(names)) == len(names) and sum(map(_text_count, rows)) < 1.5 * len(rows)


def _text_count(cells: Row) -> int:
    return sum(
        kind_of(cell) == "text" and not is_blank(cell) and not is_non_starter(cell)
        for cell in cells
    )
