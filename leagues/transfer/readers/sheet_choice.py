"""Choose the sheets of a workbook that hold the results, and stack them into one table."""

import datetime as dt
from collections import Counter
from itertools import combinations, pairwise

from leagues.core.names import name_key
from leagues.transfer.readers import dates, grid, headings
from leagues.transfer.readers.choices import ALL_SHEETS
from leagues.transfer.readers.errors import Question, UnreadableFile
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.limits import check_size
from leagues.transfer.readers.parse_result import ROWS_PER_SHEET, ParseResult
from leagues.transfer.readers.readings.choosing import promise_of
from leagues.transfer.readers.reshaping import reshape
from leagues.transfer.readers.sheets import Row, Sheet
from leagues.transfer.readers.transposing import transposed

ColumnKey = tuple[str, int]  # a title, and how many columns before it have the same one


def chosen_table(parsed: ParseResult, sheets: list[Sheet]) -> Grid:
    turned = {sheet.name: transposed(sheet) for sheet in sheets}
    sheets = [turned[sheet.name] or sheet for sheet in sheets]
    tables = {sheet.name: _table_in(parsed, sheet) for sheet in sheets if sheet.rows}
    if not tables:
        raise UnreadableFile("The file is empty.")
    parsed.sheets = [name for name in tables if name]  # a CSV file is one sheet, with no name
    names = _chosen_names(parsed, tables)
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
    return _stacked([_table_in(parsed, sheet) for sheet in renumbered])


def _table_in(parsed: ParseResult, sheet: Sheet) -> Grid:
    table = grid.find(sheet, parsed.choices.keep_rows)
    reshape(table)
    headings.add_dates(table, sheet.name)
    return table


def _chosen_names(parsed: ParseResult, tables: dict[str, Grid]) -> list[str]:
    wanted = parsed.choices.sheet
    if len(tables) == 1 and not (wanted and parsed.sheets):
        return list(tables)
    if wanted and wanted != ALL_SHEETS:
        named = [name for name in tables if name_key(name) == name_key(wanted)]
        if not named:
            answers = {name: name for name in tables}
            raise Question(f"There is no sheet called “{wanted}”.", "sheet", answers)
        return named[:1]

    promises = {name: promise_of(parsed, table) for name, table in tables.items()}
    likeliest = [name for name in tables if promises[name] == max(promises.values())]
    candidates = [tables[name] for name in likeliest]
    can_stack = all(_are_alike(one, other) for one, other in combinations(candidates, 2))
    if len(likeliest) == 1 or (can_stack and (wanted or _follow_each_other(parsed, candidates))):
        return likeliest
    answers = {name: f"Only “{name}”" for name in likeliest}
    if can_stack:
        answers[ALL_SHEETS] = "All of them"
    raise Question("Several sheets could hold the results.", "sheet", answers)


def _column_keys(table: Grid) -> list[ColumnKey]:
    seen: Counter[str] = Counter()
    keys = []
    for column in table.columns:
        title = " ".join(column.tokens)
        keys.append((title, seen[title]))
        seen[title] += 1
    return keys


def _are_alike(one: Grid, other: Grid) -> bool:
    """One may have columns that the other lacks, as for notes or for a new player."""
    keys = set(_column_keys(one))
    other_keys = set(_column_keys(other))
    if keys <= other_keys or other_keys <= keys:
        return True
    known = {
        key for key, column in zip(_column_keys(one), one.columns, strict=True) if column.is_known
    }
    other_known = {
        key
        for key, column in zip(_column_keys(other), other.columns, strict=True)
        if column.is_known
    }
    return known == other_known and len(keys & other_keys) >= len(keys) / 2


def _follow_each_other(parsed: ParseResult, tables: list[Grid]) -> bool:
    """Sheets that share dates may be different games, or copies of each other."""
    first_years = [table.years[0] if table.years else 0 for table in tables]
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


def _stacked(tables: list[Grid]) -> Grid:
    titles: dict[ColumnKey, str] = {}
    for table in sorted(tables, key=lambda table: -len(table.columns)):
        for key, column in zip(_column_keys(table), table.columns, strict=True):
            titles.setdefault(key, column.title)
    row_count = sum(len(table.rows) for table in tables)
    check_size(row_count, len(titles), row_count * len(titles))

    stack = Grid()
    rows: list[Row] = []
    years: list[int] = []
    keys_set_aside = set()
    for table in tables:
        by_key = dict(zip(_column_keys(table), table.columns, strict=True))
        blanks = [""] * len(table.rows)
        rows += zip(
            *(by_key[key].values if key in by_key else blanks for key in titles), strict=True
        )
        keys_set_aside |= {key for key, column in by_key.items() if column.is_set_aside}
        years += table.years or [0] * len(table.rows)
        stack.numbers += table.numbers
        stack.preamble += table.preamble + table.lone
        stack.totals += table.totals
        stack.unsplit += table.unsplit
    stack.years = years
    stack.set_rows(titles.values(), rows)
    for key, column in zip(titles, stack.columns, strict=True):
        column.is_set_aside = key in keys_set_aside
    return stack
