"""Tables with the players down the side and across the top, and a result where they meet."""

from itertools import combinations
from typing import NamedTuple

from leagues.core.endings import Ending
from leagues.core.names import name_key
from leagues.core.results import Side, sets_won
from leagues.transfer.readers import cells, forfeits, outcomes
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.details import Details
from leagues.transfer.readers.errors import FORFEIT, BadRow, LeftOut, Question
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.roles import Layout, full_name
from ratings.places import places_from_scores

DISAGREE = "A result disagrees with the one in the opponent’s row."


class Outcome(NamedTuple):
    """As one player's row gives it, with that player first."""

    places: tuple[int, ...]
    score: cells.Score = cells.Score(None)
    ending: Ending = Ending.PLAYED

    def turned(self) -> "Outcome":
        return Outcome(self.places[::-1], self.score.turned(), self.ending)


class Entrant(NamedTuple):
    name: str
    row: int | None  # None for one who has only a column
    column: Column

    def result_against(self, other: "Entrant") -> str:
        if self.row is None:
            return ""
        cell = other.column.values[self.row]
        return "" if cells.is_blank(cell) or cell == "." else cell


class Meeting(NamedTuple):
    """Two players, and what each has in the other's column."""

    player: Entrant
    other: Entrant
    cell: str
    other_cell: str

    @property
    def row(self) -> int:
        """The index of the first row that says anything of it."""
        entrant = self.player if self.cell else self.other
        return entrant.row or 0


def read(parsed: ParseResult, table: Grid, layout: Layout) -> None:
    reader = CrosstableReader(Details(parsed, table, layout, layout["player"]))
    for meeting in reader.meetings:
        try:
            reader.read(meeting)
        except (BadRow, LeftOut) as reason:
            parsed.set_aside(table.numbers[meeting.row], reason)


