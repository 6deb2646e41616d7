"""Questions about what was read, whatever the format."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Collection

from leagues.core.names import name_key
from leagues.core.results import Ref, contradicts
from leagues.transfer.readers import cells, ordering, words
from leagues.transfer.readers.errors import BYE, Question
from leagues.transfer.readers.match_list import MatchList, ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult

# Where spreadsheets and databases start counting, which is what an empty date turns into.
EPOCHS = {
    dt.date(1899, 12, 30),
    dt.date(1899, 12, 31),
    dt.date(1900, 1, 1),
    dt.date(1904, 1, 1),
    dt.date(1970, 1, 1),
}


def fold_full_stops(parsed: ParseResult, names: Collection[str]) -> None:
    """A phone turns "Hal" and two spaces into "Hal."."""
    names_by_key = {name_key(name): name for name in names} | parsed.name_by_key
    for name in names:
        key = name_key(name)
        without_stop = key.removesuffix(".")
        if without_stop != key and without_stop in names_by_key:
            parsed.name_by_key.setdefault(key, names_by_key[without_stop])


def vet(parsed: ParseResult) -> None:
    if not parsed.exact:
        _vet_names(parsed)
        _vet_dates(parsed)
        _vet_direction(parsed)
        _vet_mirrors(parsed)
    undated = sum(not match.dated for match in parsed.matches)
    if undated:
        parsed.notes.append(
            f"Undated rows ({undated:,}) keep their order, on {parsed.default_date}."
        )


def _leave_out(
    parsed: ParseResult, reason: str, is_unwanted: Callable[[ParsedMatch], bool]
) -> None:
    kept = MatchList()
    for match in parsed.matches:
        if is_unwanted(match):
            parsed.left_out[reason].append(match.row)
        else:
            kept.append(match)
    parsed.matches = kept


def _leave_out_players(parsed: ParseResult, reason: str, names: set[str]) -> None:
    if names:
        _leave_out(parsed, reason, lambda match: not names.isdisjoint(match.result.players))


def _vet_names(parsed: ParseResult) -> None:
    byes = set()
    placeholders = set()
    numbers = set()
    for name in _new_names(parsed):
        if cells.plain(name) in words.BYES:
            byes.add(name)
        elif cells.plain(name) in words.PLACEHOLDERS:
            placeholders.add(name)
        elif cells.number(name) is not None:
            numbers.add(name)
    _leave_out_players(parsed, BYE, byes)
    _vet_placeholders(parsed, placeholders)
    _vet_numeric_names(parsed, numbers)


def _new_names(parsed: ParseResult) -> list[str]:
    players: set[Ref] = set()
    for match in parsed.matches:
        for side in match.result.sides:
            players.update(side.players)
    names = [str(player) for player in players]
    return [name for name in names if name_key(name) not in parsed.name_by_key]


def _vet_placeholders(parsed: ParseResult, names: set[str]) -> None:
    choice = parsed.choices.placeholders
    if names and not choice:
        raise Question(f"“{min(names)}” looks like a placeholder, not a player.", "placeholders")
    if choice == "skip":
        _leave_out_players(parsed, "placeholders", names)


def _vet_numeric_names(parsed: ParseResult, names: set[str]) -> None:
    choice = parsed.choices.numeric_names
    if names and not choice:
        raise Question(
            f"Some names are only numbers, such as “{min(names)}”. The columns may be misread.",
            "numeric_names",
        )
    if choice == "skip":
        _leave_out_players(parsed, "names that are numbers", names)


def _vet_dates(parsed: ParseResult) -> None:
    placeholders = _placeholder_dates(parsed.matches)
    choice = parsed.choices.placeholder_dates
    if not placeholders or choice == "keep":
        return
    if not choice:
        raise Question(
            f"The date {min(placeholders)} looks like a placeholder.", "placeholder_dates"
        )
    if choice == "skip":
        _leave_out(parsed, "placeholder dates", lambda match: match.result.date in placeholders)
    else:
        _make_undated(parsed, placeholders)


def _placeholder_dates(matches: MatchList) -> set[dt.date]:
    """The epochs that have no ordinary date within a year of them."""
    dates = {match.result.date for match in matches}
    ordinary_dates = dates - EPOCHS
    placeholders = set()
    for epoch in dates & EPOCHS:
        if not any(abs((date - epoch).days) < 366 for date in ordinary_dates):
            placeholders.add(epoch)
    return placeholders


def _make_undated(parsed: ParseResult, dates: set[dt.date]) -> None:
    matches = []
    for match in parsed.matches:
        if match.result.date in dates:
            result = match.result._replace(date=parsed.default_date)
            match = match._replace(result=result, dated="")
        matches.append(match)
    parsed.matches = ordering.by_date(matches)


def _vet_direction(parsed: ParseResult) -> None:
    """Where the winners that a file names keep having the wrong scores, ask which score wins."""
    wrong_as_set = 0
    wrong_if_reversed = 0
    for match in parsed.matches.first(200):
        if contradicts(match.result, match.lowest_wins):
            wrong_as_set += 1
        if contradicts(match.result, not match.lowest_wins):
            wrong_if_reversed += 1
    if wrong_if_reversed < wrong_as_set and not parsed.choices.wins:
        raise Question(
            "The winners’ scores do not fit this league’s rule. Which score wins?", "wins"
        )


def _vet_mirrors(parsed: ParseResult) -> None:
    """Some logs give each match twice, once for each player."""
    if len(parsed.matches) < 4 or parsed.choices.mirrored == "twice":
        return
    mirror_rows = _mirror_rows(parsed.matches)
    if len(mirror_rows) < 0.45 * len(parsed.matches):
        return
    if not parsed.choices.mirrored:
        raise Question("Nearly every row has a twin with the sides swapped.", "mirrored")
    _leave_out(parsed, "mirrored rows", lambda match: match.row in mirror_rows)


def _mirror_rows(matches: MatchList) -> set[int]:
    """The rows that repeat an earlier one of the same day, with its sides swapped."""
    without_twin: dict[int, int] = defaultdict(int)
    mirror_rows = set()
    for match in matches:
        result = match.result
        as_written = hash((result.date, result.sides))  # the sides would fill memory
        swapped = hash((result.date, result.sides[::-1]))
        if without_twin.get(swapped):
            without_twin[swapped] -= 1
            mirror_rows.add(match.row)
        else:
            without_twin[as_written] += 1
    return mirror_rows
