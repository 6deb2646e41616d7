"""Whether a table's row was played, and how it ended."""

from collections import Counter
from collections.abc import Sequence

from leagues.core.endings import Ending, split_ending
from leagues.core.names import name_key
from leagues.transfer.readers import cells, forfeits, outcomes, words
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.errors import FORFEIT, BadRow, LeftOut
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.roles import IGNORE, Layout, columns_whose_role_starts
from leagues.transfer.readers.sheets import Row

# In a note or an ignored column, such as "Paid", these need not be about the match.
VAGUE_REMARKS = (words.PLACEHOLDERS - {"void"}) | {"*"}
RESULT_ROLES = ("result", "outcome", "set", "score", "place", "winner", "player_")
_BY_CODE = {ending.value: ending for ending in Ending}


def ending_in(cell: str) -> Ending | None:
    """In a column of endings."""
    if cell in _BY_CODE:
        return _BY_CODE[cell]
    text = cells.plain(cell)
    if cells.is_blank(cell) or text in words.PLAYED_OUT:
        return Ending.PLAYED
    if cells.why_no_match(cell) == FORFEIT:
        return Ending.WALKOVER
    rest, marked = split_ending(text)
    if marked and not rest:
        return marked
    return _BY_CODE.get(text.replace(" ", "_"))


class EndingReader:
    def __init__(
        self, parsed: ParseResult, table: Grid, layout: Layout, name_columns: Sequence[int]
    ) -> None:
        self.parsed = parsed
        self.table = table
        self.layout = layout
        self.status_columns: list[int] = []
        self.note_columns: list[int] = []
        self.retirements: dict[int, set[str]] = {}  # the cells that tell of one, by column
        self.unmarked_names: dict[str, str] = {}  # Ben, by "Ben (ret.)"
        if not parsed.exact:
            self._find_remarks(name_columns)
            self._find_marked_names(name_columns)
        self.is_stated = bool(layout["ending"] or layout["friendly"])

    def _find_remarks(self, name_columns: Sequence[int]) -> None:
        """Any column may say "walkover" or "postponed", even one that is otherwise ignored."""
        result_columns = columns_whose_role_starts(self.layout, RESULT_ROLES)
        passed_over = {*name_columns, *self.layout["game"], *self.layout["ending"]}
        for column in self.table.columns:
            if column.index in passed_over:
                continue
            if column.index in result_columns or "status" in column.concepts:
                if any(cells.why_no_match(cell) for cell in column.counts):
                    self.status_columns.append(column.index)
            elif self._may_hold_notes(column):
                self.note_columns.append(column.index)
            else:
                continue
            if column.index in self.layout["winner"]:
                continue
            telling_cells = _retirements_in(column)
            if telling_cells:
                self.retirements[column.index] = telling_cells

    def _may_hold_notes(self, column: Column) -> bool:
        if column.index in self.layout["note"]:
            return True
        return column.index in self.layout[IGNORE] and column.kind in ("text", "empty")

    def _find_marked_names(self, name_columns: Sequence[int]) -> None:
        """Someone who has the mark time after time, and never lacks it, is simply called so."""
        appearances: Counter[str] = Counter()
        for column in name_columns:
            appearances += self.table.columns[column].counts
        for cell in filter(cells.is_retirement, appearances):
            name = cells.before_retirement(cell)
            is_always_marked = appearances[cell] > 1 and name not in appearances
            if name and not is_always_marked and name_key(cell) not in self.parsed.name_by_key:
                self.unmarked_names[cell] = name
        if self.unmarked_names:
            for column in name_columns:
                self.retirements[column] = set(self.unmarked_names)

    def read(self, index: int, other_rows: Sequence[int] = ()) -> Ending:
        """Of the match that starts on this row. Raises LeftOut if it is not to be imported."""
        row = self.table.rows[index]
        for column in self.status_columns:
            reason = cells.why_no_match(row[column])
            if reason and self._may_leave_out(index, can_be_read=column in self.layout[IGNORE]):
                self._check_is_a_kept_forfeit(reason)
                return Ending.WALKOVER
        if self.is_stated:
            for row_index in index, *other_rows:
                ending = self._stated_ending(self.table.rows[row_index])
                if ending != Ending.PLAYED:
                    return ending
        if self.retirements and self.retirement_cells([index, *other_rows]):
            return Ending.RETIRED
        return Ending.PLAYED

    def _stated_ending(self, row: Row) -> Ending:
        for column in self.layout["ending"]:
            ending = ending_in(row[column])
            if ending is None:
                raise BadRow(f"The ending “{row[column][:50]}” is not one of {', '.join(Ending)}.")
            if ending == Ending.WALKOVER and not self.parsed.exact:
                self.parsed.check_forfeits_are_kept()
            if ending != Ending.PLAYED:
                return ending
        for column in self.layout["friendly"]:
            if outcomes.key(row[column]) in words.YES | words.TICKS | {"friendly"}:
                return Ending.FRIENDLY
        return Ending.PLAYED

    def is_forfeit_by_note(self, index: int, is_nil_nil: bool) -> bool:
        """For a match with no score, or with 0-0. Raises LeftOut as `read` does."""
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
                self._check_is_a_kept_forfeit(reason)
                return True
        return False

    def _may_leave_out(self, index: int, can_be_read: bool = True) -> bool:
        return not can_be_read or self.parsed.may_leave_out(self.table.numbers[index])

    def _check_is_a_kept_forfeit(self, reason: str) -> None:
        if reason != FORFEIT:
            raise LeftOut(reason)
        self.parsed.check_forfeits_are_kept()

    def retirement_cells(self, indexes: Sequence[int]) -> list[str]:
        retirement_cells = []
        for index in indexes:
            row = self.table.rows[index]
            for column, telling_cells in self.retirements.items():
                if row[column] in telling_cells:
                    retirement_cells.append(row[column])
        return retirement_cells

    def forfeit_cells(self, index: int) -> list[str]:
        row = self.table.rows[index]
        columns = self.status_columns + self.note_columns + self.layout["ending"]
        return [row[column] for column in columns if cells.why_no_match(row[column]) == FORFEIT]

    def is_double_forfeit(self, index: int) -> bool:
        return any(map(forfeits.is_double, self.forfeit_cells(index)))

    def without_marks(self, row: Row) -> Row:
        """Of a forfeit, or beside a name, so that the rest can be read as any other row is."""
        unmarked = [self.unmarked_names.get(cell, cell) for cell in row]
        for column in self.status_columns:
            if cells.why_no_match(row[column]):
                unmarked[column] = ""
        return tuple(unmarked)


def _retirements_in(column: Column) -> set[str]:
    """Under the heading "Retired", a tick or a name tells of one."""
    if column.tokens in (["retired"], ["retirement"]):
        return {cell for cell in column.counts if cells.plain(cell) not in words.NO}
    return {cell for cell in column.counts if cells.is_retirement(cell)}
