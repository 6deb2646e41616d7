"""Split cells that hold several facts, such as "Ana v Ben 11-7", into new columns."""

import re
from itertools import combinations, takewhile, zip_longest

from leagues.transfer.readers import cells, line_parts, partners, written_lines, written_names
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.line_parts import BEAT, JOINED, MIDDLE_SCORE, SCORE, VERSUS
from ratings.systems.base import MAX_SIDES

# What stands between two sides in one cell. What it captures says who won.
_BETWEEN_SIDES = (
    re.compile(rf" (?:{VERSUS}|({BEAT})) ", re.IGNORECASE),
    MIDDLE_SCORE,
    re.compile(r" [-–]() "),
)
_VERSUS = re.compile(r" (?:vs?\.?|versus) ", re.IGNORECASE)
_BEAT = re.compile(" ?> ?")
_TRAILING_SCORE = re.compile(rf"[ ,:] ?\(?({SCORE}.*)")
_TRAILING_NUMBER = re.compile(r" ?(?:\(|: ?)(-?\d+(?:\.\d+)?)\)?$")


def unpack(table: Grid) -> None:
    _rejoin_sets(table)
    for column in _texts(table):
        if column.mostly(line_parts.has_two_parts, 0.8):
            _unpack_written_lines(table, column)
    _unpack_sides(table)
    _unpack_numbers(table)


def _texts(table: Grid) -> list[Column]:
    return [column for column in table.columns if column.kind == "text" and not column.is_set_aside]


def _rejoin_sets(table: Grid) -> None:
    """Commas have cut "4-6,6-3,6-2" into more cells than there are titles for."""
    for column in table.columns.copy():
        later = list(takewhile(_holds_untitled_scores, table.columns[column.index + 1 :]))
        if not later or column.is_set_aside:
            continue
        # One score after another could be that at half time.
        is_a_first_set = bool(column.title) and column.kind == "score" and len(later) > 1
        is_written = column.mostly(JOINED.search, 0.8)
        if is_a_first_set or (is_written and column.mostly(_TRAILING_SCORE.search, 0.8)):
            parts = zip(column.values, *(each.values for each in later), strict=True)
            table.replace_column(column, [(column.title, [" ".join(row).strip() for row in parts])])
            for each in later:
                each.is_set_aside = True


def _holds_untitled_scores(column: Column) -> bool:
    return not column.title and column.kind == "score"


def _unpack_written_lines(table: Grid, column: Column) -> None:
    """Take off the date, time or number that each has."""
    if "note" in column.concepts:
        return
    has_own_dates = any(other.kind == "date" for other in table.columns)
    dates, times, lines = line_parts.take_apart(list(column.values), has_own_dates)
    if lines != list(column.values):
        table.replace_column(column, [("Date", dates), ("Time", times), (column.title, lines)])


def _unpack_sides(table: Grid) -> None:
    winners = [column for column in _texts(table) if "winner" in column.concepts]
    others = [column for column in _texts(table) if column not in winners]
    if sum(bool(column.markers) for column in others) >= 2:
        return
    for column in others:
        is_well_filled = column.counts.total() >= 0.8 * len(table.rows)
        if is_well_filled and "note" not in column.concepts:
            _unpack_column(table, column, others, winners)
            if column.is_set_aside:
                return


def _unpack_column(
    table: Grid, column: Column, others: list[Column], winners: list[Column]
) -> None:
    """From "Ana vs Ben", from "Ana > Ben > Cat", or from a list of players."""
    if column.mostly(_VERSUS.search, 0.8) and _has_a_third_side(column):
        _split_list(table, column, _VERSUS, "Player")
        return
    for between in _BETWEEN_SIDES:
        if _is_the_only_one_with(between, column, others):
            _split_two_sides(table, column, between)
            return
    if column.mostly(_BEAT.search, 0.8):
        _split_list(table, column, _BEAT, "Place")
    elif _lists_everyone(column, winners):
        title = "Place" if "place" in column.concepts else "Player"
        _split_list(table, column, partners.LISTED, title)


