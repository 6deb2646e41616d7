"""Put several sheets' tables one below another, with like columns lined up."""

from collections import Counter

from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.limits import check_size
from leagues.transfer.readers.sheets import Row

ColumnKey = tuple[str, int]  # a title, and how many columns before it have the same one


def _by_key(table: Grid) -> dict[ColumnKey, Column]:
    seen: Counter[str] = Counter()
    columns = {}
    for column in table.columns:
        title = " ".join(column.tokens)
        columns[title, seen[title]] = column
        seen[title] += 1
    return columns


def are_alike(one: Grid, other: Grid) -> bool:
    """Each may have columns that the other lacks, as for notes or for a new player."""
    columns = _by_key(one)
    other_columns = _by_key(other)
    shared = columns.keys() & other_columns.keys()
    if len(shared) == min(len(columns), len(other_columns)):
        return True
    for key, column in (columns | other_columns).items():
        if key not in shared and column.is_known and "note" not in column.concepts:
            return False
    return len(shared) >= len(columns) / 2


def stacked(tables: list[Grid]) -> Grid:
    widest_first = sorted(map(_by_key, tables), key=len, reverse=True)
    examples: dict[ColumnKey, Column] = {}
    for columns in widest_first:
        for key, column in columns.items():
            examples.setdefault(key, column)
    row_count = sum(len(table.rows) for table in tables)
    check_size(row_count, len(examples), row_count * len(examples))

    stack = Grid()
    rows: list[Row] = []
    years: list[str] = []
    rough_dates: list[str] = []
    for table in tables:
        values = dict.fromkeys(examples, [""] * len(table.rows))
        for key, column in _by_key(table).items():
            values[key] = column.values
        rows += zip(*values.values(), strict=True)
        years += table.years or [""] * len(table.rows)
        rough_dates += table.rough_dates or [""] * len(table.rows)
        stack.numbers += table.numbers
        stack.preamble += table.preamble + table.lone
        stack.totals += table.totals
        stack.unsplit += table.unsplit
        stack.unlike += table.unlike
        stack.doubtful_names |= table.doubtful_names
    stack.years = years
    stack.rough_dates = rough_dates
    stack.set_rows([column.title for column in examples.values()], rows)
    for column, example in zip(stack.columns, examples.values(), strict=True):
        column.is_set_aside = example.is_set_aside
    return stack
