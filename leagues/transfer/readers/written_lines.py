"""Results as people write them, one to a line: "1 March 2026 Ana Silva v Ben Okoro 4-6, 6-3"."""

import re
from collections.abc import Sequence

from leagues.transfer.readers.columns import kind_of
from leagues.transfer.readers.headers import Header

SCORE = r"\d{1,4} ?[-–:] ?\d{1,4}"
VERSUS = r"vs?\.?|versus|gegen|contre|contra"
BEAT = r"beat|def\.|lost to"
JOINED = re.compile(rf" (?:{VERSUS}|{BEAT}|>) ", re.IGNORECASE)
NUMBERING = re.compile(r"\d{1,4}[.)] ")
MOST_WORDS_IN_A_DATE = 4

_NAMES = r"[^\d,;\t|]+"
_RESULT = re.compile(
    rf"{_NAMES}{JOINED.pattern}{_NAMES}(?: \(?{SCORE}(?:,? {SCORE})*\)?)?", re.IGNORECASE
)
_DIGIT_NEAR_THE_START = re.compile(r"(?:\S+ ){0,2}\d")
_DAY_AND_MONTH = re.compile(r"\d\d?(?:/\d\d?|\.\d\d?\.?)")


def are_results(lines: Sequence[str]) -> bool:
    """If so, their spaces and commas do not part cells."""
    fitting = []
    for line in filter(None, map(str.strip, lines)):
        _, rest = split_off_date(line)
        fitting.append(bool(_RESULT.fullmatch(without_numbering(rest))))
    return 2 * sum(fitting) > len(fitting)


def split_off_date(line: str) -> tuple[str, str]:
    """The date that it starts with, if any, and the rest."""
    if not _DIGIT_NEAR_THE_START.match(line):  # which spares most lines the slower test
        return "", line
    words = line.split(" ", MOST_WORDS_IN_A_DATE)
    for count in range(len(words) - 1, 0, -1):
        start = " ".join(words[:count]).rstrip(":")
        if _DAY_AND_MONTH.fullmatch(start) or kind_of(start) == "date":
            return start, " ".join(words[count:])
    return "", line


def without_numbering(line: str) -> str:
    number = NUMBERING.match(line)
    return line[number.end() :] if number else line


def names_sides(cell: str) -> bool:
    """As "Ana v Ben" does, and the title "Home v Away" does not."""
    sides = JOINED.split(cell)
    return len(sides) > 1 and not all(Header(side).is_plain for side in sides)
