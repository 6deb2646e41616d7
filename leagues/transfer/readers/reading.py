"""What every reader is given, and what it fills in."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from leagues.core.errors import Refusal
from leagues.core.names import name_key
from leagues.core.results import Result
from leagues.transfer.readers.errors import UnreadableFile

MAX_FILE = 64 * 2**20
MAX_UNPACKED = 256 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 250
MAX_CELLS = 12_000_000

# Common reasons for leaving a row out, as the preview words them.
UNPLAYED = "unplayed fixtures"
BYE = "byes"
FORFEIT = "forfeits"

# The choices that are one of a few answers.
ANSWERS = {
    "date_order": {"dmy": "Day, month, year", "mdy": "Month, day, year", "ymd": "Year, month, day"},
    "wins": {"highest": "The highest", "lowest": "The lowest"},
    "partners": {"split": "Partners", "whole": "One name"},
    "placeholders": {"skip": "Leave those matches out", "keep": "They are real players"},
    "placeholder_dates": {
        "keep": "Keep the date",
        "undated": "Treat them as undated",
        "skip": "Leave those matches out",
    },
    "numeric_names": {"keep": "They are players", "skip": "Leave those matches out"},
    "mirrored": {
        "once": "Each match is listed from both sides",
        "twice": "They are separate matches",
    },
    "repeats": {
        "skip": "They are the same matches: skip them",
        "add": "They are rematches: add them",
    },
}


class Question(Refusal):
    """The file can be read in more than one way. `option` names the choice that settles it."""

    def __init__(self, text: str, option: str, answers: Mapping[str, str] | None = None) -> None:
        super().__init__(text, code="ambiguous_file")
        self.option = option
        self.answers = answers or ANSWERS.get(option, {})


class BadRow(Exception):
    """A row that cannot be read. The message says why."""


class LeftOut(Exception):
    """A row that is in order, but is no match to rate."""


@dataclass(frozen=True)
class ImportChoices:
    """Each is an option of the command and a field of the preview. Empty means work it out."""

    sheet: str = ""
    encoding: str = ""
    columns: Sequence[str] = ()
    date_order: str = ""
    year: int | None = None
    date: dt.date | None = None
    wins: str = ""
    partners: str = ""
    placeholders: str = ""
    placeholder_dates: str = ""
    numeric_names: str = ""
    mirrored: str = ""
    repeats: str = ""
    use_ratings: bool = False
    skip_bad_rows: bool = False
    players: Mapping[str, str] = field(default_factory=dict)  # a spelling, and who it means


@dataclass(frozen=True)
class TargetLeague:
    """What a reader may know of the league."""

    today: dt.date
    zone: dt.tzinfo = dt.UTC
    names: Mapping[str, str] = field(default_factory=dict)  # by the key of any spelling
    lowest_wins: bool = False
    games: Mapping[str, bool] = field(default_factory=dict)  # whether lowest wins, by key
    most_matches: int = MAX_ROWS


class ParsedMatch(NamedTuple):
    """A match with its players as the file spells them."""

    row: int
    result: Result
    dated: str  # what the file says of when, to know the row again; empty if nothing
    lowest_wins: bool = False
    void: bool = False
    source: str = ""  # only a league export brings its own


class ColumnView(NamedTuple):
    title: str
    examples: list[str]
    role: str


@dataclass
class ParseResult:
    choices: ImportChoices
    target: TargetLeague
    kind: str = ""
    unit: str = "row"
    encoding: str = ""
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    columns: list[ColumnView] = field(default_factory=list)
    date_order: str = ""
    matches: list[ParsedMatch] = field(default_factory=list)
    roster: dict[str, dict[str, Any]] = field(default_factory=dict)  # players, played or not
    offered_ratings: dict[str, dict[str, Any]] = field(
        default_factory=dict
    )  # ratings that it could use
    setup: dict[str, Any] = field(default_factory=dict)  # a league export's settings and seasons
    exact: bool = False  # written by a program, so every name is meant
    # The numbers of the rows that give no match, by the reason.
    bad_rows: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    left_out: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    unknown_winners: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    error: Refusal | None = None

    def __post_init__(self) -> None:
        names = self.target.names
        self.name_by_key = dict(names)  # the name that a spelling means, by the spelling's key
        for spelling, name in self.choices.players.items():
            self.name_by_key[name_key(spelling)] = names.get(name_key(name), name)

    def set_aside(self, row: int, reason: BadRow | LeftOut) -> None:
        """Record why a row gives no match."""
        if isinstance(reason, BadRow):
            self.bad_rows[str(reason)].append(row)
        else:
            self.left_out[str(reason)].append(row)

    def player_key(self, spelling: str) -> str:
        """The name key of the player that a spelling means."""
        return name_key(self.name_by_key.get(name_key(spelling), spelling))

    def lowest_wins(self, game: str = "") -> bool:
        if self.choices.wins:
            return self.choices.wins == "lowest"
        return self.target.games.get(name_key(game), self.target.lowest_wins)

    @property
    def default_date(self) -> dt.date:
        return self.choices.date or self.target.today


def check_size(rows: int, columns: int = 1, cells: int = 0) -> None:
    for count, most, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if count > most:
            raise UnreadableFile(
                f"The file has more than {most:,} {what}. Remove some, or split it."
            )
