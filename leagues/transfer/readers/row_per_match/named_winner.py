"""A column that says who won: by name, by a side's label such as "Red" or 2, or as a draw."""

from leagues.transfer.readers import cells, outcomes, partners, words
from leagues.transfer.readers.errors import BadRow, Question
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.headers import Header
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.partners import Names
from leagues.transfer.readers.row_per_match.sides import SideColumns
from ratings.places import places_from_scores

DRAW_KEYS = words.DRAWS | {"0", "0.5"}


class WinnerReader:
    def __init__(
        self, parsed: ParseResult, table: Grid, winner_column: int, sides: list[SideColumns]
    ) -> None:
        keys = {outcomes.key(cell) for cell in table.columns[winner_column].counts}
        if "0" in keys and keys <= {"0", "1"}:
            raise Question(
                "The winner’s column holds 0 and 1. If 1 means that side 1 won, make it "
                "the result. If it means side 2, swap the sides too.",
                "columns",
            )
        self.parsed = parsed
        self.side_count = len(sides)
        self.side_by_label = _side_by_label(table, sides)

    def places(
        self, cell: str, sides: list[Names], scores: list[float | None], lowest_wins: bool
    ) -> list[int]:
        cell = cells.without_verb(cell)
        winners = self._winners_by_name(cell, sides) or self._winners_by_label(cell, len(sides))
        places = [2] * len(sides)
        if len(sides) > 2 and None not in scores:  # the rest are placed by their scores
            by_score = places_from_scores([score or 0 for score in scores], lowest_wins)
            places = [1 + place for place in by_score]
        for index in winners:
            places[index] = 1
        return places

    def _winners_by_name(self, cell: str, sides: list[Names]) -> list[int]:
        """The indexes of the sides whose players the cell names, or none if that is unclear."""
        keys_by_side = [self._keys(players) for players in sides]
        everyone = set().union(*keys_by_side)
        named = {self.parsed.player_key(cell)}
        if not named <= everyone:
            named = self._keys(tuple(partners.LISTED.split(cell)))
        if not named <= everyone:
            return []
        winners = [index for index, keys in enumerate(keys_by_side) if named & keys]
        if len(winners) == len(sides) == 2:
            return []
        return winners

    def _keys(self, names: Names) -> set[str]:
        return {self.parsed.player_key(name) for name in names}

    def _winners_by_label(self, cell: str, side_count: int) -> list[int]:
        key = outcomes.key(cell)
        if self.parsed.player_key(cell) in words.DRAWS or key in DRAW_KEYS:
            return list(range(side_count))
        label = Header(key)
        # Once a side has dropped out of the row, the labels no longer line up with the rest.
        if label.is_plain and label.markers and side_count == self.side_count:
            index = self.side_by_label.get(label.marker)
            if index is not None:
                return [index]
        self.parsed.unknown_winners.add(cell)
        raise BadRow(unknown_winner(cell))


def unknown_winner(cell: str) -> str:
    return f"The winner “{cell[:100]}” is not one of the row’s players."


def _side_by_label(table: Grid, sides: list[SideColumns]) -> dict[str, int]:
    """What a winner's cell may call a side: its column's title, its colour or its number."""
    side_by_label = {str(index + 1): index for index in range(len(sides))}
    markers = [table.columns[side.players[0]].marker for side in sides if side.players]
    if len(set(markers)) == len(sides) and not "".join(markers).isdigit():
        for index, marker in enumerate(markers):
            side_by_label[marker] = index
    return side_by_label
