"""Choose the sheets of a workbook that hold the results."""

import datetime as dt
from itertools import pairwise

from leagues.core.names import name_key
from leagues.transfer.readers import dates, grid, headings
from leagues.transfer.readers.choices import ALL_SHEETS
from leagues.transfer.readers.errors import Question, UnreadableFile
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.parse_result import ROWS_PER_SHEET, ParseResult
from leagues.transfer.readers.readings.choosing import Promise, promise_of
from leagues.transfer.readers.reshaping import reshape
from leagues.transfer.readers.roles import EXPORT_COLUMNS
from leagues.transfer.readers.sheets import Sheet
from leagues.transfer.readers.stacking import are_alike, stacked
from leagues.transfer.readers.transposing import transposed


def chosen_table(parsed: ParseResult, sheets: list[Sheet]) -> Grid:
    turned = {sheet.name: transposed(sheet) for sheet in sheets}
    sheets = [turned[sheet.name] or sheet for sheet in sheets]
    tables = {sheet.name: _table_in(parsed, sheet) for sheet in sheets if sheet.rows}
    if not tables:
        raise UnreadableFile("The file is empty.")
    parsed.sheets = [name for name in tables if name]  # a CSV file is one sheet, with no name
    names = _chosen_names(parsed, tables)
    if unread := [name for name in parsed.sheets if name not in names]:
        parsed.notes.append(f"Sheets that are not read: {', '.join(unread)}.")
    if turned[names[0]]:
        parsed.unit = "column"
        parsed.notes.append("The file has a column for each match, and is shown turned round.")
    if len(names) == 1:
        [parsed.sheet] = names
        return tables[parsed.sheet]
    parsed.sheet = ALL_SHEETS
    parsed.stacked_sheets = names
    parsed.notes.append(f"These sheets are read together: {', '.join(names)}.")
    # Found again, since the rows that are to be kept go by the numbers that stacking gives.
    by_name = {sheet.name: sheet for sheet in sheets}
    renumbered = [_renumbered(by_name[name], index) for index, name in enumerate(names)]
    return stacked([_table_in(parsed, sheet) for sheet in renumbered])


def _table_in(parsed: ParseResult, sheet: Sheet) -> Grid:
    table = grid.find(sheet, parsed.choices.keep_rows)
    if table.titles != list(EXPORT_COLUMNS):  # in which any name is meant as it stands
        reshape(table)
        headings.add_dates(table, sheet.name)
    return table


def _chosen_names(parsed: ParseResult, tables: dict[str, Grid]) -> list[str]:
    wanted = parsed.choices.sheet
    if parsed.sheets and wanted not in ("", ALL_SHEETS):
        return [_called(wanted, list(tables))]
    if len(tables) == 1:
        return list(tables)
    likeliest = _likeliest(parsed, tables)
    candidates = list(likeliest.values())
    widest = max(candidates, key=lambda table: len(table.columns))
    answers = {name: f"Only “{name}”" for name in likeliest}
    if all(are_alike(widest, table) for table in candidates):
        if len(candidates) == 1 or wanted or _follow_each_other(parsed, candidates):
            return list(likeliest)
        answers[ALL_SHEETS] = "All of them"
    raise Question("Several sheets could hold the results.", "sheet", answers)


def _called(wanted: str, names: list[str]) -> str:
    for name in names:
        if name_key(name) == name_key(wanted):
            return name
    answers = {name: name for name in names}
    raise Question(f"There is no sheet called “{wanted}”.", "sheet", answers)


def _likeliest(parsed: ParseResult, tables: dict[str, Grid]) -> dict[str, Grid]:
    promises = {name: promise_of(parsed, table) for name, table in tables.items()}
    most = max(promises.values())
    likeliest = {}
    for name, table in tables.items():
        is_a_years_log = name[:4].isdigit() and promises[name] >= Promise.MATCHES
        if promises[name] == most or is_a_years_log:
            likeliest[name] = table
    return likeliest


def _follow_each_other(parsed: ParseResult, tables: list[Grid]) -> bool:
    """Sheets that share dates may be different games, or copies of each other."""
    first_years = [table.years[0] if table.years else "" for table in tables]
    periods = sorted(_period(parsed, table) for table in tables)
    if not all(periods):
        return all(first_years) and len(set(first_years)) == len(tables)
    return all(earlier[-1] < later[0] for earlier, later in pairwise(periods))


def _period(parsed: ParseResult, table: Grid) -> list[dt.date]:
    """The first and last date, if the sheet has dates."""
    for column in table.columns:
        if column.kind == "date":
            whens = dates.read_dates(parsed.for_trial(), column.values, table.years)
            days = sorted(when.date for when in whens if when)
            return [*days[:1], *days[-1:]]
    return []


def _renumbered(sheet: Sheet, index: int) -> Sheet:
    return sheet._replace(numbers=[index * ROWS_PER_SHEET + number for number in sheet.numbers])
