"""A Swiss crosstable: a row for each player, with a result and an opponent in each round."""

import re
from typing import NamedTuple

from leagues.core.endings import Ending
from leagues.core.results import Side
from leagues.transfer.readers import cells, outcomes
from leagues.transfer.readers.crosstable import DISAGREE
from leagues.transfer.readers.details import Details
from leagues.transfer.readers.errors import BYE, BadRow, LeftOut
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.roles import Layout, full_name

_RESULT_FIRST = re.compile(
    r"(?P<result>[wldxf+=-]) ?(?P<colour>[wb]?) ?(?P<opponent>\d{1,4})(?: ?\(?[wb]\)?)?"
)
_OPPONENT_FIRST = re.compile(
    r"(?P<opponent>\d{1,4}) ?(?P<colour>[wbs]) ?(?P<result>1|0?\.5|0|[=+-])"
)
_PLACES = outcomes.POINTS | outcomes.LETTERS | {"+": outcomes.FIRST_WINS, "-": outcomes.SECOND_WINS}
_FORFEIT_PLACES = {
    **dict.fromkeys("x+", outcomes.FIRST_WINS),
    **dict.fromkeys("f-", outcomes.SECOND_WINS),
}


class Pairing(NamedTuple):
    opponent: int
    places: tuple[int, int]
    is_black: bool
    is_forfeit: bool


def pairing_in(cell: str) -> Pairing | None:
    """From W12 or +12, in which X and F are forfeits, or from 12w1, in which + and - are."""
    for spelling, forfeit_marks in (_RESULT_FIRST, "xf"), (_OPPONENT_FIRST, "+-"):
        parts = spelling.fullmatch(cells.plain(cell))
        if not parts:
            continue
        result = parts["result"]
        is_forfeit = result in forfeit_marks
        places = _FORFEIT_PLACES[result] if is_forfeit else _PLACES[outcomes.key(result)]
        is_black = parts["colour"] in ("b", "s")  # s is for the German schwarz
        return Pairing(int(parts["opponent"]), places, is_black, is_forfeit)
    return None


def read(parsed: ParseResult, table: Grid, layout: Layout) -> None:
    """Players are numbered from 1 in the order of the rows."""
    details = Details(parsed, table, layout, layout["player"] + layout["round"])
    for column in layout["round"]:
        for index, row in enumerate(table.rows):
            try:
                if not cells.is_blank(row[column]):
                    _read_cell(details, index, column)
            except (BadRow, LeftOut) as reason:
                parsed.set_aside(table.numbers[index], reason)


def _read_cell(details: Details, index: int, column: int) -> None:
    """Each match is listed twice, and is taken from the upper row."""
    rows = details.table.rows
    pairing = pairing_in(rows[index][column])
    if not pairing or not pairing.opponent:
        raise LeftOut(BYE)
    other_index = pairing.opponent - 1
    if other_index >= len(rows):
        raise BadRow(DISAGREE)
    theirs = pairing_in(rows[other_index][column])
    if not theirs or theirs.opponent != index + 1:
        raise BadRow(DISAGREE)
    if other_index < index:
        return
    ending, (place, their_place) = _ending_and_places(details.parsed, pairing, theirs)
    sides = (
        Side((full_name(details.layout, rows[index]),), place),
        Side((full_name(details.layout, rows[other_index]),), their_place),
    )
    if pairing.is_black:
        sides = sides[::-1]
    details.parsed.matches.append(details.parsed_match(index, sides, has_score=True, ending=ending))


def _ending_and_places(
    parsed: ParseResult, pairing: Pairing, theirs: Pairing
) -> tuple[Ending, tuple[int, int]]:
    """The two players' cells must agree, unless both lost by forfeit."""
    ending = Ending.PLAYED
    if pairing.is_forfeit or theirs.is_forfeit:
        parsed.check_forfeits_are_kept()
        if pairing.places == theirs.places == outcomes.SECOND_WINS:
            return Ending.NO_RESULT, outcomes.DRAW
        ending = Ending.WALKOVER
    if pairing.places != theirs.places[::-1]:
        raise BadRow(DISAGREE)
    return ending, pairing.places
