"""Read a table: choose the sheet, settle the columns, and pass the rows to their layout."""

import re

from leagues.core.dates import is_plausible_year
from leagues.core.names import name_key
from leagues.transfer.readers import cells, grid, row_per_match, row_per_player
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.mapping.claims import ColumnRoles
from leagues.transfer.readers.mapping.guess import guess
from leagues.transfer.readers.reading import ColumnView, ParseResult, Question
from leagues.transfer.readers.reshaping import reshape
from leagues.transfer.readers.roles import IGNORE, Layout, layout_of
from leagues.transfer.readers.sheets import Sheet
from ratings.systems.base import INITIAL

# Our own export's header, and the role of each column.
EXPORT = {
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


def read(reading: ParseResult, sheets: list[Sheet]) -> None:
    table = _chosen(reading, sheets)
    if not table.rows:
        raise UnreadableFile("The file has no rows of results.")
    titles = [column.title for column in table.columns]
    reading.exact = titles == list(EXPORT)
    claims = ColumnRoles(table)
    try:
        if reading.choices.columns or reading.exact:
            claims.roles = list(reading.choices.columns or EXPORT.values())
        else:
            guess(claims)
    finally:  # a question about the columns needs them on show
        roles = claims.roles + [IGNORE] * len(titles)
        reading.columns = [
            ColumnView(c.label, list(c.counts)[:3], roles[c.index]) for c in table.columns
        ]
    layout = layout_of(claims.roles, len(titles))
    for columns in layout.values():  # Set 1 before Set 2, wherever they stand
        columns.sort(
            key=lambda at: (
                "given" not in table.columns[at].concepts,
                table.columns[at].markers or ["~"],
            )
        )
    layout["finisher"].sort()
    if reading.exact:
        layout |= {name: [titles.index(name)] for name in ("at_home", "lowest_wins")}
    if table.unsplit:
        reading.bad["Its cells are separated differently from the other rows’."] += table.unsplit
    if not layout["player"]:
        row_per_match.read(reading, table, layout)
    elif layout["place"] or layout["score"] or layout["result"]:
        row_per_player.read(reading, table, layout)
    else:
        _read_roster(reading, table, layout)
    if table.asides:
        reading.left_out["titles, headings and totals"] += table.asides


def _chosen(reading: ParseResult, sheets: list[Sheet]) -> Grid:
    grids = {sheet.name: reshape(grid.find(sheet)) for sheet in sheets if sheet.rows}
    if not grids:
        raise UnreadableFile("The file is empty.")
    reading.sheets = [name for name in grids if name]
    wanted = reading.choices.sheet
    if wanted and reading.sheets:
        likely = [name for name in grids if name_key(name) == name_key(wanted)]
    else:
        merits = {name: _merit(each) if len(grids) > 1 else 0 for name, each in grids.items()}
        likely = [name for name in grids if merits[name] == max(merits.values())]
    if len(likely) != 1:
        text = (
            f"There is no sheet called “{wanted}”."
            if wanted
            else "Several sheets could hold the results."
        )
        raise Question(text, "sheet", {name: name for name in likely or grids})
    reading.sheet = likely[0]
    return grids[reading.sheet]


def _merit(table: Grid) -> int:
    """Results come before a list of ratings, and that before anything else."""
    claims = ColumnRoles(table)
    try:
        guess(claims)
    except Question:
        return 2 * claims.has_matches
    says_who_won = any(
        re.match("result|score|place|set|winner|outcome|finisher", role) for role in claims.roles
    )
    return 2 if claims.has_matches and says_who_won else int("rating" in claims.roles)


def _read_roster(reading: ParseResult, table: Grid, layout: Layout) -> None:
    if not (
        layout["rating"] or reading.choices.columns or table.columns[layout["player"][0]].title
    ):
        raise Question("No results were found. If this is a list of players, say so.", "columns")
    reading.kind += " roster"
    # Here a name by itself is a player without a rating, not a heading.
    alone = {number: row for number, row in table.lone if row[layout["player"][0]]}
    table.asides[:] = [number for number in table.asides if number not in alone]
    seen = set()
    for number, row in sorted([*zip(table.numbers, table.rows, strict=True), *alone.items()]):
        name = " ".join(row[at] for at in layout["player"]).strip()
        rating, born = (row[layout[role][0]] if layout[role] else "" for role in ("rating", "born"))
        start = None if cells.is_blank(rating) else cells.number(rating)
        year = re.search(r"(?<!\d)\d{4}(?!\d)", born)
        if not name or reading.who(name) in seen:
            reading.bad["A player is listed twice." if name else "A name is missing."].append(
                number
            )
        elif not cells.is_blank(rating) and (
            start is None or not (start == 0 or 10 <= start <= INITIAL.maximum)
        ):
            # 1.620 is more likely a thousands separator than a rating.
            reading.bad[f"A rating must be a plain number from 10 to {INITIAL.maximum:,}."].append(
                number
            )
        else:
            seen.add(reading.who(name))
            birth_year = int(year[0]) if year and is_plausible_year(int(year[0])) else None
            reading.roster[name] = {"starting_rating": start or None, "birth_year": birth_year}
