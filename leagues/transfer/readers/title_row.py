"""Find the row of column titles near the top of a sheet, if there is one."""

from typing import NamedTuple

from leagues.transfer.readers import cells
from leagues.transfer.readers.columns import Header, kind_of

SEARCHED = 30  # rows

Row = list[str]


class TableTop(NamedTuple):
    body_start: int  # the index of the first row of the body
    titles: list[str]  # each is empty if the table has no row of titles


def find(rows: list[Row], width: int) -> TableTop:
    """`width` is how many cells a row of the table usually fills."""
    index = _best_known_row(rows, width)
    if index is not None:
        above = rows[index - 1] if index else []
        return TableTop(index + 1, _with_groups(rows[index], above))
    start = _first_wide_row(rows, width)
    next_rows = rows[start + 1 : start + 4]
    data_follows = any(not _is_all_text(row) for row in next_rows)
    if width > 1 and _is_all_text(rows[start]) and data_follows:  # titles that we do not know
        return TableTop(start + 1, rows[start])
    return TableTop(start, [""] * len(rows[0]))


def filled_count(row: Row) -> int:
    return len(row) - row.count("")


def _best_known_row(rows: list[Row], width: int) -> int | None:
    """The index of the row, above the data, that has the most titles that we know."""
    best_index = None
    most_known = 0
    for index, row in enumerate(rows[:SEARCHED]):
        filled = filled_count(row)
        if filled < min(2, width) or filled < width / 2:
            continue
        if _holds_data(row) or _recurs(row, rows[index + 1 :]):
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


def _holds_data(row: Row) -> bool:
    numbers = []
    for cell in row:
        kind = kind_of(cell)
        if kind in ("date", "score"):
            return True
        if kind == "number":
            numbers.append(cell)
    if not numbers:
        return False
    # Titles that are numbers count up, as those of sets do.
    counting_up = [str(number) for number in range(1, len(numbers) + 1)]
    return len(numbers) < 3 or numbers != counting_up


def _recurs(row: Row, below: list[Row]) -> bool:
    """Whether a cell comes again in its column, as a player called White would."""
    for other_row in below:
        if other_row == row:
            continue  # titles may be repeated further down
        for cell, other_cell in zip(row, other_row, strict=True):
            if cell and cell == other_cell:
                return True
    return False


def _first_wide_row(rows: list[Row], width: int) -> int:
    fewest_cells = max(0.6 * width, min(2, width))
    for index, row in enumerate(rows):
        if filled_count(row) >= fewest_cells:
            return index
    return 0


def _is_all_text(row: Row) -> bool:
    return all(kind_of(cell) == "text" for cell in row if cell)


def _with_groups(titles: Row, above: Row) -> list[str]:
    """Titles that repeat take their meaning from a row of merged cells above them."""
    given = [title for title in titles if title]
    if len(set(given)) == len(given) or filled_count(above) < 2:
        return titles
    full_titles = []
    for group, title in zip(cells.filled_on(above), titles, strict=True):
        if given.count(title) == 1:
            full_titles.append(title)
        else:
            full_titles.append(f"{group} {title}".strip())
    return full_titles
