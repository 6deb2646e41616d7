"""Turn each row into a match, by weighing what its columns say of who won."""

from collections.abc import Sequence

from leagues.core.results import Side, sets_won
from leagues.transfer.readers import cells, ordering, outcomes, words
from leagues.transfer.readers.details import Details
from leagues.transfer.readers.errors import UNPLAYED, BadRow, LeftOut, Question, UnreadableFile
from leagues.transfer.readers.finishing import finishing_order, score_of
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.roles import Layout
from leagues.transfer.readers.row_per_match.named_winner import WinnerReader
from leagues.transfer.readers.row_per_match.result_cells import (
    JointResult,
    ResultCellReader,
    has_result_cells,
    turn_scores,
    turn_sets,
)
from leagues.transfer.readers.row_per_match.sides import (
    SideColumns,
    SideReader,
    WrittenSides,
    name_columns,
    side_columns,
)
from ratings.places import places_from_scores

Scores = list[float | None]  # one for each side


def read(parsed: ParseResult, table: Grid, layout: Layout) -> None:
    most_matches = parsed.target.most_matches
    if len(table.rows) > most_matches:
        raise UnreadableFile(
            f"The file has {len(table.rows):,} rows, and a league holds {most_matches:,} matches."
        )
    row_reader = RowReader(parsed, table, layout)
    matches = []
    for index, number in enumerate(table.numbers):
        try:
            matches.append(row_reader.read(index))
        except (BadRow, LeftOut) as reason:
            parsed.set_aside(number, reason)
    if len(parsed.unknown_winners) > 3 and len(matches) < len(table.rows) / 2:
        raise Question("The winner’s column seldom names one of the row’s players.", "columns")
    parsed.matches = ordering.oldest_first(matches)


class RowReader:
    def __init__(self, parsed: ParseResult, table: Grid, layout: Layout) -> None:
        self.parsed = parsed
        self.table = table
        self.layout = layout
        sides = side_columns(layout)
        # As under "Winner, Loser" or "1st, 2nd, 3rd".
        self.winner_is_first = bool(layout["finisher"]) or sides[0].players == layout["winner"]
        self._check_columns_say_who_won(sides)
        self.details = Details(parsed, table, layout, name_columns(sides))
        self.side_reader = SideReader(parsed, table, sides)
        self.result_reader = ResultCellReader(self.details, self.winner_is_first)
        self.winner_reader = None
        if layout["winner"] and not self.winner_is_first:
            self.winner_reader = WinnerReader(parsed, table, layout["winner"][0], sides)

    def _check_columns_say_who_won(self, sides: list[SideColumns]) -> None:
        if has_result_cells(self.layout):
            if len(sides) != 2:
                raise Question("A result in one cell needs exactly two sides.", "columns")
            return
        has_places = all(side.place is not None for side in sides)
        has_scores = all(side.score is not None for side in sides)
        if not (self.winner_is_first or self.layout["winner"] or has_places or has_scores):
            raise Question(
                "There is no way to tell who won: no scores, result or winner was found.", "columns"
            )

    def read(self, index: int) -> ParsedMatch:
        row = self.table.rows[index]
        self.side_reader.check_no_bye(row)
        self.details.check_played(row)
        written = self.side_reader.read(row)
        lowest_wins = self.parsed.lowest_wins(self.details.cell(row, "game"))
        joint = self.result_reader.read(row)
        scores = _scores(written, joint)
        sets = joint.sets

        places = self._stated_places(row, written, joint, scores, lowest_wins)
        if not places:
            places = _places_from_play(written, joint, scores, lowest_wins)
        if self._may_be_either_way_round(joint, places):
            first_won = places[0] < places[1]
            first_is_lower = first_won == lowest_wins
            scores = turn_scores(scores, first_is_lower)
            sets = turn_sets(sets, first_is_lower)

        sides = _finished_sides(written, places, scores)
        return self.details.parsed_match(index, sides, sets, self._home(row), lowest_wins)

    def _stated_places(
        self,
        row: list[str],
        written: WrittenSides,
        joint: JointResult,
        scores: Scores,
        lowest_wins: bool,
    ) -> Sequence[int] | None:
        """What the row says outright of who won, which outranks any score."""
        if self.winner_is_first:
            return _places_as_listed(written, scores)
        if self.winner_reader:
            winner = self.details.cell(row, "winner")
            if winner:
                return self.winner_reader.places(winner, written.players, scores, lowest_wins)
        return joint.places

    def _may_be_either_way_round(self, joint: JointResult, places: Sequence[int]) -> bool:
        """Where the winner is stated, a score in one cell may be written either way round."""
        if not (joint.points or joint.sets):
            return False
        is_draw = places[0] == places[1]
        return not is_draw and (self.winner_is_first or bool(self.layout["outcome"]))

    def _home(self, row: list[str]) -> int | None:
        """The index of the side that is at home, which can only be the first."""
        if self.layout["neutral"]:
            neutral_cell = row[self.layout["neutral"][0]]
            if outcomes.key(neutral_cell) in words.YES:
                return None
            return 0
        if self.layout["home"]:
            return 0
        return None


def _scores(written: WrittenSides, joint: JointResult) -> Scores:
    scores = [score_of(cell) for cell in written.score_cells]
    if joint.points and scores == [None, None]:
        return list(joint.points)
    return scores


def _places_as_listed(written: WrittenSides, scores: Scores) -> list[int]:
    has_losers = any(written.players[1:])
    if has_losers or any(scores):
        return list(range(1, len(written.players) + 1))
    if any(written.players):
        raise BadRow("A name is missing.")
    raise LeftOut(UNPLAYED)


def _places_from_play(
    written: WrittenSides, joint: JointResult, scores: Scores, lowest_wins: bool
) -> list[int]:
    if joint.points:
        return places_from_scores(joint.points, lowest_wins)
    if joint.sets and scores == [None, None]:
        return places_from_scores(sets_won(joint.sets, lowest_wins))
    return finishing_order(written.place_cells, written.score_cells, lowest_wins)


def _finished_sides(
    written: WrittenSides, places: Sequence[int], scores: Scores
) -> tuple[Side, ...]:
    if len(written.players) < 2 or not all(written.players):
        raise BadRow("A name is missing.")
    if len(scores) == 2 and None in scores:
        one_retired = any(cells.is_non_finisher(cell) for cell in written.score_cells)
        if one_retired:
            scores = [None, None]
    sides = []
    for index, players in enumerate(written.players):
        sides.append(Side(players, places[index], scores[index]))
    return tuple(sides)
