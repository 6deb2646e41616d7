"""Results as people write them, one to a line: "1 March 2026 Ana Silva v Ben Okoro 4-6, 6-3"."""

import re
from collections.abc import Callable, Iterable

from leagues.transfer.readers.columns import kind_of
from leagues.transfer.readers.headers import Header

SCORE = r"\d{1,4} ?[-–:] ?\d{1,4}"
VERSUS = r"vs?\.?|versus|gegen|contre|contra"
BEAT = r"beat|def\.|lost to"
JOINED = re.compile(rf" (?:{VERSUS}|{BEAT}|>) ", re.IGNORECASE)
NUMBERING = re.compile(r"\d{1,4}[.)] ?(?=[^\d ])")
MOST_WORDS_IN_A_DATE = 4

_NAMES = r"[^\d,;\t|]+"
_COMMA_BEFORE_A_SET = r", (?=\[?\d{1,2}[-–:]\d{1,2}(?![-/.]?\d))"
_RESULT = re.compile(
    rf"{_NAMES}{JOINED.pattern}{_NAMES}(?: \(?{SCORE}(?:[^,;\t|]|{_COMMA_BEFORE_A_SET})*)?",
    re.IGNORECASE,
)
_COMMA_BETWEEN_SETS = re.compile(
    rf"((?<![-/.\d])\d{{1,2}}[-–]\d{{1,2}}(?: ?\(\d+\))?){_COMMA_BEFORE_A_SET}"
)
# A word after that is a first name, though May could be a month and Ana a time zone.
_END_OF_A_DATE = re.compile(r"(?:\d\.?|[\d ][ap]m| [-–])$", re.IGNORECASE)
_DIGIT_NEAR_THE_START = re.compile(r"(?:\S+ ){0,2}\d")
_DAY_AND_MONTH = re.compile(r"\d\d?(?:/\d\d?|\.\d\d?\.?)")


def are_results(lines: Iterable[str]) -> bool:
    """If so, their spaces and commas do not part cells."""
    return prevail(filter(None, map(str.strip, lines)), _is_a_result)


def _is_a_result(line: str) -> bool:
    _, rest = split_off_date(line)
    return bool(_RESULT.fullmatch(without_numbering(rest)))


def prevail(lines: Iterable[str], is_written: Callable[[str], bool]) -> bool:
    """Whether most lines are, but for up to three headings above each."""
    written = headings = others = 0
    for line in lines:
        if is_written(line):
            written += 1
        elif is_a_heading(line) and not re.search(r"[,;\t|]\S", line):
            headings += 1
        else:
            others += 1
    return written > others and headings <= 3 * written


def without_commas_between_sets(text: str) -> str:
    """In "Ana,Ben,4-6, 6-3", a comma with a space after it is not one of those that part cells."""
    if not _COMMA_BETWEEN_SETS.search(text):
        return text
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if '"' not in line and re.search(r",\S", line):
            lines[index] = _COMMA_BETWEEN_SETS.sub(r"\1 ", line)
    return "\n".join(lines)


def is_a_heading(cell: str) -> bool:
    """Among written results. Anything else with a digit could be one that is written wrongly."""
    if names_sides(cell):
        return False
    return kind_of(cell) == "date" or not any(map(str.isdigit, cell))


def split_off_date(line: str) -> tuple[str, str]:
    """The date that it starts with, if any, and the rest."""
    if not _DIGIT_NEAR_THE_START.match(line):  # which spares most lines the slower test
        return "", line
    words = line.split(" ", MOST_WORDS_IN_A_DATE)
    for count in range(len(words) - 1, 0, -1):
        start = " ".join(words[:count]).rstrip(":")
        is_a_date = _DAY_AND_MONTH.fullmatch(start) or kind_of(start) == "date"
        if is_a_date and _END_OF_A_DATE.search(start):
            return start, " ".join(words[count:])
    return "", line


def without_numbering(line: str) -> str:
    number = NUMBERING.match(line)
    return line[number.end() :] if number else line


def names_sides(cell: str) -> bool:
    """As "Ana v Ben" does, and the title "Home v Away" does not."""
    sides = JOINED.split(cell)
    return len(sides) > 1 and not all(Header(side).is_plain for side in sides)
