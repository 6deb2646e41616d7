"""Undo the ways in which people spread one fact over cells, or pack several into one."""

import re
from array import array
from itertools import combinations, pairwise, zip_longest

from leagues.transfer.readers import partners
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.sheets import Row
from ratings.systems.base import MAX_SIDES

_SCORE = r"\d{1,4} ?[-–:] ?\d{1,4}"
# What stands between two sides in one cell. What it captures says who won.
_BETWEEN_SIDES = (
    re.compile(r" (?:vs?\.?|versus|gegen|contre|contra|(beat|def\.|lost to)) ", re.IGNORECASE),
    re.compile(rf" ({_SCORE}) "),
    re.compile(r" [-–]() "),
)
_VERSUS = re.compile(r" (?:vs?\.?|versus) ", re.IGNORECASE)
_BEAT = re.compile(" ?> ?")
_TRAILING_SCORE = re.compile(rf"[ ,:] ?\(?({_SCORE}.*)")
_TRAILING_NUMBER = re.compile(r" ?(?:\(|: ?)(-?\d+(?:\.\d+)?)\)?$")
_LONGEST_CELL = 2000  # characters that are split


def reshape(table: Grid) -> None:
    _join_continued_rows(table)
    _spread_titles(table)
    _set_side_table_aside(table)
    text_columns = [
        column for column in table.columns if column.kind == "text" and not column.is_set_aside
    ]
    _unpack_sides(table, text_columns)
    _unpack_numbers(table)


def _join_continued_rows(table: Grid) -> None:
    """After "Ana &", the partner is in the row below, which holds nothing else."""
    if not any(cell.endswith(("&", "+")) for column in table.columns for cell in column.counts):
        return
    rows: list[Row] = []
    numbers = array("q")
    for number, row in zip(table.numbers, table.rows, strict=True):
        if rows and _continues(rows[-1], row):
            rows[-1] = tuple(" ".join(pair).strip() for pair in zip(rows[-1], row, strict=True))
        else:
            rows.append(row)
            numbers.append(number)
    table.numbers = numbers
    table.set_rows(table.titles, rows)


def _continues(above: Row, row: Row) -> bool:
    return all(upper.endswith(("&", "+")) for upper, cell in zip(above, row, strict=True) if cell)


def _spread_titles(table: Grid) -> None:
    """A merged title covers the untitled column beside it."""
    pairs = []
    used = [column for column in table.columns if not _holds_only_dashes(column)]
    for left, right in pairwise(used):
        if left.is_plain and not right.title and left.kind == right.kind:
            pairs.append((left, right))
    sides = [(left, right) for left, right in pairs if left.kind == "text" and left.markers]
    for left, right in sides:
        if len(sides) > 1 or left.shares_names_with(right):
            table.retitle(right, left.title)
    for left, right in pairs:
        if left.kind == "number" and left.concepts & {"set", "score", "points", "result", "game"}:
            table.retitle(left, f"{left.title} A")
            table.retitle(right, f"{left.title} B")


def _holds_only_dashes(column: Column) -> bool:
    return any(column.values) and not column.counts


def _set_side_table_aside(table: Grid) -> None:
    """Standings are often kept to the right of the log, past an empty column."""
    for gap in table.columns[3:]:
        beside = [column for column in table.columns[gap.index :] if column.counts]
        if (
            not gap.title
            and not gap.counts
            and _lists_the_players(beside, table.columns[: gap.index])
        ):
            for column in beside:
                column.is_set_aside = True
            return


def _lists_the_players(beside: list[Column], log: list[Column]) -> bool:
    """Once each, in its first column or just after their ranks."""
    if any(column.kind == "score" for column in beside):
        return False
    for column in beside[:2]:
        if column.kind == "text":
            is_a_list = bool(column.title) and column.is_all_different and not column.markers
            return is_a_list and sum(map(column.shares_names_with, log)) >= 2
        if column.kind != "number" or column.concepts - {"place", "match"}:
            break
    return False


