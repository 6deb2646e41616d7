"""What both layouts share: when a row's match was played, its extras, and its scores."""

import datetime as dt
from collections.abc import Sequence
from itertools import pairwise

from leagues.core.results import MAX_NOTE, Result, Sets, Side
from leagues.transfer.readers import cells, dates, words
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.reading import (
    FORFEIT,
    UNPLAYED,
    BadRow,
    LeftOut,
    ParsedMatch,
    ParseResult,
)
from leagues.transfer.readers.roles import Layout
from ratings.places import places_by

LEFT_OUT = {"forfeit": FORFEIT, "unplayed": UNPLAYED}


class Details:
    def __init__(
        self, reading: ParseResult, table: Grid, layout: Layout, names: Sequence[int]
    ) -> None:
        self.reading, self.table, self.layout = reading, table, layout
        if layout["note"] and not reading.exact:
            reading.notes.append("Notes are imported, and viewers can read them.")
        self.written = self._date_cells()
        self.when = dates.read_dates(reading, self.written)
        self.ignored = {*layout["-"], *layout["note"]}
        # Any column may say "walkover" or "postponed", even one that is otherwise ignored.
        self.remarks = [
            column.index
            for column in table.columns
            if not reading.exact
            and column.index not in (*names, *layout["game"])
            and (column.index not in layout["-"] or len(column.counts) < 20)
            and any(map(cells.not_a_match, column.counts))
        ]

    def _date_cells(self) -> list[str]:
        if not self.layout["date"]:
            return [""] * len(self.table.rows)
        column = self.table.columns[self.layout["date"][0]]
        written = [cell if cell in column.counts else "" for cell in column.values]
        if "" not in written or not written[0] or self.reading.choices.date:
            return written
        # Rows after the last date are undated, unless dates are only ever written once.
        once_a_day = self.layout["player"] or all(
            a != b for a, b in pairwise(filter(None, written))
        )
        end = len(written) if once_a_day else max(at for at, cell in enumerate(written) if cell)
        if "" in written[:end]:
            self.reading.notes.append("A row with no date takes the date above it.")
        return cells.filled_on(written[:end]) + written[end:]

    def cell(self, row: list[str], role: str) -> str:
        columns = self.layout[role]
        return "" if not columns or cells.is_blank(row[columns[0]]) else row[columns[0]]

    def check_played(self, row: list[str]) -> None:
        for at in self.remarks:
            is_vague = at in self.ignored and cells.plain(row[at]) in words.PLACEHOLDERS - {
                "void"
            } | {"*"}
            if (why := cells.not_a_match(row[at])) and not is_vague:
                raise LeftOut(LEFT_OUT[why])

    def entry(
        self, at: int, sides: tuple[Side, ...], sets: Sets, home: int | None, lowest: bool
    ) -> ParsedMatch:
        row, when, layout = self.table.rows[at], self.when[at], self.layout
        if self.written[at] and not when:
            raise BadRow("The date cannot be read.")
        date, time = when or (self.reading.default_date, None)
        weight: float | None = 1.0
        if layout["weight"] and (cell := self.cell(row, "weight")):
            weight = cells.number(cell)
        if weight is None:
            raise BadRow("The weight is not a number.")
        if layout["time"]:
            time = dates.clock(self.cell(row, "time")) or time
        note = (
            " · ".join(row[each] for each in layout["note"] if row[each]) if layout["note"] else ""
        )
        if len(note) > MAX_NOTE:
            raise BadRow(f"A note has at most {MAX_NOTE} characters.")
        result = Result(date, sides, weight, home, sets, note, time, self.cell(row, "game") or None)
        return ParsedMatch(self.table.numbers[at], result, date.isoformat() if when else "", lowest)


def score_of(cell: str) -> float | None:
    """None for a blank, or for someone who did not finish."""
    if (value := cells.number(cell)) is not None or cells.is_blank(cell) or is_out(cell):
        return value
    raise BadRow("A score is not a number.")


def is_out(cell: str) -> bool:
    return cells.plain(cell) in words.NON_FINISHERS


def is_absent(cell: str) -> bool:
    return cells.plain(cell) in words.NON_STARTERS


def finishing_order(places: Sequence[str], scores: Sequence[str], lowest_wins: bool) -> list[int]:
    """From places if there are any, or else from scores. Non-finishers share last place."""
    by_place = any(not cells.is_blank(cell) and not is_out(cell) for cell in places)
    if not by_place and all(map(cells.is_blank, [*places, *scores])):
        raise LeftOut(UNPLAYED)
    keys = []
    for place, score in zip(places, scores, strict=True):
        value = cells.place(place) if by_place else score_of(score)
        if value is None and not (is_out(place) or is_out(score)):
            raise BadRow(
                "A place is missing or cannot be read." if by_place else "A score is missing."
            )
        keys.append(
            (1, 0.0) if value is None else (0, value if by_place or lowest_wins else -value)
        )
    return places_by(keys)


def oldest_first(entries: list[ParsedMatch]) -> list[ParsedMatch]:
    """A newest-first file is turned round, so that each day's matches are in order too."""
    timed = all(entry.result.time for entry in entries)

    def when(entry: ParsedMatch) -> tuple[dt.date, dt.time | None]:
        return entry.result.date, entry.result.time if timed else None

    moments = [when(entry) for entry in entries if entry.dated or timed]
    rising = sum((a < b) - (a > b) for a, b in pairwise(moments) if a != b)
    return sorted(entries[::-1] if rising < 0 else entries, key=when)
