"""Find the row of column titles near the top of a sheet, if there is one."""

from collections import Counter
from itertools import chain, pairwise
from typing import NamedTuple

from leagues.transfer.readers import cells, written_lines
from leagues.transfer.readers.columns import kind_of
from leagues.transfer.readers.headers import Header
from leagues.transfer.readers.sheets import Row

SEARCHED = 30  # rows


class TableTop(NamedTuple):
    body_start: int  # the index of the first row of the body
    titles: Row  # each is empty if the table has no row of titles
    has_subtitles: bool = False  # in the body's first row


def find(rows: list[Row], width: int) -> TableTop:
    """`width` is how many cells a row of the table usually fills."""
    index = _best_known_row(rows, width)
    if index is not None:
        above = rows[index - 1] if index else ()
        has_subtitles = _has_subtitles(rows[index], rows[index + 1 :])
        return TableTop(index + 1, _with_groups(rows[index], above), has_subtitles)
    start = _first_wide_row(rows, width)
    for index in range(start, min(start + 2, len(rows))):
        if width > 1 and _stands_apart(rows[index], rows[index + 1 :]):
            return TableTop(index + 1, rows[index])
        if filled_count(rows[index]) >= width:  # the data has begun, and not just a heading
            break
    return TableTop(start, ("",) * len(rows[0]))


def filled_count(row: Row) -> int:
    return len(row) - row.count("")


def _best_known_row(rows: list[Row], width: int) -> int | None:
    """The index of the row, above the data, that has the most titles that we know."""
    best_index = None
    most_known = 0
    for index, row in enumerate(rows[:SEARCHED]):
        filled = filled_count(row)
        is_a_caption = width > 3 and not any(row[2:])  # which a comma has cut in two
        if filled < min(2, width) or filled < width / 2 or is_a_caption:
            continue
        if _holds_data(row) or _is_a_written_result(row) or _recurs(row, rows[index + 1 :]):
            if filled >= width:
                break  # the data has begun
            continue
        known = _known_title_count(row)
        if known > most_known and known >= min(2, filled / 2):
            best_index = index
            most_known = known
    return best_index


def _known_title_count(row: Row) -> int:
    return sum(kind_of(cell) == "text" and Header(cell).is_known for cell in row)


def _is_a_written_result(row: Row) -> bool:
    return filled_count(row) == 1 and written_lines.names_sides("".join(row))


def _holds_data(row: Row) -> bool:
    numbers = []
    for cell in row:
        kind = kind_of(cell)
        if kind in ("date", "time", "score"):
            return True
        if kind == "number":
            numbers.append(cells.number(cell) or 0)
    if not numbers:
        return False
    # Titles that are numbers count up, as those of sets do.
    return len(numbers) < 3 or any(right != left + 1 for left, right in pairwise(numbers))


def _recurs(row: Row, below: list[Row]) -> bool:
    """Whether a cell comes again in its column, as a player called White would."""
    for other_row in below:
        if other_row == row:
            continue  # titles may be repeated further down
        for cell, other_cell in zip(row, other_row, strict=True):
            if cell == other_cell and kind_of(cell) == "text" and cell:
                return True
    return False


def _first_wide_row(rows: list[Row], width: int) -> int:
    fewest_cells = max(0.6 * width, min(2, width))
    for index, row in enumerate(rows):
        if filled_count(row) >= fewest_cells:
            return index
    return 0


def _stands_apart(row: Row, below: list[Row]) -> bool:
    """Whether it is a row of titles that we do not know, or of players' names."""
    if _holds_data(row):
        return False
    if any(_holds_data(other) for other in below[:3]):
        return True
    # In a table that is all text, titles are the cells that never come again.
    appearances = Counter(cell for cell in chain(*below) if cell)
    cells_repeat = appearances.total() > 3 * len(appearances)
    return cells_repeat and not _recurs(row, below)


def _has_subtitles(titles: Row, below: list[Row]) -> bool:
    """Merged titles may have a row of words under them, where the other rows have numbers."""
    if len(below) < 3:
        return False
    subtitles, *body = below
    fills_a_gap = any(cell and not title for title, cell in zip(titles, subtitles, strict=True))
    if not fills_a_gap:
        return False
    words_over_numbers = 0
    for cell, under in zip(subtitles, body[0], strict=True):
        if cell and cells.is_number(under):
            words_over_numbers += 1
    return words_over_numbers > 1 and not _holds_data(subtitles) and not _recurs(subtitles, body)


def _with_groups(titles: Row, above: Row) -> Row:
    """Titles that repeat take their meaning from a row of merged cells above them."""
    given = [title for title in titles if title]
    if len(set(given)) == len(given) or filled_count(above) < 2:
        return titles
    full_titles = []
    for group, title, own_group in zip(cells.filled_on(above), titles, above, strict=True):
        if given.count(title) == 1:
            full_titles.append(title)
        elif title or own_group:
            full_titles.append(f"{group} {title}".strip())
        else:
            full_titles.append("")
    return tuple(full_titles)
