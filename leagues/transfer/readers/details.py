"""What the layouts share: whether and when a row's match was played, and its extras."""

from collections.abc import Callable, Iterable, Sequence

from leagues.core.results import MAX_NOTE, Result, Sets, Side
from leagues.transfer.readers import cells, date_cells, dates, number_formats, ordering, words
from leagues.transfer.readers.date_cells import When
from leagues.transfer.readers.errors import BadRow, LeftOut
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.roles import IGNORE, Layout
from leagues.transfer.readers.sheets import Row

UNREADABLE_DATE = "The date cannot be read."
# In a note or an ignored column, such as "Paid", these need not be about the match.
VAGUE_REMARKS = (words.PLACEHOLDERS - {"void"}) | {"*"}
RESULT_ROLES = ("result", "outcome", "set", "score", "place", "winner", "player_")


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
        self.dates = dates.read_dates(parsed, self.written_dates, table.years)
        self.undated = When(parsed.default_date)

        score_columns = self._columns_whose_role_starts(("score", "player_scores", "opponent"))
        self.plain_numbers = number_formats.plain_numbers(
            parsed, [table.columns[index] for index in score_columns]
        )
        self.status_columns: list[int] = []
        self.note_columns: list[int] = []
        if not parsed.exact:
            self._find_remarks(name_columns)

    def _columns_whose_role_starts(self, starts: tuple[str, ...]) -> list[int]:
        columns = []
        for role, indexes in self.layout.items():
            if role.startswith(starts):
                columns += indexes
        return columns

    def _written_dates(self) -> list[str]:
        """One for each row. A blank takes the date above it, unless one was chosen for blanks."""
        if not self.layout["date"]:
            return self._rough_dates()
        column = self.table.columns[self.layout["date"][0]]
        written = [cell if cell in column.counts else "" for cell in column.values]
        if "" not in written or self.parsed.choices.date:
            return written
        self.parsed.notes.append("A row with no date takes the date above it.")
        return cells.filled_on(written) if written[0] else written

    def _rough_dates(self) -> list[str]:
        """Undated rows belong to their sheet's date or year. This year's go on today's date."""
        if not self.table.rough_dates or self.parsed.choices.date:
            return [""] * len(self.table.rows)
        this_year = str(self.parsed.target.today.year)
        written = ["" if date == this_year else date for date in self.table.rough_dates]
        if any(written):
            self.parsed.notes.append("Undated rows keep their order, on their heading’s first day.")
        return written

    def _find_remarks(self, name_columns: Sequence[int]) -> None:
        """Any column may say "walkover" or "postponed", even one that is otherwise ignored."""
        result_columns = self._columns_whose_role_starts(RESULT_ROLES)
        for column in self.table.columns:
            if column.index in name_columns or column.index in self.layout["game"]:
                continue
            if column.index in result_columns or "status" in column.concepts:
                if any(cells.why_no_match(cell) for cell in column.counts):
                    self.status_columns.append(column.index)
            elif column.index in self.layout["note"] or (
                column.index in self.layout[IGNORE] and column.kind in ("text", "empty")
            ):
                self.note_columns.append(column.index)

    def cell(self, row: Row, role: str) -> str:
        """Empty if it is blank, or if no column has the role."""
        columns = self.layout[role]
        if not columns:
            return ""
        cell = row[columns[0]]
        if cells.is_blank(cell):
            return ""
        return cell

    def plain_number(self, cell: str) -> str:
        return self.plain_numbers.get(cell, cell)

    def check_status(self, index: int) -> None:
        row = self.table.rows[index]
        for column in self.status_columns:
            reason = cells.why_no_match(row[column])
            if reason and self._may_leave_out(index, can_be_read=column in self.layout[IGNORE]):
                raise LeftOut(reason)

    def _may_leave_out(self, index: int, can_be_read: bool = True) -> bool:
        return not can_be_read or self.parsed.may_leave_out(self.table.numbers[index])

    def _check_notes(self, index: int, is_nil_nil: bool) -> None:
        """For a match with no score, or with 0-0. A note never overrules any other."""
        row = self.table.rows[index]
        for column in self.note_columns:
            note = row[column]
            if is_nil_nil:
                reason = cells.why_not_played(note)
            elif cells.plain(note) in VAGUE_REMARKS:
                continue
            else:
                reason = cells.why_no_match(note)
            if reason and self._may_leave_out(index):
                raise LeftOut(reason)

    def when(self, index: int) -> When:
        when = self.dates[index] or self.undated
        if self.layout["time"]:
            time = date_cells.clock(self.cell(self.table.rows[index], "time"))
            return when._replace(time=time or when.time)
        return when

    def read_in_order(self, first_rows: Sequence[int], read: Callable[[int], ParsedMatch]) -> None:
        """Add the match that starts on each of these rows, oldest first."""
        for index in self._oldest_first(first_rows):
            try:
                self.parsed.matches.append(read(index))
            except (BadRow, LeftOut) as reason:
                self.parsed.set_aside(self.table.numbers[index], reason)

    def _oldest_first(self, first_rows: Sequence[int]) -> Iterable[int]:
        whens = [self.when(index) for index in first_rows]
        ids = []
        if len(self.layout["match"]) == 1:
            ids = [cells.number(self.cell(self.table.rows[index], "match")) for index in first_rows]
        if self.parsed.exact:  # whose order within a day stands, whatever the times
            order = ordering.as_numbered(whens, ids)
        else:
            order = ordering.oldest_first(
                whens, ids, has_dates=bool(self.layout["date"] or self.layout["time"])
            )
        return [first_rows[position] for position in order]

    def parsed_match(
        self,
        index: int,
        sides: tuple[Side, ...],
        sets: Sets,
        home: int | None,
        lowest_wins: bool,
        has_score: bool = False,
    ) -> ParsedMatch:
        """The match between these sides, with the details that the row at `index` gives."""
        if self.note_columns and not sets and not any(side.score for side in sides):
            is_nil_nil = sides[0].score == 0
            if is_nil_nil or not has_score:
                self._check_notes(index, is_nil_nil)
        row = self.table.rows[index]
        when = self.when(index)
        game = self.cell(row, "game") or None
        result = Result(
            when.date, sides, self._weight(row), home, sets, self._note(row), when.time, game
        )
        number = self.table.numbers[index]
        return ParsedMatch(number, result, self._dated(index), lowest_wins, instant=when.instant)

    def _dated(self, index: int) -> str:
        when = self.dates[index]
        if not self.layout["date"]:
            return ""
        if when and when.last:
            return f"by {when.last}"
        if when:
            return when.date.isoformat()
        if self.written_dates[index]:
            raise BadRow(UNREADABLE_DATE)
        return ""

    def _weight(self, row: Row) -> float:
        cell = self.cell(row, "weight")
        if not cell:
            return 1.0
        weight = cells.number(cell)
        if weight is None:
            raise BadRow("The weight is not a number.")
        return weight

    def _note(self, row: Row) -> str:
        if not self.layout["note"]:
            return ""
        note = " · ".join(row[column] for column in self.layout["note"] if row[column])
        if len(note) > MAX_NOTE:
            raise BadRow(f"A note has at most {MAX_NOTE} characters.")
        return note
