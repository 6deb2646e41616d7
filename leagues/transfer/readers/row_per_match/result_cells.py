"""Results that cover both sides at once: a score such as 11-7, a W or an L, or set scores."""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from leagues.core.results import Sets, sets_won
from leagues.transfer.readers import cells, outcomes, words
from leagues.transfer.readers.columns import SAMPLED
from leagues.transfer.readers.details import Details
from leagues.transfer.readers.errors import BadRow, LeftOut
from leagues.transfer.readers.roles import Layout
from leagues.transfer.readers.sheets import Row

ROLES = ("result", "outcome", "set", "setpoints1")


class JointResult(NamedTuple):
    """The first side comes first in each. A row may give any of them, or none."""

    points: tuple[float, float] | None = None
    sets: Sets = ()
    places: tuple[int, int] | None = None
    is_double_forfeit: bool = False


NO_RESULT = JointResult()


def has_result_cells(layout: Layout) -> bool:
    return any(layout[role] for role in ROLES)


class ResultCellReader:
    def __init__(self, details: Details, winner_is_first: bool) -> None:
        self.details = details
        self.layout = details.layout
        self.winner_is_first = winner_is_first
        self.has_cells = has_result_cells(self.layout)
        self.result_scheme = self._scheme_of("result")
        self.outcome_scheme = self._scheme_of("outcome") or outcomes.LETTERS

    def _scheme_of(self, role: str) -> outcomes.Scheme | None:
        if not self.layout[role]:
            return None
        return self.details.table.columns[self.layout[role][0]].scheme

    def puts_winner_first(self) -> bool:
        """Whether the higher number comes first all down the table, whoever won."""
        higher_first, lower_first = self.higher_and_lower_first
        return higher_first >= max(3, 20 * lower_first)

    @cached_property
    def higher_and_lower_first(self) -> tuple[int, int]:
        """How many of the first rows have each. A partial score says nothing of the order."""
        higher_first = 0
        lower_first = 0
        for index, row in enumerate(self.details.table.rows[:SAMPLED]):
            if self.details.endings.retirement_cells([index]):
                continue
            with suppress(BadRow, LeftOut):
                result = self.read(row)
                first, second = result.points or sets_won(result.sets)
                higher_first += first > second
                lower_first += first < second
        return higher_first, lower_first

    @cached_property
    def _lists_sets(self) -> bool:
        column = self.details.table.columns[self.layout["result"][0]]
        return column.mostly(cells.lists_sets, 0.3)

    def read(self, row: Row) -> JointResult:
        if not self.has_cells:
            return NO_RESULT
        sets = self._sets(row)
        result = self._result(self.details.cell(row, "result"))
        outcome = self._outcome(self.details.cell(row, "outcome"))
        places = outcome or result.places
        return JointResult(result.points, result.sets or sets, places, result.is_double_forfeit)

    def _result(self, cell: str) -> JointResult:
        if not cell:
            return NO_RESULT
        if self.details.endings.retirements and cells.is_retirement(cell):
            return self._result_so_far(cell)
        if self.result_scheme:
            key = outcomes.key(cell)
            if self.result_scheme is outcomes.POINTS and key == "0-0":
                self.details.parsed.check_forfeits_are_kept()
                return JointResult(is_double_forfeit=True)
            if key in self.result_scheme:
                return JointResult(places=self.result_scheme[key])
        score = cells.score(cell)
        if score:
            return JointResult(score.points, score.sets)
        if self.layout["winner"] and cells.plain(cell) in words.DRAWS:
            return JointResult(places=outcomes.DRAW)
        if self.winner_is_first or cell in cells.VERSUS:
            return NO_RESULT
        raise BadRow(cells.why_unreadable(cell))

    def _result_so_far(self, cell: str) -> JointResult:
        key = outcomes.key(cells.without_retirement(cell))
        if self.result_scheme and key in self.result_scheme:
            return JointResult(places=self.result_scheme[key])
        places = outcomes.verdict_on_retirement(cell)
        points, sets = cells.score(cell) or cells.Score(None)
        if points and not sets and self._lists_sets:  # it ended in the first set
            first, second = points
            return JointResult(sets=((int(first), int(second)),), places=places)
        return JointResult(points, sets, places)

    def _outcome(self, cell: str) -> tuple[int, int] | None:
        if not cell:
            return None
        places = self.outcome_scheme.get(outcomes.key(cell))
        if places:
            return places
        if cells.is_retirement(cell):
            return self.outcome_scheme.get(outcomes.key(cells.without_retirement(cell)))
        raise BadRow(cells.why_unreadable(cell))

    def _sets(self, row: Row) -> Sets:
        sets: list[tuple[int, int]] = []
        for cell in self._written_sets(row):
            score = cells.score(cell)
            if not score:
                if cells.is_retirement(cell):  # the mark alone, in the set that was not played
                    continue
                raise BadRow(cells.why_unreadable(cell))
            if score.sets:
                sets += score.sets
            elif score.points and any(score.points):  # 0-0 pads a set that was not needed
                first, second = score.points
                sets.append((int(first), int(second)))
        return tuple(sets)

    def _written_sets(self, row: Row) -> list[str]:
        """A set that is spread over two columns is joined, as if it were in one."""
        written = []
        for column in self.layout["set"]:
            if not cells.is_blank(row[column]):
                written.append(row[column])
        pairs = zip(self.layout["setpoints1"], self.layout["setpoints2"], strict=False)
        for first_column, second_column in pairs:
            first = row[first_column]
            second = row[second_column]
            if not (cells.is_blank(first) and cells.is_blank(second)):
                written.append(f"{outcomes.key(first)}-{outcomes.key(second)}")
        return written


def turn_sets(sets: Sets, first_is_lower: bool) -> Sets:
    """The way round in which the first side has the lower points in most sets, or the higher."""
    agreeing, disagreeing = sets_won(sets, first_is_lower)
    if agreeing >= disagreeing:
        return sets
    return cells.swap_sets(sets)


def turn_scores(scores: list[float | None], first_is_lower: bool) -> list[float | None]:
    if None in scores:
        return scores
    numbers = [score or 0 for score in scores]
    return [*sorted(numbers, reverse=not first_is_lower)]
