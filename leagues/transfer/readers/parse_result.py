"""What every reader is given, and what it fills in."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from leagues.core.errors import Refusal
from leagues.core.names import name_key
from leagues.core.wording import numbered
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.readers.competitions.packed import CompetitionList
from leagues.transfer.readers.errors import FORFEIT, BadRow, LeftOut, Question
from leagues.transfer.readers.limits import MAX_ROWS
from leagues.transfer.readers.match_list import MatchList
from leagues.transfer.readers.sheets import Row


@dataclass(frozen=True)
class TargetLeague:
    """What a reader may know of the league."""

    today: dt.date
    zone: dt.tzinfo = dt.UTC
    names: Mapping[str, str] = field(default_factory=dict)  # by the key of any spelling
    public_names: Mapping[str, str] = field(default_factory=dict)  # whose each is, both as keys
    lowest_wins: bool = False
    games: Mapping[str, bool] = field(default_factory=dict)  # whether lowest wins, by key
    most_matches: int = MAX_ROWS


# A workbook may give several sheets at once. A row's number then also says which it is on.
ROWS_PER_SHEET = 10_000_000


class ColumnView(NamedTuple):
    title: str
    first_cells: list[str]
    examples: list[str]  # different ones, from anywhere in it
    role: str


@dataclass
class ParseResult:
    choices: ImportChoices
    target: TargetLeague
    kind: str = ""
    unit: str = "row"
    encoding: str = ""
    separator: str = ""
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    stacked_sheets: list[str] = field(default_factory=list)  # those read, if there are several
    columns: list[ColumnView] = field(default_factory=list)
    shown_rows: dict[int, Row] = field(default_factory=dict)  # some of those that are set aside
    date_order: str = ""
    matches: MatchList = field(default_factory=MatchList)  # oldest first
    roster: dict[str, dict[str, Any]] = field(default_factory=dict)  # players, played or not
    # Players' starting ratings and birth years, by name, for use if the organiser wants them.
    offered_ratings: dict[str, dict[str, Any]] = field(default_factory=dict)
    setup: dict[str, Any] = field(default_factory=dict)  # a league export's settings and seasons
    competitions: CompetitionList = field(default_factory=CompetitionList)  # a league export's
    exact: bool = False  # written by a program, so every name is meant
    # The numbers of the rows that give no match, by the reason.
    bad_rows: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    left_out: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    keepable_rows: set[int] = field(default_factory=set)  # left out, but can be brought back
    has_forfeits: bool = False  # whether they are kept or left out
    unknown_winners: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    error: Refusal | None = None
    is_trial: bool = False  # of one reading of the columns, to compare it with others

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

    def name_rows(self, rows: Iterable[int]) -> str:
        """Such as "rows 7, 9, 12"."""
        if not self.stacked_sheets:
            return numbered(self.unit, rows)
        rows_by_sheet = defaultdict(list)
        for row in sorted(rows):
            sheet_index, number = divmod(row, ROWS_PER_SHEET)
            sheet_index = min(sheet_index, len(self.stacked_sheets) - 1)  # it may have been typed
            rows_by_sheet[self.stacked_sheets[sheet_index]].append(number)
        phrases = []
        for sheet, numbers in rows_by_sheet.items():
            phrases.append(f"{numbered(self.unit, numbers)} of “{sheet}”")
        return "; ".join(phrases)

    def for_trial(self) -> "ParseResult":
        trial = ParseResult(self.choices, self.target, is_trial=True)
        trial.unit = self.unit
        trial.separator = self.separator
        trial.stacked_sheets = self.stacked_sheets
        return trial

    def ask(self, question: Question, meanwhile: str) -> str:
        """Raise the question. A trial of the columns cannot stop for it, and takes an answer."""
        if not self.is_trial:
            raise question
        return meanwhile

    def may_leave_out(self, row: int) -> bool:
        """For a row that could be read, but seems not to be meant. The organiser decides."""
        self.keepable_rows.add(row)
        return row not in self.choices.keep_rows

    def check_forfeits_are_kept(self) -> None:
        """On meeting one. A trial keeps none, so that the choice cannot change the columns."""
        self.has_forfeits = True
        if self.choices.forfeits != "walkover" or self.is_trial:
            raise LeftOut(FORFEIT)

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
