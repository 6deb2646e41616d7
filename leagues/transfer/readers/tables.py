"""Read a table: choose the sheet, settle the columns, and pass the rows to their layout."""

from leagues.transfer.readers import roster_rows, row_per_player, sheet_choice
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.mapping.claims import ColumnRoles
from leagues.transfer.readers.mapping.guess import guess
from leagues.transfer.readers.parse_result import ColumnView, ParseResult
from leagues.transfer.readers.roles import IGNORE, Layout, layout_of
from leagues.transfer.readers.row_per_match import rows as row_per_match
from leagues.transfer.readers.sheets import Sheet

# Our own export's header, and the role of each column.
EXPORT_COLUMNS = {
    "match": "match",
    "date": "date",
    "time": "time",
    "game": "game",
    "side": "team",
    "player": "player",
    "place": "place",
    "score": "score",
    "sets": "set",
    "weight": "weight",
    "at_home": IGNORE,
    "lowest_wins": IGNORE,
    "note": "note",
}
EXPORT_ONLY_ROLES = ("at_home", "lowest_wins")  # which cannot be chosen for other files


def read(parsed: ParseResult, sheets: list[Sheet]) -> None:
    table = sheet_choice.chosen_table(parsed, sheets)
    if not table.rows:
        raise UnreadableFile("The file has no rows of results.")
    titles = [column.title for column in table.columns]
    parsed.exact = titles == list(EXPORT_COLUMNS)
    layout = _layout(table, _settle_roles(parsed, table))
    if parsed.exact:
        for role in EXPORT_ONLY_ROLES:
            layout[role] = [titles.index(role)]
    for row in table.unsplit:
        parsed.bad_rows["Its cells are separated differently from the other rows’."].append(
            row.number
        )
    _read_rows(parsed, table, layout)
    if table.asides:
        parsed.left_out["titles, headings and totals"] += table.asides


def _settle_roles(parsed: ParseResult, table: Grid) -> list[str]:
    claims = ColumnRoles(table)
    try:
        if parsed.choices.columns:
            claims.roles = list(parsed.choices.columns)
        elif parsed.exact:
            claims.roles = list(EXPORT_COLUMNS.values())
        else:
            guess(claims)
    finally:  # a question about the columns needs them on show
        parsed.columns = _column_views(table, claims.roles)
    return claims.roles


def _column_views(table: Grid, roles: list[str]) -> list[ColumnView]:
    role_by_index = dict(enumerate(roles))  # a choice of columns may stop short
    views = []
    for column in table.columns:
        examples = list(column.counts)[:3]
        views.append(ColumnView(column.label, examples, role_by_index.get(column.index, IGNORE)))
    return views


def _layout(table: Grid, roles: list[str]) -> Layout:
    def reading_order(index: int) -> tuple[bool, list[str]]:
        """A given name before a surname, and Set 1 before Set 2, wherever they stand."""
        column = table.columns[index]
        after_any_marker = ["~"]
        return "given" not in column.concepts, column.markers or after_any_marker

    layout = layout_of(roles, len(table.columns))
    for role, columns in layout.items():
        if role != "finisher":  # whose order is the finishing order
            columns.sort(key=reading_order)
    return layout


def _read_rows(parsed: ParseResult, table: Grid, layout: Layout) -> None:
    if not layout["player"]:
        row_per_match.read(parsed, table, layout)
    elif layout["place"] or layout["score"] or layout["result"]:
        row_per_player.read(parsed, table, layout)
    else:
        roster_rows.read(parsed, table, layout)
