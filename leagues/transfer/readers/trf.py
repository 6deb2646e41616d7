"""FIDE's TRF-16: a line for each player, in fixed columns, with a block for each round."""

import datetime as dt
from collections import defaultdict
from typing import NamedTuple

from leagues.core.names import tidy
from leagues.core.results import Result
from leagues.transfer.readers import chess, dates, forfeits, outcomes, trf_dates
from leagues.transfer.readers.errors import BYE, UNPLAYED, BadRow, LeftOut
from leagues.transfer.readers.limits import check_size
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.namesakes import Person, distinct_names
from leagues.transfer.readers.parse_result import ParseResult

# A line starts with a code that says what it holds.
_CODE = slice(0, 3)
_PLAYER_LINE = "001"
_START_DATE_LINE = "042"
_END_DATE_LINE = "052"
_ROUND_DATES_LINE = "132"
_AFTER_CODE = slice(4, None)

# The columns of a player's line.
_STARTING_NUMBER = slice(4, 8)
_NAME = slice(14, 47)
_RATING = slice(48, 52)
_FIDE_ID = slice(57, 68)
_BIRTH_DATE = slice(69, 79)
_FIRST_BLOCK = 91
_BLOCK_WIDTH = 10

# The columns of a round's block, such as "  12 w 1  ".
_OPPONENT = slice(0, 4)
_COLOUR = 5
_RESULT = 7

# By a player's result and their opponent's.
_PLACES = {
    ("1", "0"): outcomes.FIRST_WINS,
    ("=", "="): outcomes.DRAW,
    ("0", "1"): outcomes.SECOND_WINS,
}

_UNMATCHED = "A game is not in the opponent’s line. The file may be cut short."


class RoundEntry(NamedTuple):
    opponent: str  # their starting number
    colour: str
    result: str


class Entrant(NamedTuple):
    line: int
    starting_number: str
    name: str
    blocks: list[str]

    def pairing(self, round_index: int) -> RoundEntry | None:
        if round_index >= len(self.blocks) or self.blocks[round_index].isspace():
            return None
        block = self.blocks[round_index]
        return RoundEntry(_unpadded(block[_OPPONENT]), block[_COLOUR].lower(), block[_RESULT])