def _unpack_sides(table: Grid, text_columns: list[Column]) -> None:
    """From "Ana vs Ben", or from a list of players beside a winner."""
    winners = [column for column in text_columns if "winner" in column.concepts]
    others = [column for column in text_columns if column not in winners]
    if sum(bool(column.markers) for column in others) >= 2:
        return
    for column in others:
        if "note" in column.concepts or column.counts.total() < 0.8 * len(table.rows):
            continue
        if column.mostly(_VERSUS.search, 0.8) and _has_a_third_side(column):
            _split_list(table, column, _VERSUS, "Player")
            return
        for between in _BETWEEN_SIDES:
            if _is_the_only_one_with(between, column, others):
                _split_two_sides(table, column, between)
                return
        if column.mostly(_BEAT.search, 0.8):
            _split_list(table, column, _BEAT, "Place")
            return
        if _lists_everyone(column, winners):
            title = "Place" if "place" in column.concepts else "Player"
            _split_list(table, column, partners.LISTED, title)
            return


def _has_a_third_side(column: Column) -> bool:
    return any(len(_VERSUS.findall(cell[:_LONGEST_CELL])) > 1 for cell in column.counts)


def _is_the_only_one_with(between: re.Pattern[str], column: Column, others: list[Column]) -> bool:
    """In two columns, "Ana - Ben" are partners. Beside two columns of names, it is a label."""
    rest = [other for other in others if other is not column]
    if any(one.shares_names_with(other) for one, other in combinations(rest, 2)):
        return False
    return column.mostly(between.search, 0.8) and not any(
        other.mostly(between.search) for other in rest
    )


def _lists_everyone(column: Column, winners: list[Column]) -> bool:
    if column.markers or not column.mostly(partners.LISTED.search, 0.8):
        return False
    holds_the_winner = any(winner.share_naming_one_of([column]) > 0.8 for winner in winners)
    return holds_the_winner or "place" in column.concepts


def _split_two_sides(table: Grid, column: Column, between: re.Pattern[str]) -> None:
    parts_by_row = []
    for cell in column.values:
        first, middle, rest = [*between.split(cell[:_LONGEST_CELL], maxsplit=1), "", ""][:3]
        second, score = _cut_off(_TRAILING_SCORE, rest)
        if score.count(")") > score.count("("):
            score = score.removesuffix(")")
        parts_by_row.append((first, second.rstrip(",:"), middle or "", score))
    titles = ("Player 1", "Player 2", "Result", "Score")
    _replace(
        table, column, list(zip(titles, map(list, zip(*parts_by_row, strict=True)), strict=True))
    )


def _split_list(table: Grid, column: Column, separator: re.Pattern[str], title: str) -> None:
    names_by_row = []
    for cell in column.values:
        names_by_row.append(separator.split(cell[:_LONGEST_CELL])[: MAX_SIDES - 1])
    new_columns = []
    for number, values in enumerate(zip_longest(*names_by_row, fillvalue=""), start=1):
        new_columns.append((f"{title} {number}", list(values)))
    _replace(table, column, new_columns)


def _unpack_numbers(table: Grid) -> None:
    """From "Ana (45)"."""
    texts = [
        column for column in table.columns if column.kind == "text" and not column.is_set_aside
    ]
    packed = [column for column in texts if column.mostly(_TRAILING_NUMBER.search, 0.8)]
    if len(packed) < 2:
        return
    for column in packed:
        parts = [_cut_off(_TRAILING_NUMBER, cell) for cell in column.values]
        names = [name for name, _ in parts]
        numbers = [number for _, number in parts]
        # With no title, they may be taken for scores.
        numbers_title = "Rating" if Column("", 0, numbers).looks_like_ratings else ""
        _replace(table, column, [(column.title, names), (numbers_title, numbers)])


def _cut_off(ending: re.Pattern[str], text: str) -> tuple[str, str]:
    found = ending.search(text[:_LONGEST_CELL])
    if not found:
        return text, ""
    return text[: found.start()], found[1]


def _replace(table: Grid, column: Column, new_columns: list[tuple[str, list[str]]]) -> None:
    table.add_columns([(title, values) for title, values in new_columns if any(values)])
    column.is_set_aside = True
