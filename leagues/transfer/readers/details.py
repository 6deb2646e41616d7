"""What both layouts share: whether and when a row's match was played, and its extras."""

import datetime as dt
from collections.abc import Sequence
from itertools import pairwise

from leagues.core.results import MAX_NOTE, Result, Sets, Side
from leagues.transfer.readers import cells, date_cells, dates, words
from leagues.transfer.readers.errors import BadRow, LeftOut
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.roles import IGNORE, Layout

# In a note or an ignored column, such as "Paid", these need not be about the match.
VAGUE_REMARKS = (words.PLACEHOLDERS - {"void"}) | {"*"}


class Details:
    """Reads everything in a table's rows but the sides and how they did."""

    def __init__(
        self, parsed: ParseResult, table: Grid, layout: Layout, name_columns: Sequence[int]
    ) -> None:
        self.parsed = parsed
        self.table = table
        self.layout = layout
        if layout["note"] and not parsed.exact:
            parsed.notes.append("Notes are imported, and viewers can read them.")
        self.written_dates = self._written_dates()
        self.dates = dates.read_dates(parsed, self.written_dates)
        self.free_text_columns = {*layout[IGNORE], *layout["note"]}
        self.remark_columns = self._remark_columns(name_columns)

    def _written_dates(self) -> list[str]:
        """One for each row, with the gaps filled where a date is meant to carry on down."""
        if not self.layout["date"]:
            return [""] * len(self.table.rows)
        column = self.table.columns[self.layout["date"][0]]
        written = [cell if cell in column.counts else "" for cell in column.values]
        if "" not in written or not written[0] or self.parsed.choices.date:
            return written
        end = self._end_of_dated_rows(written)
        if "" in written[:end]:
            self.parsed.notes.append("A row with no date takes the date above it.")
        return cells.filled_on(written[:end]) + written[end:]

    def _end_of_dated_rows(self, written: list[str]) -> int:
        """Rows after the last date are undated, unless dates are only ever written once."""
        given = [cell for cell in written if cell]
        is_written_once = all(above != below for above, below in pairwise(given))
        end = len(written)
        if self.layout["player"] or is_written_once:
            return end
        while not written[end - 1]:
            end -= 1
        return end

    def _remark_columns(self, name_columns: Sequence[int]) -> list[int]:
        """Any column may say "walkover" or "postponed", even one that is otherwise ignored."""
        if self.parsed.exact:
            return []
        remark_columns = []
        for column in self.table.columns:
            if column.index in name_columns or column.index in self.layout["game"]:
                continue
            if column.index in self.layout[IGNORE] and len(column.counts) >= 20:
                continue  # too varied to be a status
            if any(cells.why_no_match(cell) for cell in column.counts):
                remark_columns.append(column.index)
        return remark_columns

    def cell(self, row: list[str], role: str) -> str:
        """Empty if it is blank, or if no column has the role."""
        columns = self.layout[role]
        if not columns:
            return ""
        cell = row[columns[0]]
        if cells.is_blank(cell):
            return ""
        return cell

    def check_played(self, row: list[str]) -> None:
        for column in self.remark_columns:
            remark = row[column]
            if column in self.free_text_columns and cells.plain(remark) in VAGUE_REMARKS:
                continue
            reason = cells.why_no_match(remark)
            if reason:
                raise LeftOut(reason)

    def parsed_match(
        self, index: int, sides: tuple[Side, ...], sets: Sets, home: int | None, lowest_wins: bool
    ) -> ParsedMatch:
        """The match between these sides, with the details that the row at `index` gives."""
        row = self.table.rows[index]
        when = self.dates[index]
        time: dt.time | None = None
        if when:
            date = when.date
            time = when.time
            dated = date.isoformat()
        elif self.written_dates[index]:
            raise BadRow("The date cannot be read.")
        else:
            date = self.parsed.default_date
            dated = ""
        if self.layout["time"]:
            time = date_cells.clock(self.cell(row, "time")) or time
        weight = self._weight(row)
        note = self._note(row)
        game = self.cell(row, "game") or None
        result = Result(date, sides, weight, home, sets, note, time, game)
        return ParsedMatch(self.table.numbers[index], result, dated, lowest_wins)

    def _weight(self, row: list[str]) -> float:
        cell = self.cell(row, "weight")
        if not cell:
            return 1.0
        weight = cells.number(cell)
        if weight is None:
            raise BadRow("The weight is not a number.")
        return weight

    def _note(self, row: list[str]) -> str:
        if not self.layout["note"]:
            return ""
        note = " · ".join(row[column] for column in self.layout["note"] if row[column])
        if len(note) > MAX_NOTE:
            raise BadRow(f"A note has at most {MAX_NOTE} characters.")
        return note
