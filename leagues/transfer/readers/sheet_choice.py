"""Choose the sheets of a workbook that hold the results."""

import datetime as dt
from itertools import pairwise

from leagues.core.names import name_key
from leagues.transfer.readers import dates, grid, headings
from leagues.transfer.readers.blocks import side_by_side
from leagues.transfer.readers.choices import ALL_SHEETS
from leagues.transfer.readers.errors import Question, UnreadableFile
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.parse_result import ROWS_PER_SHEET, ParseResult
from leagues.transfer.readers.readings import crosstables
from leagues.transfer.readers.readings.choosing import Promise, choose_reading, promise_of
from leagues.transfer.readers.reshaping import reshape
from leagues.transfer.readers.roles import EXPORT_HEADERS
from leagues.transfer.readers.sheets import Sheet
from leagues.transfer.readers.stacking import are_alike, stacked
from leagues.transfer.readers.transposing import transposed

Period = tuple[dt.date, ...]  # its first and last day, or nothing if they are unknown


def chosen_tables(parsed: ParseResult, sheets: list[Sheet]) -> list[Grid]:
    """Oldest first. Sheets of one layout are stacked into one table."""
    by_name, turned_names = _with_a_row_for_each_match(sheets)
    if not by_name:
        raise UnreadableFile("The file is empty.")
    tables = {name: _table_in(parsed, sheet) for name, sheet in by_name.items()}
    parsed.sheets = [name for name in tables if name]  # a CSV file is one sheet, with no name
    names = _chosen_names(parsed, tables)
    _note_choice(parsed, names, is_turned=names[0] in turned_names)
    if len(names) == 1:
        return [tables[names[0]]]
    return _read_together(parsed, [by_name[name] for name in names])


def _with_a_row_for_each_match(sheets: list[Sheet]) -> tuple[dict[str, Sheet], set[str]]:
    """Each table as a sheet of its own, by name, and the names of those that were turned round."""
    by_name = {}
    turned_names = set()
    for sheet in sheets:
        for block in side_by_side(sheet):
            turned = transposed(block)
            if turned:
                by_name[block.name] = turned
                turned_names.add(block.name)
            elif block.rows:
                by_name[block.name] = block
    return by_name, turned_names


def _read_together(parsed: ParseResult, sheets: list[Sheet]) -> list[Grid]:
    """The tables are found again, since the rows to keep go by numbers that also give the sheet."""
    tables = []
    for index, sheet in enumerate(sheets):
        numbers = [index * ROWS_PER_SHEET + number for number in sheet.numbers]
        tables.append(_table_in(parsed, sheet._replace(numbers=numbers)))
    if _can_be_stacked(tables):
        return [stacked(tables)]
    return tables


def _table_in(parsed: ParseResult, sheet: Sheet) -> Grid:
    table = grid.find(sheet, parsed.choices.keep_rows)
    if table.titles not in EXPORT_HEADERS:  # in which any name is meant as it stands
        reshape(table)
        headings.add_dates(table, sheet.name)
    return table


def _note_choice(parsed: ParseResult, names: list[str], is_turned: bool) -> None:
    parsed.sheet = names[0]
    if len(names) > 1:
        parsed.sheet = ALL_SHEETS
        parsed.stacked_sheets = names
        parsed.notes.append(f"These sheets are read together: {', '.join(names)}.")
    unread = [name for name in parsed.sheets if name not in names]
    if unread:
        parsed.notes.append(f"Sheets that are not read: {', '.join(unread)}.")
    if is_turned:
        parsed.unit = "column"
        parsed.notes.append("The file has a column for each match, and is shown turned round.")


def _chosen_names(parsed: ParseResult, tables: dict[str, Grid]) -> list[str]:
    wanted = parsed.choices.sheet
    if parsed.sheets and wanted not in ("", ALL_SHEETS):
        return [_called(wanted, list(tables))]
    likeliest = _likeliest(parsed, tables) if len(tables) > 1 else tables
    if len(likeliest) == 1:
        return list(likeliest)

    answers = {name: f"Only “{name}”" for name in likeliest}
    if not _can_be_read_together(parsed, list(likeliest.values())):
        text = "Several sheets hold results, in different layouts. Import them one at a time."
        raise Question(text, "sheet", answers)
    periods = {name: _period(parsed, table) for name, table in likeliest.items()}
    if not wanted and not _follow_each_other(list(periods.values())):
        answers[ALL_SHEETS] = "All of them"
        raise Question("Several sheets could hold the results.", "sheet", answers)
    return sorted(periods, key=periods.__getitem__)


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
        is_a_years_log = name.isdigit() and promises[name] >= Promise.MATCHES
        if promises[name] == most or is_a_years_log:
            likeliest[name] = table
    return likeliest


def _can_be_stacked(tables: list[Grid]) -> bool:
    widest = max(tables, key=lambda table: len(table.columns))
    if any(crosstables.readings(widest)):
        return False
    return all(are_alike(widest, table) for table in tables)


def _can_be_read_together(parsed: ParseResult, tables: list[Grid]) -> bool:
    """A question about the columns can be put for one layout only."""
    if _can_be_stacked(tables):
        return True
    choices = (choose_reading(parsed, table) for table in tables)
    return not any(choice.question or choice.reading.is_a_roster for choice in choices)


def _follow_each_other(periods: list[Period]) -> bool:
    """Sheets that share dates may be different games, or copies of each other."""
    if not all(periods):
        return False
    return all(earlier[-1] < later[0] for earlier, later in pairwise(sorted(periods)))


def _period(parsed: ParseResult, table: Grid) -> Period:
    written = list(table.rough_dates)
    for column in table.columns:
        if column.kind == "date" or "date" in column.tokens:
            written = column.values
            break
    whens = dates.read_dates(parsed.for_trial(), written, table.years)
    days = sorted(when.date for when in whens if when)
    if not days:
        return ()
    return days[0], days[-1]
