"""Turn each row into a match, by weighing what its columns say of who won."""

from collections.abc import Sequence

from leagues.core.endings import CO_OPERATIVE, Ending
from leagues.core.results import Side, sets_won
from leagues.transfer.readers import cells, conceding, outcomes, words
from leagues.transfer.readers.conceding import NOT_PLAYED_OUT, Scores
from leagues.transfer.readers.details import Details
from leagues.transfer.readers.errors import (
    BYE,
    NO_WAY_TO_TELL,
    UNPLAYED,
    BadRow,
    LeftOut,
    Question,
    UnreadableFile,
)
from leagues.transfer.readers.finishing import finishing_order, score_of
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.roles import IGNORE, Layout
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
from leagues.transfer.readers.sheets import Row
from ratings.places import places_from_scores


def read(parsed: ParseResult, table: Grid, layout: Layout) -> None:
    most_matches = parsed.target.most_matches
    if len(table.rows) > most_matches:
        raise UnreadableFile(
            f"The file has {len(table.rows):,} rows, and a league holds {most_matches:,} matches."
        )
    if layout["player_scores"] or layout["player_places"]:
        unused = [table.columns[index] for index in layout[IGNORE]]
        labels = [column.label for column in unused if column.counts]
        if labels:
            parsed.notes.append(f"These columns are not taken for players: {', '.join(labels)}.")
    row_reader = RowReader(parsed, table, layout)
    row_reader.details.read_in_order(range(len(table.rows)), row_reader.read)


class RowReader:
    def __init__(self, parsed: ParseResult, table: Grid, layout: Layout) -> None:
        self.parsed = parsed
        self.table = table
        self.layout = layout
        sides = side_columns(table, layout)
        # As under "Winner, Loser" or "1st, 2nd, 3rd".
        starts_with_winner = bool(layout["winner"]) and sides[0].players == layout["winner"]
        self.winner_is_first = starts_with_winner or bool(layout["finisher"])
        self._check_columns_say_who_won(sides)
        self.details = Details(parsed, table, layout, name_columns(sides))
        self.side_reader = SideReader(self.details, sides)
        self.result_reader = ResultCellReader(self.details, self.winner_is_first)
        self.winner_reader = None
        if layout["winner"] and not self.winner_is_first:
            self.winner_reader = WinnerReader(parsed, table, layout["winner"][0], sides)
        self.turns_scores = self._scores_follow_the_winner(sides)

    def _check_columns_say_who_won(self, sides: list[SideColumns]) -> None:
        if has_result_cells(self.layout):
            if len(sides) != 2:
                raise Question("A result in one cell needs exactly two sides.", "columns")
            return
        has_places = all(side.place is not None for side in sides)
        has_scores = all(side.score is not None for side in sides)
        if not (self.winner_is_first or self.layout["winner"] or has_places or has_scores):
            raise Question(NO_WAY_TO_TELL, "columns")

    def _scores_follow_the_winner(self, sides: list[SideColumns]) -> bool:
        """Where the winner is stated, the score may not be in the order of the names."""
        if len(sides) != 2:
            return False
        first, second = sides
        if first.score is not None:
            first_column = self.table.columns[first.score]
            second_column = self.table.columns[second.score or 0]
            is_so_titled = "winner" in first_column.concepts and "loser" in second_column.concepts
            return bool(self.winner_reader) and is_so_titled
        if self.winner_is_first:
            return True
        if self.layout["outcome"] and self.result_reader.outcome_scheme in outcomes.OWN_RESULTS:
            return True
        is_stated = bool(self.winner_reader or self.layout["outcome"])
        return is_stated and self.result_reader.puts_winner_first()

    def read(self, index: int) -> ParsedMatch:
        row = self.table.rows[index]
        self.side_reader.check_names(row)
        ending = self.details.endings.read(index)
        if ending in CO_OPERATIVE:
            raise BadRow("A co-operative game has one side, and this row has several.")
        if ending in NOT_PLAYED_OUT:
            row = self.details.endings.without_marks(row)
        written = self.side_reader.read(row)
        lowest_wins = self.parsed.lowest_wins(self.details.cell(row, "game"))
        joint = self.result_reader.read(row)
        ending = _settled_ending(ending, written, joint)
        if ending in NOT_PLAYED_OUT:
            return self._not_played_out(index, row, ending, written, joint, lowest_wins)
        scores = _scores(written, joint)
        sets = joint.sets

        places = self._stated_places(row, written, joint, scores, lowest_wins)
        if not places:
            places = _places_from_play(written, joint, scores, lowest_wins)
        elif self.turns_scores and places[0] != places[1]:
            first_won = places[0] < places[1]
            first_is_lower = first_won == lowest_wins
            scores = turn_scores(scores, first_is_lower)
            sets = turn_sets(sets, first_is_lower)

        sides = _finished_sides(written, places, scores)
        has_score = bool(joint.places and self.layout["result"])  # such as 1-0
        return self.details.parsed_match(
            index,
            sides,
            sets=sets,
            home=self._home(row),
            lowest_wins=lowest_wins,
            has_score=has_score,
            ending=ending,
        )

    def _not_played_out(
        self,
        index: int,
        row: Row,
        ending: Ending,
        written: WrittenSides,
        joint: JointResult,
        lowest_wins: bool,
    ) -> ParsedMatch:
        scores = conceding.partial_scores(written.score_cells)
        if joint.points and scores == [None, None]:
            scores = list(joint.points)
        sets = joint.sets

        no_scores: Scores = [None] * len(scores)  # so that a level one is not taken for a draw
        places: Sequence[int] | None = [1] * len(scores)
        if ending != Ending.NO_RESULT:
            places = self._stated_places(row, written, joint, no_scores, lowest_wins)
        if not places and ending == Ending.WALKOVER:
            places = conceding.after_forfeit(self.details, index, written.place_cells, scores, sets)
        elif not places:
            places = conceding.after_retirement(
                self.details, [index], written.players, written.place_cells, written.score_cells
            )

        if self._is_written_the_other_way(places, lowest_wins):
            scores = scores[::-1]
            sets = cells.swap_sets(sets)
        sides = _finished_sides(written, places, scores)
        return self.details.parsed_match(
            index, sides, sets=sets, home=self._home(row), lowest_wins=lowest_wins, ending=ending
        )

    def _is_written_the_other_way(self, places: Sequence[int], lowest_wins: bool) -> bool:
        """Of a partial score. Its winner may be behind, so it goes as the other rows' scores go."""
        if not self.turns_scores:
            return False
        if self.winner_is_first:
            higher_first, lower_first = self.result_reader.higher_and_lower_first
            if lowest_wins:
                return higher_first > lower_first
            return lower_first > higher_first
        if self.result_reader.has_cells and not self.result_reader.puts_winner_first():
            return False
        return places[1] < places[0]  # the second side won

    def _stated_places(
        self, row: Row, written: WrittenSides, joint: JointResult, scores: Scores, lowest_wins: bool
    ) -> Sequence[int] | None:
        """What the row says outright of who won, which outranks any score."""
        if self.layout["draw"] and _says_draw(self.details.cell(row, "draw")):
            return [1] * len(written.players)
        if self.winner_is_first:
            return self._places_as_listed(written, joint, scores)
        if self.winner_reader:
            winner = self.details.cell(row, "winner")
            if winner:
                return self.winner_reader.places(winner, written.players, scores, lowest_wins)
        return joint.places

    def _places_as_listed(
        self, written: WrittenSides, joint: JointResult, scores: Scores
    ) -> Sequence[int]:
        has_losers = any(written.players[1:])
        if not has_losers and not any(scores):
            if any(written.players):
                raise BadRow("A name is missing.")
            raise LeftOut(UNPLAYED)
        if joint.places == outcomes.DRAW or self._is_level_and_drawn(written, scores):
            return outcomes.DRAW
        if self.layout["beaten"]:
            return [1] + [2] * (len(written.players) - 1)
        return range(1, len(written.players) + 1)

    def _is_level_and_drawn(self, written: WrittenSides, scores: Scores) -> bool:
        """Under "Winner, Loser", 2-2 may be a draw, or have been settled by a shoot-out."""
        if not self.layout["loser"] or self.layout["draw"] or len(scores) != 2:
            return False
        score, other_score = scores
        if score is None or score != other_score:
            return False
        choice = self.parsed.choices.level_scores
        if not choice and not self._writes_draws():
            question = _question_of_level_score(written, score)
            choice = self.parsed.ask(question, meanwhile="draw")
        return choice != "winner"

    def _writes_draws(self) -> bool:
        for index in self.layout["result"]:
            if any(cells.plain(cell) in words.DRAWS for cell in self.table.columns[index].counts):
                return True
        return False

    def _home(self, row: Row) -> int | None:
        """The index of the side that is at home, which can only be the first."""
        if self.layout["neutral"]:
            neutral_cell = row[self.layout["neutral"][0]]
            if outcomes.key(neutral_cell) in words.YES:
                return None
            return 0
        if self.layout["home"]:
            return 0
        return None


