"""Find the table in a sheet: its columns, its body, and the rows that are no part of it."""

import re
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, MutableSequence, Sequence
from dataclasses import dataclass, field
from itertools import islice

from leagues.transfer.readers import cells, title_row, words, written_lines
from leagues.transfer.readers.columns import SAMPLED, Column, kind_of
from leagues.transfer.readers.headers import Header
from leagues.transfer.readers.sheets import NumberedRow, Row, Sheet
from leagues.transfer.readers.title_row import filled_count


@dataclass
class Grid:
    columns: list[Column] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    # Of those rows, as a spreadsheet shows them.
    numbers: MutableSequence[int] = field(default_factory=lambda: array("q"))
    years: Sequence[str] = ()  # each row's, such as "2025" or "2024/25", where a heading gives any
    rough_dates: Sequence[str] = ()  # each row's, from its sheet or its year, for want of its own
    preamble: list[NumberedRow] = field(default_factory=list)  # above the column titles
    lone: list[NumberedRow] = field(default_factory=list)  # headings below the column titles
    totals: list[NumberedRow] = field(default_factory=list)  # and rules, and the titles again
    unsplit: list[NumberedRow] = field(default_factory=list)  # that seem to use another separator
    unlike: list[NumberedRow] = field(default_factory=list)  # lines that are written another way
    # Cut from a line such as "Final: Ana v Ben", each with the number of its first row.
    doubtful_names: dict[str, int] = field(default_factory=dict)

    @property
    def titles(self) -> list[str]:
        return [column.title for column in self.columns]

    def set_rows(self, titles: Iterable[str], rows: list[Row]) -> None:
        self.rows = rows
        self.columns = []
        for index, title in enumerate(titles):
            self.columns.append(Column(title, index, [row[index] for row in rows]))

    def add_columns(self, values_by_title: Iterable[tuple[str, list[str]]]) -> None:
        """They go after the file's own, which keep their positions."""
        added = []
        for title, values in values_by_title:
            self.columns.append(Column(title, len(self.columns), values))
            added.append(values)
        for index, more in enumerate(zip(*added, strict=True)):
            self.rows[index] += more

    def replace_column(self, column: Column, new_columns: list[tuple[str, list[str]]]) -> None:
        """It stays in view, but only the new ones are read."""
        self.add_columns([(title, values) for title, values in new_columns if any(values)])
        column.is_set_aside = True

    def retitle(self, column: Column, title: str) -> None:
        # A new column, since the old one has cached what its title means.
        self.columns[column.index] = Column(title, column.index, column.values)

    def head(self, row_count: int) -> "Grid":
        if len(self.rows) <= row_count:
            return self
        head = Grid(numbers=self.numbers[:row_count], years=self.years[:row_count])
        head.rough_dates = self.rough_dates[:row_count]
        head.set_rows(self.titles, self.rows[:row_count])
        return head


def find(sheet: Sheet, keep_rows: Collection[int] = ()) -> Grid:
    """The sheet must have a row."""
    sample = sheet.rows[:SAMPLED]
    width = _usual_width(sample)
    is_written = _are_written_results(sample, width)
    top = _top_of(sample, width, is_written)
    numbered_rows = sheet.numbered_rows()
    table = Grid(preamble=list(islice(numbered_rows, top.body_start)))
    plain_titles = []
    if any(top.titles):
        row_of_titles = table.preamble.pop()
        plain_titles = _plain_cells(row_of_titles.cells)
    if top.has_subtitles:
        table.preamble.append(next(numbered_rows))

    # Where rows have no dates of their own, one of a label and a date is a heading.
    takes_headings = width > 2 and not _rows_have_dates(sample)
    joint = written_lines.usual_joint(map(_all_text, sample)) if is_written else None
    body = []
    for row in numbered_rows:
        filled = filled_count(row.cells)
        if _is_a_heading(row.cells, filled, takes_headings, is_written):
            table.lone.append(row)
        elif joint and written_lines.joint_of(_all_text(row.cells)) is not joint:
            table.unlike.append(row)
        elif filled == 1 and width > 1:
            _set_lone_cell_aside(table, row, width)
        elif _is_total(row.cells, plain_titles) and row.number not in keep_rows:
            table.totals.append(row)
        else:
            table.numbers.append(row.number)
            body.append(row.cells)
    table.set_rows(top.titles, body)
    return table


def _are_written_results(rows: list[Row], width: int) -> bool:
    return width == 1 and written_lines.prevail(map(_all_text, rows), written_lines.names_sides)


def _top_of(rows: list[Row], width: int, is_written: bool) -> title_row.TableTop:
    """Above written results, a title is one of their headings, so that its date counts."""
    if not is_written:
        return title_row.find(rows, width)
    body_start = 1 if written_lines.is_a_title_with_numbers(_all_text(rows[0])) else 0
    return title_row.TableTop(body_start, ("",) * len(rows[0]))


def _is_a_heading(row: Row, filled: int, takes_headings: bool, is_written: bool) -> bool:
    if is_written:
        return written_lines.is_a_heading(_all_text(row))
    return filled == 2 and takes_headings and _has_a_date(row)


def _usual_width(rows: list[Row]) -> int:
    """How many cells a row fills. Rows of one cell count only if there are few others."""
    rows_by_width = Counter(filled_count(row) for row in rows)
    if max(rows_by_width) > 3 and rows_by_width[2] < len(rows) * 0.7:
        del rows_by_width[2]  # headings, and fixtures that are yet to be played
    most_rows = max(rows_by_width.values())
    for width, row_count in rows_by_width.most_common():
        if width > 1 and row_count > most_rows / 4:
            return width
    return 1


def _all_text(row: Row) -> str:
    return " ".join(row).strip()


def _rows_have_dates(rows: list[Row]) -> bool:
    return any(_has_a_date(row) for row in rows if filled_count(row) > 2)


def _has_a_date(row: Row) -> bool:
    return any(kind_of(cell) == "date" for cell in row if cell)


def _set_lone_cell_aside(table: Grid, row: NumberedRow, width: int) -> None:
    separators = re.findall(r"[,;|]", _first_filled(row.cells))
    if len(separators) >= max(width - 1, 2):
        table.unsplit.append(row)
    else:
        table.lone.append(row)


def _is_total(row: Row, plain_titles: list[str]) -> bool:
    """Whether it is a total, a rule, or the column titles again."""
    opening = cells.plain(row[0] or _first_filled(row))
    first_word, _, rest = opening.rstrip(":").partition(" ")
    if first_word in words.TOTALS and (not rest or Header(rest).is_plain):  # unlike Average Joes
        text_cells = [cell for cell in row if cell and kind_of(cell) == "text"]
        return len(text_cells) == 1
    if opening.startswith(("--", ":-")):  # a Markdown table's rule
        return not "".join(row).strip("-:")
    return opening in plain_titles and _plain_cells(row) == plain_titles


def _first_filled(row: Row) -> str:
    for cell in row:
        if cell:
            return cell
    return ""


def _plain_cells(row: Row) -> list[str]:
    return [cells.plain(cell) for cell in row]
