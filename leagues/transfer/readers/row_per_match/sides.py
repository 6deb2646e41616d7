"""Which columns belong to each side, and what a row has in them."""

from dataclasses import dataclass
from typing import NamedTuple

from leagues.transfer.readers import cells, outcomes, partners, words
from leagues.transfer.readers.columns import Column, numbers_in, sampled_rows
from leagues.transfer.readers.details import Details
from leagues.transfer.readers.errors import BYE, BadRow, LeftOut, Question
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.partners import Names
from leagues.transfer.readers.roles import Layout, first_column, side_number
from leagues.transfer.readers.sheets import Row
from leagues.transfer.readers.vetting import fold_full_stops

NOBODY = ("", "-", "--", "---", "n/a")
NO_PARTNER = ("NULL", "null", "None", "none")


class SideColumns(NamedTuple):
    players: list[int]
    score: int | None
    place: int | None
    name: str = ""  # of a player who has a column of their own


@dataclass(slots=True)
class WrittenSides:
    """What one row says. Each list has an item for each side."""

    players: list[Names]
    score_cells: list[str]
    place_cells: list[str]


def side_columns(table: Grid, layout: Layout) -> list[SideColumns]:
    if layout["player_scores"] or layout["player_places"]:
        return _own_columns(table, layout)
    sides = []
    for number, players in enumerate(_player_columns(layout), start=1):
        score = first_column(layout, f"score{number}")
        place = first_column(layout, f"place{number}")
        sides.append(SideColumns(players, score, place))
    return sides


def _own_columns(table: Grid, layout: Layout) -> list[SideColumns]:
    columns = [table.columns[index] for index in layout["player_scores"] + layout["player_places"]]
    if len(columns) < 2 or not all(column.title for column in columns):
        raise Question("Two or more columns need a player’s name as their title.", "columns")
    sides = []
    for column, name in zip(columns, names_in_titles(columns), strict=True):
        if column.index in layout["player_scores"]:
            sides.append(SideColumns(players=[], score=column.index, place=None, name=name))
        else:
            sides.append(SideColumns(players=[], score=None, place=column.index, name=name))
    return sides


def names_in_titles(columns: list[Column]) -> list[str]:
    """Without a word that all of them have, as in "Ana score" and "Ben score"."""
    titles = [column.title.replace("_", " ").split() for column in columns]
    in_all = set.intersection(*map(set, titles))
    if not in_all or not columns[0].is_known:
        return [column.title for column in columns]
    names = []
    for title in titles:
        name = " ".join(word for word in title if word not in in_all)
        names.append(name.removesuffix("'s").removesuffix("’s").strip("[]()"))
    return names


def _player_columns(layout: Layout) -> list[list[int]]:
    if layout["finisher"]:
        sides = [[column] for column in layout["finisher"]]
    elif layout["beaten"]:
        sides = [layout["winner"], *([column] for column in layout["beaten"])]
    else:
        sides = _numbered_sides(layout)
    if len(sides) < 2 or not all(sides):
        raise Question("Each side needs a column of players’ names.", "columns")
    return sides


def _numbered_sides(layout: Layout) -> list[list[int]]:
    first = layout["player1"] or layout["home"]
    if not first and layout["loser"]:  # with no loser's column, the winner's only says who won
        first = layout["winner"]
    sides = [first, layout["player2"] or layout["away"] or layout["loser"]]
    for number in range(3, max(map(side_number, layout)) + 1):
        sides.append(layout[f"player{number}"])
    while sides and not sides[-1]:
        sides.pop()
    return sides


def name_columns(sides: list[SideColumns]) -> list[int]:
    columns = []
    for side in sides:
        columns += side.players
    return columns


class SideReader:
    def __init__(self, details: Details, sides: list[SideColumns]) -> None:
        self.details = details
        self.parsed = details.parsed
        self.sides = sides
        self.name_columns = name_columns(sides)
        written = set(details.endings.unmarked_names.values())
        for column in self.name_columns:
            written.update(details.table.columns[column].values)
        naming_someone = {cell for cell in written if cells.plain(cell) not in NOBODY}
        self.names_by_cell = partners.split(self.parsed, naming_someone)
        fold_full_stops(self.parsed, partners.all_names(self.names_by_cell))
        self.byes = {cell for cell in written if cells.plain(cell) in words.BYES}
        self.unfinished = {cell for cell in written if cell.endswith("&")}
        self.absences = {"x", "0"} if self._zero_means_absent() else {"x"}

    def _zero_means_absent(self) -> bool:
        """In players' own columns that are never blank, but often 0."""
        table = self.details.table
        columns = [table.columns[index] for index in self.details.layout["player_scores"]]
        if self.parsed.choices.zeros or len(columns) < 3:
            return self.parsed.choices.zeros == "absent"
        rows = [numbers_in(row) for row in sampled_rows(columns)]
        full_rows = [row for row in rows if len(row) == len(columns)]
        # Two players must be left to have played.
        could_be_absent = [row for row in full_rows if 0 < row.count(0) <= len(row) - 2]
        if len(could_be_absent) < len(rows) / 2:
            return False
        name = self.sides[could_be_absent[0].index(0)].name
        answers = {"absent": f"{name} did not play", "score": f"{name} played, and scored nothing"}
        question = Question(f"What does a 0 under {name} mean?", "zeros", answers)
        return self.parsed.ask(question, meanwhile="absent") == "absent"

    def check_names(self, row: Row) -> None:
        if not self.byes and not self.unfinished:
            return
        for column in self.name_columns:
            if row[column] in self.byes:
                raise LeftOut(BYE)
            if row[column] in self.unfinished:
                raise BadRow("A name ends in &, and the partner is missing.")

    def read(self, row: Row) -> WrittenSides:
        """With columns for more than two sides, a row need not use them all."""
        written = WrittenSides([], [], [])
        for side in self.sides:
            score_cell = "" if side.score is None else self.details.plain_number(row[side.score])
            place_cell = "" if side.place is None else row[side.place]
            players: Names
            if side.name:
                players = () if self._is_absent(score_cell, place_cell) else (side.name,)
                place_cell = _as_place(place_cell)
            else:
                players = self._players(row, side.players)
            if len(self.sides) > 2 and not _took_part(players, score_cell, place_cell):
                continue
            written.players.append(players)
            written.score_cells.append(score_cell)
            written.place_cells.append(place_cell)
        return written

    def _is_absent(self, score_cell: str, place_cell: str) -> bool:
        if cells.is_blank(score_cell or place_cell) or place_cell == "0":
            return True
        return outcomes.key(score_cell) in self.absences

    def _players(self, row: Row, columns: list[int]) -> Names:
        names: Names = ()
        for column in columns:
            if not names or row[column] not in NO_PARTNER:
                names += self.names_by_cell.get(row[column], ())
        if len(names) < 2:
            return names
        # Someone who plays alone may be written in both of the side's columns.
        by_player = {self.parsed.player_key(name): name for name in names}
        return tuple(by_player.values())


def _as_place(cell: str) -> str:
    """In a player's own column, W is first, and L or a mere tick is second."""
    if cells.place(cell) is not None:
        return cell
    if cells.plain(cell) in words.TICKS:
        return "2"
    return outcomes.as_place_cell(cell)


def _took_part(players: Names, score_cell: str, place_cell: str) -> bool:
    if cells.is_non_starter(score_cell) or cells.is_non_starter(place_cell):
        return False
    return bool(players) or bool(cells.number(score_cell))