def _settled_ending(ending: Ending, written: WrittenSides, joint: JointResult) -> Ending:
    """The row's sides and its result can overrule what its remarks say."""
    if joint.is_double_forfeit:
        return Ending.NO_RESULT
    if ending == Ending.RETIRED and len(written.players) != 2:  # the others played on
        return Ending.PLAYED
    if ending == Ending.WALKOVER and not all(written.players):
        raise LeftOut(BYE)
    return ending


def _question_of_level_score(written: WrittenSides, score: float) -> Question:
    first, second = (" & ".join(players) for players in written.players)
    level = f"{score:g}–{score:g}"
    answers = {
        "draw": f"{first} drew with {second} {level}",
        "winner": f"{first} beat {second} after {level}",
    }
    return Question("Is a level score under Winner a draw?", "level_scores", answers)


def _says_draw(cell: str) -> bool:
    return outcomes.key(cell) in words.YES | words.DRAWS


def _scores(written: WrittenSides, joint: JointResult) -> Scores:
    scores = [score_of(cell) for cell in written.score_cells]
    if joint.points and scores == [None, None]:
        return list(joint.points)
    return scores


def _places_from_play(
    written: WrittenSides, joint: JointResult, scores: Scores, lowest_wins: bool
) -> list[int]:
    if joint.points:
        return places_from_scores(joint.points, lowest_wins)
    if joint.sets and scores == [None, None]:
        return places_from_scores(sets_won(joint.sets, lowest_wins))
    numbers = [score for score in scores if score is not None]
    if len(numbers) == len(scores) > 1 and not any(written.place_cells):  # the usual case, quickly
        return places_from_scores(numbers, lowest_wins)
    return finishing_order(written.place_cells, written.score_cells, lowest_wins)


def _finished_sides(
    written: WrittenSides, places: Sequence[int], scores: Scores
) -> tuple[Side, ...]:
    if len(written.players) < 2 or not all(written.players):
        raise BadRow("A name is missing.")
    if len(scores) == 2 and None in scores:
        one_gave_up = any(cells.is_non_finisher(cell) for cell in written.score_cells)
        if one_gave_up:
            scores = [None, None]
    sides = []
    for index, players in enumerate(written.players):
        sides.append(Side(players, places[index], scores[index]))
    return tuple(sides)
