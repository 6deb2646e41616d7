"""What the organiser can say about a file."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

ALL_SHEETS = "*"  # which no sheet can be called

# What can be done with a row that differs from when it was imported.
CORRECT = "correct"
KEEP = "keep"
ADD = "add"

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
    "decimal_mark": {"point": "A point, as in 1,234.5", "comma": "A comma, as in 1.234,5"},
    "level_scores": {"draw": "They are draws", "winner": "The named winner won"},
    "zeros": {"absent": "They did not play", "score": "They scored nothing"},
    "separator": {
        "comma": "Commas",
        "semicolon": "Semicolons",
        "tab": "Tabs",
        "bar": "Vertical bars",
        "space": "Spaces",
    },
    "forfeits": {"skip": "Leave them out", "walkover": "Keep them, not rated"},
    "repeats": {
        "skip": "They are the same matches: skip them",
        "add": "They are rematches: add them",
    },
    "changed": {
        CORRECT: "Correct the matches to follow the changed rows",
        KEEP: "Keep the matches, and pass over these rows now and later",
        ADD: "Where it may be another match, add it as one",
    },
}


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
    decimal_mark: str = ""
    level_scores: str = ""
    zeros: str = ""
    separator: str = ""
    forfeits: str = ""
    keep_rows: Collection[int] = ()  # that would be left out, and are to be read after all
    repeats: str = ""
    changed: str = ""
    doubtful: str = ""  # the same, for only those changed rows that would be asked about
    changed_matches: Mapping[int, str] = field(default_factory=dict)  # the same, for one match
    void_missing: bool = False
    void_matches: Collection[int] = ()  # the same, for some of the missing matches
    reorder: bool = False  # each day's matches, as the file has them
    only_matches: bool = False  # of a league's export
    use_ratings: bool = False
    skip_bad_rows: bool = False
    players: Mapping[str, str] = field(default_factory=dict)  # a spelling, and who it means

    def for_reading(self) -> "ImportChoices":
        """Without those that matter only once the file has been read."""
        return replace(
            self,
            repeats="",
            changed="",
            doubtful="",
            changed_matches={},
            void_missing=False,
            void_matches=(),
            reorder=False,
            only_matches=False,
            use_ratings=False,
            skip_bad_rows=False,
        )
