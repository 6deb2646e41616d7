"""Cut tables that stand side by side, under the same titles, into a sheet for each."""

from itertools import groupby

from leagues.transfer.readers.columns import kind_of
from leagues.transfer.readers.headers import Header
from leagues.transfer.readers.sheets import Row, Sheet

SEARCHED = 10  # rows, for the titles
FEWEST_COLUMNS = 3


def side_by_side(sheet: Sheet) -> list[Sheet]:
    """The sheet itself, if it has one table."""
    for row in sheet.rows[:SEARCHED]:
        spans = _spans_of_titles(row)
        if len(spans) > 1 and _holds_whole_matches(sheet, row, spans[0]):
            return [_block(sheet, span) for span in spans]
    return [sheet]


def _spans_of_titles(row: Row) -> list[slice]:
    """Its runs of filled cells, if they are all the same words."""
    spans = []
    for is_filled, run in groupby(range(len(row)), key=lambda index: bool(row[index])):
        indexes = list(run)
        if is_filled:
            spans.append(slice(indexes[0], indexes[-1] + 1))
    titles = row[spans[0]]
    are_words = len(titles) >= FEWEST_COLUMNS and all(kind_of(title) == "text" for title in titles)
    if are_words and all(row[span] == titles for span in spans):
        return spans
    return []


def _holds_whole_matches(sheet: Sheet, titles: Row, span: slice) -> bool:
    """Unlike "Player 1, Player 2, Score" for each side of one match, with one number in Score."""
    markers = {Header(title).marker for title in titles[span]}
    for row in sheet.rows[: 2 * SEARCHED]:
        kinds = [kind_of(cell) for cell in row[span] if cell]
        if kinds.count("number") == 1 and "score" not in kinds:
            return False
    return markers >= {"1", "2"}


def _block(sheet: Sheet, span: slice) -> Sheet:
    numbers = []
    rows = []
    for number, row in sheet.numbered_rows():
        if any(row[span]):
            numbers.append(number)
            rows.append(row[span])
    return Sheet(f"{sheet.name} columns {span.start + 1} to {span.stop}".strip(), numbers, rows)
