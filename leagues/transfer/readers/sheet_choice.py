"""Choose the sheet of a workbook that holds the results."""

from enum import IntEnum

from leagues.core.names import name_key
from leagues.transfer.readers import grid
from leagues.transfer.readers.errors import Question, UnreadableFile
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.mapping.claims import ColumnRoles
from leagues.transfer.readers.mapping.guess import guess
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.reshaping import reshape
from leagues.transfer.readers.sheets import Sheet

# How the roles that say who won begin.
DECIDING_ROLES = ("result", "score", "place", "set", "winner", "outcome", "finisher")


class Contents(IntEnum):
    """What a sheet seems to hold. The highest is preferred."""

    OTHER = 0
    RATINGS = 1
    RESULTS = 2


def chosen_table(parsed: ParseResult, sheets: list[Sheet]) -> Grid:
    tables = {}
    for sheet in sheets:
        if not sheet.rows:
            continue
        tables[sheet.name] = reshape(grid.find(sheet))
        if sheet.name:  # a CSV file is one sheet, with no name
            parsed.sheets.append(sheet.name)
    if not tables:
        raise UnreadableFile("The file is empty.")
    parsed.sheet = _chosen_name(parsed, tables)
    return tables[parsed.sheet]


def _chosen_name(parsed: ParseResult, tables: dict[str, Grid]) -> str:
    wanted = parsed.choices.sheet
    if wanted and parsed.sheets:
        candidates = [name for name in tables if name_key(name) == name_key(wanted)]
    else:
        candidates = _likeliest(tables)
    if len(candidates) == 1:
        return candidates[0]
    answers = {name: name for name in candidates or tables}
    if wanted:
        raise Question(f"There is no sheet called “{wanted}”.", "sheet", answers)
    raise Question("Several sheets could hold the results.", "sheet", answers)


def _likeliest(tables: dict[str, Grid]) -> list[str]:
    if len(tables) == 1:
        return list(tables)
    contents = {name: _contents(table) for name, table in tables.items()}
    best = max(contents.values())
    return [name for name in tables if contents[name] == best]


def _contents(table: Grid) -> Contents:
    claims = ColumnRoles(table)
    try:
        guess(claims)
    except Question:
        return Contents.RESULTS if claims.has_matches else Contents.OTHER
    says_who_won = any(role.startswith(DECIDING_ROLES) for role in claims.roles)
    if claims.has_matches and says_who_won:
        return Contents.RESULTS
    if "rating" in claims.roles:
        return Contents.RATINGS
    return Contents.OTHER
