"""Questions about what was read, whatever the format."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Collection

from leagues.core.names import name_key
from leagues.core.results import contradicts
from leagues.transfer.readers import cells, words
from leagues.transfer.readers.reading import BYE, ParsedMatch, ParseResult, Question

# Where spreadsheets and databases start counting, which is what an empty date turns into.
EPOCHS = {
    dt.date(*day)
    for day in [(1899, 12, 30), (1899, 12, 31), (1900, 1, 1), (1904, 1, 1), (1970, 1, 1)]
}


def fold_full_stops(reading: ParseResult, names: Collection[str]) -> None:
    """A phone turns "Hal" and two spaces into "Hal."."""
    bare = {name_key(name): name for name in names} | reading.meant
    for name in names:
        key = name_key(name)
        if key.endswith(".") and key[:-1] in bare:
            reading.meant.setdefault(key, bare[key[:-1]])


def vet(reading: ParseResult) -> None:
    if not reading.exact:
        _vet_names(reading)
        _vet_dates(reading)
        _vet_direction(reading)
        _vet_mirrors(reading)
    undated = sum(not entry.dated for entry in reading.entries)
    if undated:
        reading.notes.append(
            f"Undated rows ({undated:,}) keep their order, on {reading.default_date}."
        )


def _leave_out(reading: ParseResult, why: str, test: Callable[[ParsedMatch], object]) -> None:
    if rows := [entry.row for entry in reading.entries if test(entry)]:
        reading.left_out[why] += rows
        reading.entries = [entry for entry in reading.entries if not test(entry)]


def _vet_names(reading: ParseResult) -> None:
    written = {
        str(name)
        for entry in reading.entries
        for side in entry.result.sides
        for name in side.players
    }
    new = {name: cells.plain(name) for name in written if name_key(name) not in reading.meant}
    if byes := {name for name, plain in new.items() if plain in words.BYES}:
        _leave_out(reading, BYE, lambda entry: byes.intersection(entry.result.players))
    if stand_ins := {name for name, plain in new.items() if plain in words.PLACEHOLDERS}:
        if not reading.choices.placeholders:
            raise Question(
                f"“{min(stand_ins)}” looks like a placeholder, not a player.",
                "placeholders",
            )
        if reading.choices.placeholders == "skip":
            _leave_out(
                reading, "placeholders", lambda entry: stand_ins.intersection(entry.result.players)
            )
    if numbers := {name for name in new if cells.number(name) is not None}:
        if not reading.choices.numeric_names:
            raise Question(
                f"Some names are only numbers, such as “{min(numbers)}”. The columns may "
                "be misread.",
                "numeric_names",
            )
        if reading.choices.numeric_names == "skip":
            _leave_out(
                reading,
                "names that are numbers",
                lambda entry: numbers.intersection(entry.result.players),
            )


def _vet_dates(reading: ParseResult) -> None:
    days = {entry.result.date for entry in reading.entries}
    lonely = {
        e for e in days & EPOCHS if not any(abs((day - e).days) < 366 for day in days - EPOCHS)
    }
    choice = reading.choices.placeholder_dates
    if not lonely or choice == "keep":
        return
    if not choice:
        raise Question(
            f"The date {min(lonely)} looks like a placeholder.",
            "placeholder_dates",
        )
    if choice == "skip":
        _leave_out(reading, "placeholder dates", lambda entry: entry.result.date in lonely)
        return
    reading.entries = [
        entry._replace(result=entry.result._replace(date=reading.default_date), dated="")
        if entry.result.date in lonely
        else entry
        for entry in reading.entries
    ]
    reading.entries.sort(key=lambda entry: entry.result.date)


def _vet_direction(reading: ParseResult) -> None:
    """Where the winners that a file names keep having the wrong scores, ask which score wins."""
    sample = reading.entries[:200]
    as_set, reverse = (
        sum(contradicts(e.result, e.lowest_wins != flip) for e in sample) for flip in (False, True)
    )
    if reverse < as_set and not reading.choices.wins:
        raise Question(
            "The winners’ scores do not fit this league’s rule. Which score wins?",
            "wins",
        )


def _vet_mirrors(reading: ParseResult) -> None:
    """Some logs give each match twice, once for each player."""
    if len(reading.entries) < 4 or reading.choices.mirrored == "twice":
        return
    waiting: Counter[object] = Counter()
    mirrors = set()
    for entry in reading.entries:
        date, sides = entry.result[:2]
        if waiting[date, sides[::-1]]:
            waiting[date, sides[::-1]] -= 1
            mirrors.add(entry.row)
        else:
            waiting[date, sides] += 1
    if len(mirrors) < 0.45 * len(reading.entries):
        return
    if not reading.choices.mirrored:
        raise Question("Nearly every row has a twin with the sides swapped.", "mirrored")
    _leave_out(reading, "mirrored rows", lambda entry: entry.row in mirrors)
