"""Readings in which each row is a player, with a column for each opponent or each round."""

from collections.abc import Iterator

from leagues.core.names import name_key
from leagues.transfer.readers import cells
from leagues.transfer.readers.columns import Column, by_position
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.readings.name_columns import could_be_names
from leagues.transfer.readers.readings.reading import (
    Names,
    Reading,
    Weight,
    all_as,
    of_kind,
    without,
)
from leagues.transfer.readers.wallchart import pairing_in

FEWEST_PLAYERS = 3
SEARCHED = 4  # columns, for the names
DIAGONAL_MARKS = set("x×*-\\/#■.")


def readings(table: Grid) -> Iterator[Reading]:
    for names in sorted(table.columns[:SEARCHED], key=_holds_labels):
        if not could_be_names(names) or not names.is_all_different:
            continue
        opponents = _titled_with_names(table, names) or _with_empty_diagonal(table, names)
        results = all_as("round", _rounds(table, names)) or all_as("opponent", opponents)
        if results:
            yield Reading({names: "player"} | results, Names.TITLED, Weight.STATED)
            return


def _holds_labels(column: Column) -> bool:
    """Such as the letters of a box, which may stand beside the names and across the top."""
    return all(len(cell) <= 2 for cell in column.counts)


def _rounds(table: Grid, names: Column) -> list[Column]:
    texts = of_kind("text", without([names], table.columns))
    rounds = [column for column in texts if column.mostly(pairing_in, 0.6)]
    return rounds if len(rounds) > 1 else []


def _titled_with_names(table: Grid, names: Column) -> list[Column]:
    """The first player of a triangle has a name and nothing else, which is no row of the table."""
    players = set(map(name_key, names.values))
    for row in table.lone:
        players.update(map(name_key, row.cells))
    with_titles = [column for column in table.columns if column.title]
    opponents = [column for column in with_titles if name_key(column.title) in players]
    if len(opponents) < max(2, len(table.rows)):
        return []
    opponents = _with_rowless_players(table, names, opponents)
    return opponents if len(opponents) >= FEWEST_PLAYERS else []


def _with_rowless_players(table: Grid, names: Column, opponents: list[Column]) -> list[Column]:
    """The last player of a triangle may have a column beside the others', and no row at all."""
    for column in without([names, *opponents], table.columns):
        is_beside = column.index in (opponents[0].index - 1, opponents[-1].index + 1)
        if is_beside and column.title and not column.is_known and _holds_results(column, opponents):
            opponents = sorted([*opponents, column], key=by_position)
    return opponents


def _holds_results(column: Column, opponents: list[Column]) -> bool:
    """A triangle's missing player has no results below the diagonal to be compared with."""
    filled = sum(opponent.counts.total() for opponent in opponents)
    is_a_triangle = filled <= len(opponents) * (len(opponents) + 1) / 2
    return column.kind in ("score", "time") or (is_a_triangle and column.kind == "number")


def _with_empty_diagonal(table: Grid, names: Column) -> list[Column]:
    """Titles may be numbers or initials, in the same order as the rows."""
    size = len(table.rows)
    for start in range(names.index + 1, len(table.columns) - size + 1):
        square = table.columns[start : start + size]
        diagonal = [column.values[index] for index, column in enumerate(square)]
        filled = sum(column.counts.total() for column in square)
        is_well_filled = size >= FEWEST_PLAYERS and filled >= size * (size - 1) / 3
        if is_well_filled and all(map(_is_no_result, diagonal)) and _follow_the_rows(square, names):
            return square
    return []


def _follow_the_rows(square: list[Column], names: Column) -> bool:
    """No title is the name of another row."""
    keys = [name_key(name) for name in names.values]
    for column, own_key in zip(square, keys, strict=True):
        if column.title and name_key(column.title) != own_key and name_key(column.title) in keys:
            return False
    return True


def _is_no_result(cell: str) -> bool:
    return cells.is_blank(cell) or DIAGONAL_MARKS.issuperset(cells.plain(cell))
