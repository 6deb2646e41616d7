"""What the layouts share: when a row's match was played, how it ended, and its extras."""

from collections.abc import Callable, Iterable, Sequence

from leagues.core.endings import Ending
from leagues.core.results import MAX_NOTE, Result, Sets, Side
from leagues.transfer.readers import cells, date_cells, dates, forfeits, number_formats, ordering
from leagues.transfer.readers.date_cells import When
from leagues.transfer.readers.endings import EndingReader
from leagues.transfer.readers.errors import BadRow, LeftOut
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.roles import Layout, columns_whose_role_starts
from leagues.transfer.readers.sheets import Row

UNREADABLE_DATE = "The date cannot be read."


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
        self.has_times = self._has_clear_times()

        score_columns = columns_whose_role_starts(layout, ("score", "player_scores", "opponent"))
        self.plain_numbers = number_formats.plain_numbers(
            parsed, [table.columns[index] for index in score_columns]
        )
        self.endings = EndingReader(parsed, table, layout, name_columns)

    def _has_clear_times(self) -> bool:
        if not self.layout["time"]:
            return False
        column = self.table.columns[self.layout["time"][0]]
        if date_cells.morning_and_afternoon_are_mixed(column.counts):
            self.parsed.notes.append(
                "Times are left out, since some could be before or after noon. "
                "A day’s rows keep their order."
            )
            return False
        return True

    def _written_dates(self) -> list[str]:
        """One for each row. A blank takes the date above it, unless one was chosen for blanks."""
        if not self.layout["date"]:
            return self._rough_dates()
        column = self.table.columns[self.layout["date"][0]]
        written = [cell if cell in column.counts else "" for cell in column.values]
        if "" not in written or not written[0] or self.parsed.choices.date:
            return written
        self.parsed.notes.append("A row with no date takes the date above it.")
        return cells.filled_on(written)

    def _rough_dates(self) -> list[str]:
        """Undated rows belong to their sheet's date or year. This year's go on today's date."""
        if not self.table.rough_dates or self.parsed.choices.date:
            return [""] * len(self.table.rows)
        this_year = str(self.parsed.target.today.year)
        written = ["" if date == this_year else date for date in self.table.rough_dates]
        if any(written):
            self.parsed.notes.append("Undated rows keep their order, on their heading’s first day.")
        return written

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

    def when(self, index: int) -> When:
        when = self.dates[index] or self.undated
        if self.has_times:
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
        *,
        sets: Sets = (),
        home: int | None = None,
        lowest_wins: bool = False,
        has_score: bool = False,
        ending: Ending = Ending.PLAYED,
    ) -> ParsedMatch:
        """The match between these sides, with the details that the row at `index` gives."""
        if self.endings.note_columns and not sets and not any(side.score for side in sides):
            is_nil_nil = sides[0].score == 0
            ending = self._ending_by_notes(index, ending, is_nil_nil, has_score)
        row = self.table.rows[index]
        when = self.when(index)
        game = self.cell(row, "game") or None
        result = Result(
            when.date,
            sides,
            self._weight(row),
            home,
            sets,
            self._note(row),
            when.time,
            game,
            ending,
        )
        if ending == Ending.WALKOVER and not self.parsed.exact:
            result = self._as_forfeit(index, result)
        number = self.table.numbers[index]
        return ParsedMatch(number, result, self._dated(index), lowest_wins, instant=when.instant)

    def _ending_by_notes(
        self, index: int, ending: Ending, is_nil_nil: bool, has_score: bool
    ) -> Ending:
        """A note makes no forfeit of a match that has a score, other than 0-0."""
        is_open = ending == Ending.PLAYED and (is_nil_nil or not has_score)
        if is_open and self.endings.is_forfeit_by_note(index, is_nil_nil):
            return Ending.WALKOVER
        return ending

    def _as_forfeit(self, index: int, result: Result) -> Result:
        if self.endings.is_double_forfeit(index):
            return forfeits.as_double_forfeit(result)
        return forfeits.as_walkover(result)

    def _dated(self, index: int) -> str:
        """What the row says of when, as `ParsedMatch.dated` has it."""
        if not self.layout["date"]:
            return ""
        when = self.dates[index]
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
