"""Pass a table's rows to the reader that its columns' roles call for."""

from collections.abc import Sequence

from leagues.transfer.readers import crosstable, roster_rows, row_per_player, wallchart
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.roles import Layout, layout_of
from leagues.transfer.readers.row_per_match import rows as row_per_match

EXPORT_ONLY_ROLES = ("at_home", "lowest_wins", "overrules_scores")  # which cannot be chosen


def read_rows(parsed: ParseResult, table: Grid, roles: Sequence[str]) -> None:
    layout = _layout(table, roles)
    if parsed.exact:
        for role in EXPORT_ONLY_ROLES:
            if role in table.titles:
                layout[role] = [table.titles.index(role)]
    if not layout["player"]:
        row_per_match.read(parsed, table, layout)
    elif layout["opponent"]:
        crosstable.read(parsed, table, layout)
    elif layout["round"]:
        wallchart.read(parsed, table, layout)
    elif any(layout[role] for role in ("place", "score", "result", "winner", "setpoints1")):
        row_per_player.read(parsed, table, layout)
    else:
        roster_rows.read(parsed, table, layout)


def _layout(table: Grid, roles: Sequence[str]) -> Layout:
    def reading_order(index: int) -> tuple[bool, list[str]]:
        """A given name before a surname, and Set 1 before Set 2, wherever they stand."""
        column = table.columns[index]
        after_any_number = ["~"]
        return "given" not in column.concepts, column.numbers or after_any_number

    layout = layout_of(roles, len(table.columns))
    for role, columns in layout.items():
        if role == "player" or role.startswith("set"):
            columns.sort(key=reading_order)
    return layout