def read(parsed: ParseResult, text: str) -> None:
    parsed.kind = "TRF"
    parsed.unit = "line"
    check_size(text.count("\n"), cells=len(text) // _BLOCK_WIDTH)
    lines = text.split("\n")
    entrants = _entrants(parsed, lines)
    round_dates = _round_dates(parsed, lines)
    date = parsed.default_date
    for round_index, listed in _by_round(entrants).items():
        date = round_dates.get(round_index, date)
        dated = f"{date} round {round_index + 1}" if round_dates else ""
        for entrant in listed:
            try:
                result = _result(parsed, entrant, entrants, round_index, date)
            except (BadRow, LeftOut) as reason:
                parsed.set_aside(entrant.line, reason)
                continue
            if result:
                parsed.matches.append(ParsedMatch(entrant.line, result, dated))


def _entrants(parsed: ParseResult, lines: list[str]) -> dict[str, Entrant]:
    """By starting number."""
    people = _people_by_line(parsed, lines)
    names = distinct_names(parsed, list(people.values()))
    entrants = {}
    for (line_number, person), name in zip(people.items(), names, strict=True):
        line = lines[line_number - 1]
        entrants[person.number] = Entrant(line_number, person.number, name, _blocks(line))
        chess.offer_rating(parsed, name, line[_RATING].strip(), line[_BIRTH_DATE])
    return entrants


def _people_by_line(parsed: ParseResult, lines: list[str]) -> dict[int, Person]:
    people = {}
    numbers_taken = set()
    for line_number, line in enumerate(lines, start=1):
        if line[_CODE] != _PLAYER_LINE:
            continue
        starting_number = _unpadded(line[_STARTING_NUMBER])
        name = tidy(line[_NAME])
        if not starting_number.isdecimal() or not name or starting_number in numbers_taken:
            fault = "The starting number or name is missing, or used twice."
            parsed.bad_rows[fault].append(line_number)
            continue
        numbers_taken.add(starting_number)
        people[line_number] = Person(name, starting_number, _unpadded(tidy(line[_FIDE_ID])))
    return people


def _unpadded(starting_number: str) -> str:
    return starting_number.strip().lstrip("0")


def _blocks(line: str) -> list[str]:
    starts = range(_FIRST_BLOCK, len(line), _BLOCK_WIDTH)
    return [line[start : start + _BLOCK_WIDTH].ljust(_BLOCK_WIDTH) for start in starts]


def _by_round(entrants: dict[str, Entrant]) -> dict[int, list[Entrant]]:
    """For each round in order, the entrants whose lines reach as far as it."""
    rounds = defaultdict(list)
    for entrant in entrants.values():
        for round_index in range(len(entrant.blocks)):
            rounds[round_index].append(entrant)
    return rounds


def _result(
    parsed: ParseResult,
    entrant: Entrant,
    entrants: dict[str, Entrant],
    round_index: int,
    date: dt.date,
) -> Result | None:
    """Each match is listed twice, and is taken from the line with the lower starting number."""
    pairing = entrant.pairing(round_index)
    if not pairing:
        return None
    if not pairing.opponent:
        raise LeftOut(BYE)
    opponent = entrants.get(pairing.opponent)
    if not opponent or opponent is entrant:
        raise BadRow(_UNMATCHED)
    their_pairing = opponent.pairing(round_index)
    if not their_pairing or their_pairing.opponent != entrant.starting_number:
        raise BadRow(_UNMATCHED)
    if int(entrant.starting_number) > int(opponent.starting_number):
        return None
    marks = (pairing.result, their_pairing.result)
    if marks in _PLACES:
        return _with_white_first(entrant, opponent, pairing.colour, _PLACES[marks], date)
    places = _forfeit_places(parsed, *marks)
    result = _with_white_first(entrant, opponent, pairing.colour, places, date)
    if "+" in marks:
        return forfeits.as_walkover(result)
    return forfeits.as_double_forfeit(result)


def _with_white_first(
    entrant: Entrant, opponent: Entrant, colour: str, places: tuple[int, int], date: dt.date
) -> Result:
    """`colour` is the entrant's, and so is the first of the places."""
    place, their_place = places
    if colour == "b":
        return chess.result_between(opponent.name, entrant.name, (their_place, place), date)
    return chess.result_between(entrant.name, opponent.name, (place, their_place), date)


def _forfeit_places(parsed: ParseResult, result: str, their_result: str) -> tuple[int, int]:
    """Of a game that has no rated result. Any but a forfeit that is kept is set aside."""
    if {result, their_result} & {"1", "="}:
        raise BadRow("The two players’ lines disagree on a result.")
    if result == " ":
        raise LeftOut(UNPLAYED)
    if result not in ("+", "-", "0"):
        raise LeftOut("unrated games")
    parsed.check_forfeits_are_kept()
    place = 1 if result == "+" else 2
    their_place = 1 if their_result == "+" else 2
    return place, their_place


def _round_dates(parsed: ParseResult, lines: list[str]) -> dict[int, dt.date]:
    """Those that are known, by round. The event's start stands in for the first round's."""
    lines_by_code = {line[_CODE]: line for line in lines}
    written_start = lines_by_code.get(_START_DATE_LINE, "")[_AFTER_CODE].strip()
    written_end = lines_by_code.get(_END_DATE_LINE, "")[_AFTER_CODE].strip()
    blocks = _blocks(lines_by_code.get(_ROUND_DATES_LINE, ""))
    written = [block.strip() for block in blocks]
    written = trf_dates.with_full_years(parsed, written, f"{written_start} {written_end}")
    round_dates = {}
    for round_index, when in enumerate(dates.read_dates(parsed, written)):
        if when:
            round_dates[round_index] = when.date
    if 0 not in round_dates:
        # The end date is read too, as it may settle the order of day and month.
        start, _ = dates.read_dates(parsed, [written_start, written_end])
        if start:
            round_dates[0] = start.date
    return round_dates
