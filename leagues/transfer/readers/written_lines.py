"""Results as people write them, one to a line: "1 March 2026 Ana Silva v Ben Okoro 4-6, 6-3"."""

import re
from collections.abc import Callable, Iterable

from leagues.transfer.readers.columns import kind_of
from leagues.transfer.readers.date_cells import ends_in_a_month
from leagues.transfer.readers.headers import Header

SCORE = r"\d{1,4} ?[-–:] ?\d{1,4}"
VERSUS = r"vs?\.?|versus|gegen|contre|contra"
BEAT = r"beat|def\.|lost to"
JOINED = re.compile(rf" (?:{VERSUS}|{BEAT}|>) ", re.IGNORECASE)
NUMBERING = re.compile(r"\d{1,4}[.)] ?(?=[^\d ])")
MOST_WORDS_IN_A_DATE = 4

# Digits may end a name, as in Year 7A or Tigers U12.
_NAMES = r"[^\d,;\t|]+(?:\d\d?[a-z]|(?<=[a-z])\d\d?)?"
# The number in Team 1 or Schalke 04 could be a score, unless the line has one of its own.
_NAMES_AND_NUMBER = rf"{_NAMES}(?: \d\d?)?"
_COMMA_BEFORE_A_SET = r", (?=\[?\d{1,2}[-–:]\d{1,2}(?![-/.]?\d))"
_SCORES = rf" \(?{SCORE}(?:[^,;\t|]|{_COMMA_BEFORE_A_SET})*"
_RESULT = re.compile(
    rf"{_NAMES}{JOINED.pattern}{_NAMES}"
    rf"|{_NAMES_AND_NUMBER}{JOINED.pattern}{_NAMES_AND_NUMBER}{_SCORES}",
    re.IGNORECASE,
)
_SAYS_WHO_WON = re.compile(rf" (?:{BEAT}|>) ", re.IGNORECASE)
_COMMA_BETWEEN_SETS = re.compile(
    rf"((?<![-/.\d])\d{{1,2}}[-–]\d{{1,2}}(?: ?\(\d+\))?){_COMMA_BEFORE_A_SET}"
)
# A word after that is a first name, though May could be a month and Ana a time zone.
_END_OF_A_DATE = re.compile(r"(?:\d\.?|[\d ][ap]m| [-–])$", re.IGNORECASE)
_DIGIT_NEAR_THE_START = re.compile(r"(?:\S+ ){0,2}\d")
_DAY_AND_MONTH = re.compile(r"\d\d?(?:/\d\d?|\.\d\d?\.?)")
_WORDS_AND_A_YEAR = re.compile(r"\D*(?:19|20)\d\d(?: ?[-–/] ?(?:\d\d){1,2})?\D*")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)", re.IGNORECASE)
_DAY_AND_A_WORD = re.compile(
    r"(?P<date>(?:\w+\.?,? )?\d\d?(?:st|nd|rd|th)? [^\W\d]+\.?)(?::| [-–])? (?P<rest>.+)"
)
_TIME = re.compile(
    r"(?P<time>\d\d?(?::\d\d|(?:[:.]\d\d)? ?[ap]m))(?::| [-–])? (?P<rest>.+)", re.IGNORECASE
)


def are_results(lines: Iterable[str]) -> bool:
    """If so, their spaces and commas do not part cells."""
    return prevail(filter(None, map(str.strip, lines)), _is_a_result)


def _is_a_result(line: str) -> bool:
    date, rest = split_off_date(line)
    if not date:
        _, rest = split_off_day_and_month(line)
    _, rest = split_off_time(rest)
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
    if not re.search(_COMMA_BEFORE_A_SET, text):  # far quicker to look for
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
    return says_when(cell) or not any(map(str.isdigit, cell))


def says_when(cell: str) -> bool:
    """As a date does, and "Results 2024/25"."""
    return kind_of(cell) == "date" or bool(_WORDS_AND_A_YEAR.fullmatch(cell))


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


def split_off_day_and_month(line: str) -> tuple[str, str]:
    """As in "1 March Ana v Ben". Only other lines can show that "1 May Chen" is no such date."""
    parts = _DAY_AND_A_WORD.fullmatch(line)
    if parts and ends_in_a_month(parts["date"]) and kind_of(parts["date"]) == "date":
        return parts["date"], parts["rest"]
    return "", line


def split_off_time(line: str) -> tuple[str, str]:
    parts = _TIME.fullmatch(line)
    if parts and kind_of(parts["time"]) == "time":
        return parts["time"], parts["rest"]
    return "", line


def without_numbering(line: str) -> str:
    number = NUMBERING.match(line)
    return line[number.end() :] if number else line


def names_sides(cell: str) -> bool:
    """As "Ana v Ben" and "Red beat Blue" do, and "Home v Away" and "Winner > Loser" do not."""
    sides = [Header(side) for side in JOINED.split(cell)]
    if len(sides) == 1 or all(_ORDINAL.fullmatch(side.title) for side in sides):
        return False
    if re.search(SCORE, cell) or not all(side.is_plain for side in sides):
        return True
    names_a_place = any(side.concepts & {"winner", "loser", "place"} for side in sides)
    return bool(_SAYS_WHO_WON.search(cell)) and not names_a_place
