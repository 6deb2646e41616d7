"""Which columns belong to each side, and what a row has in them."""

from dataclasses import dataclass
from typing import NamedTuple

from leagues.transfer.readers import cells, partners, words
from leagues.transfer.readers.errors import BYE, LeftOut, Question
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.partners import Names
from leagues.transfer.readers.roles import MAX_NUMBERED_SIDE, Layout, first_column
from leagues.transfer.readers.vetting import fold_full_stops

NOBODY = ("", "-", "--", "---", "n/a")


class SideColumns(NamedTuple):
    players: list[int]
    score: int | None
    place: int | None


@dataclass(slots=True)
class WrittenSides:
    """What one row says. Each list has an item for each side."""

    players: list[Names]
    score_cells: list[str]
    place_cells: list[str]


def side_columns(layout: Layout) -> list[SideColumns]:
    sides = []
    for number, players in enumerate(_player_columns(layout), start=1):
        score = first_column(layout, f"score{number}")
        place = first_column(layout, f"place{number}")
        sides.append(SideColumns(players, score, place))
    return sides


def _player_columns(layout: Layout) -> list[list[int]]:
    if layout["finisher"]:
        return [[column] for column in layout["finisher"]]
    sides = _first_two_sides(layout)
    for number in range(3, MAX_NUMBERED_SIDE + 1):
        sides.append(layout[f"player{number}"])
    while not sides[-1]:
        sides.pop()
    return sides


def _first_two_sides(layout: Layout) -> list[list[int]]:
    first = layout["player1"] or layout["home"]
    if not first and layout["loser"]:  # with no loser's column, the winner's only says who won
        first = layout["winner"]
    second = layout["player2"] or layout["away"] or layout["loser"]
    if not (first and second):
        raise Question("Two columns of players’ names are needed, and were not found.", "columns")
    return [first, second]


def name_columns(sides: list[SideColumns]) -> list[int]:
    columns = []
    for side in sides:
        columns += side.players
    return columns


class SideReader:
    def __init__(self, parsed: ParseResult, table: Grid, sides: list[SideColumns]) -> None:
        self.parsed = parsed
        self.sides = sides
        self.name_columns = name_columns(sides)
        written: set[str] = set()
        for column in self.name_columns:
            written.update(table.columns[column].values)
        naming_someone = {cell for cell in written if cells.plain(cell) not in NOBODY}
        self.names_by_cell = partners.split(parsed, naming_someone)
        fold_full_stops(parsed, partners.all_names(self.names_by_cell))
        self.byes = {cell for cell in written if cells.plain(cell) in words.BYES}

    def check_no_bye(self, row: list[str]) -> None:
        if not self.byes:
            return
        for column in self.name_columns:
            if row[column] in self.byes:
                raise LeftOut(BYE)

    def read(self, row: list[str]) -> WrittenSides:
        """With columns for more than two sides, a row need not use them all."""
        written = WrittenSides([], [], [])
        for side in self.sides:
            players = self._players(row, side.players)
            score_cell = "" if side.score is None else row[side.score]
            place_cell = "" if side.place is None else row[side.place]
            if len(self.sides) > 2 and not _took_part(players, score_cell, place_cell):
                continue
            written.players.append(players)
            written.score_cells.append(score_cell)
            written.place_cells.append(place_cell)
        return written

    def _players(self, row: list[str], columns: list[int]) -> Names:
        names: Names = ()
        for column in columns:
            names += self.names_by_cell.get(row[column], ())
        if len(names) < 2:
            return names
        # Someone who plays alone may be written in both of the side's columns.
        by_player = {self.parsed.player_key(name): name for name in names}
        return tuple(by_player.values())


def _took_part(players: Names, score_cell: str, place_cell: str) -> bool:
    if cells.is_non_starter(score_cell) or cells.is_non_starter(place_cell):
        return False
    return bool(players) or not cells.is_blank(score_cell)