def _has_a_third_side(column: Column) -> bool:
    return any(len(_VERSUS.findall(cell)) > 1 for cell in column.counts)


def _is_the_only_one_with(between: re.Pattern[str], column: Column, others: list[Column]) -> bool:
    """In two columns, "Ana - Ben" are partners. Beside two columns of names, it is a label."""
    if not column.mostly(between.search, 0.8):
        return False
    rest = [other for other in others if other is not column]
    if any(other.mostly(between.search) for other in rest):
        return False
    return not any(one.shares_names_with(other) for one, other in combinations(rest, 2))


def _lists_everyone(column: Column, winners: list[Column]) -> bool:
    if column.markers or not column.mostly(partners.LISTED.search, 0.8):
        return False
    holds_the_winner = any(winner.share_naming_one_of([column]) > 0.8 for winner in winners)
    return holds_the_winner or "place" in column.concepts


def _split_two_sides(table: Grid, column: Column, between: re.Pattern[str]) -> None:
    parts_by_row = []
    for cell in column.values:
        parts = between.split(cell, maxsplit=1)
        if len(parts) == 1:  # nothing stands between two sides
            parts += ["", ""]
        first, verdict, rest = parts
        second, score = _cut_off(_TRAILING_SCORE, rest)
        if score.count(")") > score.count("("):
            score = score.removesuffix(")")
        if between is MIDDLE_SCORE and score and not cells.score(score):
            second, score = rest, ""  # perhaps a second result, which is then refused as a name
        parts_by_row.append((first, second.rstrip(" ,:-–"), verdict or "", score))
    names = {name for parts in parts_by_row for name in parts[:2]}
    doubtful = written_names.with_more_than_a_name(names)
    for number, (first, second, _, _) in zip(table.numbers, parts_by_row, strict=True):
        for name in first, second:
            if name in doubtful:
                table.doubtful_names.setdefault(name, number)
    _keep_results_out_of_headings(table, names)
    titles = ("Player 1", "Player 2", "Result", "Score")
    new_columns = []
    for position, title in enumerate(titles):
        new_columns.append((title, [parts[position] for parts in parts_by_row]))
    table.replace_column(column, new_columns)


def _keep_results_out_of_headings(table: Grid, names: set[str]) -> None:
    headings = []
    for row in table.lone:
        text = " ".join(row.cells)
        if written_names.names_two_of(text, names) and not written_lines.says_when(text):
            table.unlike.append(row)
        else:
            headings.append(row)
    table.lone = headings


def _split_list(table: Grid, column: Column, separator: re.Pattern[str], title: str) -> None:
    most_names = MAX_SIDES + 1  # so that a list that is too long is refused, and not cut short
    names_by_row = []
    for cell in column.values:
        names_by_row.append(separator.split(cell, maxsplit=most_names)[:most_names])
    new_columns = []
    for number, values in enumerate(zip_longest(*names_by_row, fillvalue=""), start=1):
        new_columns.append((f"{title} {number}", list(values)))
    table.replace_column(column, new_columns)


def _unpack_numbers(table: Grid) -> None:
    """From "Ana (45)"."""
    packed = [column for column in _texts(table) if column.mostly(_TRAILING_NUMBER.search, 0.8)]
    if len(packed) < 2:
        return
    for column in packed:
        parts = [_cut_off(_TRAILING_NUMBER, cell) for cell in column.values]
        names = [name for name, _ in parts]
        numbers = [number for _, number in parts]
        # With no title, they may be taken for scores.
        numbers_title = "Rating" if Column("", 0, numbers).looks_like_ratings else ""
        table.replace_column(column, [(column.title, names), (numbers_title, numbers)])


def _cut_off(ending: re.Pattern[str], text: str) -> tuple[str, str]:
    """The text before the ending, and what the ending captures."""
    tail = ending.search(text)
    if not tail:
        return text, ""
    return text[: tail.start()], tail[1]