class CrosstableReader:
    def __init__(self, details: Details) -> None:
        self.details = details
        self.parsed = details.parsed
        self.lowest_wins = self.parsed.lowest_wins()
        self.meetings = self._meetings()
        written = []
        for meeting in self.meetings:
            written += [meeting.cell, meeting.other_cell]
        # 1 and 0 are a win and a loss only where no cell holds a higher score.
        self.is_chess = all(_chess_points(cell) for cell in written if cells.is_number(cell))
        self.lists_each_twice = self._lists_each_twice()

    def _meetings(self) -> list[Meeting]:
        meetings = []
        for player, other in combinations(self._players(), 2):
            cell = player.result_against(other)
            other_cell = other.result_against(player)
            if cell or other_cell:
                meetings.append(Meeting(player, other, cell, other_cell))
        return meetings

    def _players(self) -> list[Entrant]:
        """Columns go with rows by their titles, or else in order."""
        table = self.details.table
        layout = self.details.layout
        names = [full_name(layout, row) for row in table.rows]
        columns = [table.columns[index] for index in layout["opponent"]]
        by_title = {name_key(column.title): column for column in columns}
        names_in_titles = set(map(name_key, names)) & by_title.keys()
        if len(names_in_titles) == len(names):
            players = []
            for index, name in enumerate(names):
                players.append(Entrant(name, index, by_title.pop(name_key(name))))
            return players + [Entrant(column.title, None, column) for column in by_title.values()]
        if len(columns) != len(names):
            raise Question("A crosstable needs a column for each of its rows.", "columns")
        return [Entrant(names[index], index, column) for index, column in enumerate(columns)]

    def _lists_each_twice(self) -> bool:
        """Otherwise the two halves are different matches, such as home and away."""
        if self.parsed.choices.mirrored:
            return self.parsed.choices.mirrored == "once"
        agreeing = []
        for meeting in self.meetings:
            own = self._outcomes(meeting.cell)
            other = self._outcomes(meeting.other_cell)
            if own and other:
                agreeing.append(_agree(own, other))
        if sum(agreeing) >= 0.8 * len(agreeing):
            return True
        is_symmetric = all(meeting.cell == meeting.other_cell for meeting in self.meetings)
        if sum(agreeing) <= 0.5 * len(agreeing) and not is_symmetric:
            return False
        question = Question("The two halves of the crosstable do not quite agree.", "mirrored")
        return self.parsed.ask(question, meanwhile="twice") == "once"

    def _outcomes(self, cell: str) -> list[Outcome]:
        """Empty for a cell that is only one player's own score."""
        if cells.is_retirement(cell):
            return _retirement(cell)
        if self.is_chess and (points := _chess_points(cell)):
            return [Outcome(outcomes.POINTS[outcomes.key(point)]) for point in points]
        if score := cells.score(cell):
            tally = score.points or sets_won(score.sets)
            return [Outcome(tuple(places_from_scores(tally, self.lowest_wins)), score)]
        if places := outcomes.LETTERS.get(outcomes.key(cell)):
            return [Outcome(places)]
        return []

    def read(self, meeting: Meeting) -> None:
        reason = cells.why_no_match(meeting.cell)
        other_reason = cells.why_no_match(meeting.other_cell)
        if not reason and not other_reason:
            self._read_results(meeting)
            return
        try:
            self._read_forfeits(meeting, reason or other_reason)
        except LeftOut as left_out:
            self.parsed.set_aside(self.details.table.numbers[meeting.row], left_out)
        if self.lists_each_twice:
            return
        # The two cells are different matches, so one of them may have been played.
        if not reason:
            self._read_results(meeting._replace(other_cell=""))
        elif not other_reason:
            self._read_results(meeting._replace(cell=""))

    def _read_results(self, meeting: Meeting) -> None:
        own, other = self._both_outcomes(meeting)
        if self.lists_each_twice and own and other:
            if not _agree(own, other):
                raise BadRow(DISAGREE)
            other = []
        for outcome in own:
            self._add(meeting.player, meeting.other, outcome)
        for outcome in other:
            self._add(meeting.other, meeting.player, outcome)

    def _read_forfeits(self, meeting: Meeting, reason: str) -> None:
        if reason != FORFEIT:
            raise LeftOut(reason)
        self.parsed.check_forfeits_are_kept()
        own = _forfeit(meeting.cell)
        other = _forfeit(meeting.other_cell)
        if not own and not other:
            raise LeftOut(forfeits.NO_WINNER)
        if self.lists_each_twice and own and other:
            if own != other.turned():
                raise LeftOut(forfeits.NO_WINNER)
            other = None
        if own:
            self._add(meeting.player, meeting.other, own)
        if other:
            self._add(meeting.other, meeting.player, other)

    def _both_outcomes(self, meeting: Meeting) -> tuple[list[Outcome], list[Outcome]]:
        own = self._outcomes(meeting.cell)
        other = self._outcomes(meeting.other_cell)
        if not own and cells.is_number(meeting.cell) and cells.is_number(meeting.other_cell):
            return self._from_own_scores(meeting), []
        if meeting.cell and not own:
            raise _unreadable(meeting.cell)
        if meeting.other_cell and not other:
            raise _unreadable(meeting.other_cell)
        return own, other

    def _from_own_scores(self, meeting: Meeting) -> list[Outcome]:
        """Each cell holds only its own player's score, so the two make one result."""
        own_score = cells.number(self.details.plain_number(meeting.cell))
        other_score = cells.number(self.details.plain_number(meeting.other_cell))
        joined = self._outcomes(f"{own_score}-{other_score}")
        if not joined:
            raise _unreadable(meeting.cell)
        return joined

    def _add(self, player: Entrant, other: Entrant, outcome: Outcome) -> None:
        place, other_place = outcome.places
        score, other_score = outcome.score.points or (None, None)
        sides = (Side((player.name,), place, score), Side((other.name,), other_place, other_score))
        match = self.details.parsed_match(
            player.row or 0,
            sides,
            sets=outcome.score.sets,
            lowest_wins=self.lowest_wins,
            has_score=True,
            ending=outcome.ending,
        )
        self.parsed.matches.append(match)


def _agree(own: list[Outcome], other: list[Outcome]) -> bool:
    """Whether two players' cells tell of the same results, each from their own side."""
    return own == [outcome.turned() for outcome in other]


def _retirement(cell: str) -> list[Outcome]:
    """Empty unless it says who won."""
    places = outcomes.verdict_on_retirement(cell)
    if not places:
        return []
    return [Outcome(places, cells.score(cell) or cells.Score(None), Ending.RETIRED)]


def _forfeit(cell: str) -> Outcome | None:
    """None unless it is one, and says who won."""
    if cells.why_no_match(cell) != FORFEIT:
        return None
    if forfeits.is_double(cell):
        return Outcome(outcomes.DRAW, ending=Ending.NO_RESULT)
    if places := forfeits.places_in(cell):
        return Outcome(places, ending=Ending.WALKOVER)
    return None


def _unreadable(cell: str) -> BadRow:
    if cells.is_retirement(cell):
        return BadRow(
            "Someone retired, and the cell does not say who won. A partial score cannot tell: "
            "start the cell with W or L."
        )
    return BadRow(cells.why_unreadable(cell))


def _chess_points(cell: str) -> list[str]:
    """One for each game: a double round robin has "1 ½" in a cell."""
    if outcomes.key(cell) in ("1", "0.5", "0"):
        return [cell]
    points = cell.split()
    if points and all(outcomes.key(point) in ("1", "0.5", "0", "=") for point in points):
        return points
    return []
