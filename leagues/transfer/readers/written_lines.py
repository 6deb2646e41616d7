"""Results as people write them, one to a line: "1 March 2026 Ana Silva v Ben Okoro 4-6, 6-3"."""

import re
from collections.abc import Callable, Iterable

from leagues.core.results import sets_won
from leagues.transfer.readers import cells, words
from leagues.transfer.readers.columns import kind_of
from leagues.transfer.readers.date_cells import ends_in_a_month
from leagues.transfer.readers.headers import Header

SCORE = r"\d{1,4} ?[-–:] ?\d{1,4}"
VERSUS = r"vs?\.?|versus|gegen|contre|contra"
BEAT = r"beats?|bt|def\.|defeated|lost to|drew with"
JOINED = re.compile(rf" (?:{VERSUS}|{BEAT}|>) ", re.IGNORECASE)
NUMBERING = re.compile(r"\d{1,4}[.)] ?(?=[^\d ])")
DAY_AND_MONTH = re.compile(r"\d\d?(?:/\d\d?|\.\d\d?\.?)")
HOW_TO_WRITE = "Write each line like “3 March 2026 Ana Silva v Ben Okoro 3-1”, with no other words."
MOST_WORDS_IN_A_DATE = 4
LONGEST_LINE = 1000
MIDDLE_SCORE = re.compile(rf" ({SCORE}) ")
# A label, a time or a verdict. Won and Drew are names too, so those go by their small letter.
MORE_THAN_A_NAME = re.compile(
    r": |\d:\d\d|[ (](?:won|wins|winner|lost|drew)\b|[-–(].* (?:Won|WON)\b"
)

# Digits may end a name, as in Year 7A or Tigers U12.
_NAMES = r"[^\d,;\t|]+(?:\d\d?[a-z]|(?<=[a-z])\d\d?)?"
_COMMA_BEFORE_A_SET = r", (?=\[?\d{1,2}[-–:]\d{1,2}(?![-/.]?\d))"
_SCORES = rf" \(?{SCORE}(?:[^,;\t|]|{_COMMA_BEFORE_A_SET})*"
_NAMES_ALONE = re.compile(rf"{_NAMES}{JOINED.pattern}{_NAMES}", re.IGNORECASE)
# The number in Team 1 or Schalke 04 could be a score, unless the line has one of its own.
_NAMES_AND_SCORES = re.compile(
    rf"{_NAMES}(?: (?P<first>\d\d?))?{JOINED.pattern}{_NAMES}(?: (?P<second>\d\d?))?"
    rf"(?P<scores>{_SCORES})",
    re.IGNORECASE,
)
_SCORE_BETWEEN_NAMES = re.compile(rf"({_NAMES}) {SCORE} ({_NAMES})", re.IGNORECASE)
_OTHER_VERDICT = re.compile(r" (?:drew|tied|won|lost) .")
_SAYS_WHO_WON = re.compile(rf" (?:{BEAT}|>) ", re.IGNORECASE)
_COMMA_BETWEEN_SETS = re.compile(
    rf"((?<![-/.\d])\d{{1,2}}[-–]\d{{1,2}}(?: ?\(\d+\))?){_COMMA_BEFORE_A_SET}"
)
# A word after that is a first name, though May could be a month and Ana a time zone.
_END_OF_A_DATE = re.compile(r"(?:\d\.?|[\d ][ap]m| [-–])$", re.IGNORECASE)
_DIGIT_NEAR_THE_START = re.compile(r"(?:\S+ ){0,2}\d")
_WORDS_AND_A_YEAR = re.compile(r"\D*(?:19|20)\d\d(?: ?[-–/] ?(?:\d\d){1,2})?\D*")
_ENDS_IN_A_SEASON = re.compile(r"\D*(?:19|20)(\d\d) ?[-–] ?(?:19|20)?(\d\d)\)?")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)", re.IGNORECASE)
_DAY_AND_A_WORD = re.compile(
    r"(?P<date>(?:\w+\.?,? )?\d\d?(?:st|nd|rd|th)? [^\W\d]+\.?)(?::| [-–])? (?P<rest>.+)"
)
_TIME = re.compile(
    r"(?:at )?(?P<time>\d\d?(?:(?:[:.]\d\d)? ?[ap]m|:\d\d))(?::| [-–])? (?P<rest>.+)",
    re.IGNORECASE,
)


def are_results(lines: Iterable[str]) -> bool:
    """If so, their spaces and commas do not part cells."""
    filled = [line.strip() for line in lines if line.strip()]
    return prevail(filled, _is_a_result) or _have_scores_between_names(filled)


def _is_a_result(line: str) -> bool:
    rest = _without_opening(line)
    if _NAMES_ALONE.fullmatch(rest):
        return True
    parts = _NAMES_AND_SCORES.fullmatch(rest)
    return parts is not None and not _has_the_score_by_the_names(parts)


def _without_opening(line: str) -> str:
    """What follows its date, time and number."""
    date, rest = split_off_date(line[:LONGEST_LINE])
    if not date:
        _, rest = split_off_day_and_month(rest)
    _, rest = split_off_time(rest)
    return without_numbering(rest)


def _has_the_score_by_the_names(parts: re.Match[str]) -> bool:
    """As in "Ana 3 v Ben 1 19:30", and in "Ana 2 v Ben 0 11-7 11-5"."""
    if not (parts["first"] and parts["second"]):
        return False
    scores = parts["scores"].strip(" ()")
    sets = cells.sets(scores)
    tally = (int(parts["first"]), int(parts["second"]))
    return kind_of(scores) == "time" or (len(sets) > 1 and sets_won(sets) == tally)


def _have_scores_between_names(lines: list[str]) -> bool:
    """As "Ana Silva 3-1 Ben Okoro" has, and as "Ana Ben 3-1 Cat Dev" and "Ana Ben 3-1 Go" have not.

    Only other lines can show which: someone is on each side in turn, and nobody changes partners.
    """
    parts_by_line = {line: _SCORE_BETWEEN_NAMES.fullmatch(_without_opening(line)) for line in lines}
    sides = [parts.groups() for parts in parts_by_line.values() if parts]
    firsts = {first for first, _ in sides}
    seconds = {second for _, second in sides}
    full_names = [name.split() for name in firsts | seconds if " " in name]
    given_names = {name[0] for name in full_names}
    surnames = {name[-1] for name in full_names}
    if firsts.isdisjoint(seconds) or not given_names.isdisjoint(surnames):
        return False
    return prevail(lines, lambda line: bool(parts_by_line[line]))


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
    if names_sides(cell) or _OTHER_VERDICT.search(cell):
        return False
    return says_when(cell) or not any(map(str.isdigit, cell))


def says_when(cell: str) -> bool:
    """As a date does, and "Results 2024/25"."""
    if DAY_AND_MONTH.fullmatch(cell):
        return True
    return kind_of(cell) == "date" or bool(_WORDS_AND_A_YEAR.fullmatch(cell))


def has_two_parts(text: str) -> bool:
    return bool(JOINED.search(text) or MIDDLE_SCORE.search(text))


def split_off_date(line: str) -> tuple[str, str]:
    """The date that it starts with, if any, and the rest."""
    if not _DIGIT_NEAR_THE_START.match(line):  # which spares most lines the slower test
        return "", line
    pieces = line.split(" ", MOST_WORDS_IN_A_DATE)
    for count in range(len(pieces) - 1, 0, -1):
        start = " ".join(pieces[:count]).rstrip(":,")
        rest = " ".join(pieces[count:])
        if rest[:3].lower() in ("am ", "pm ") or not has_two_parts(rest):
            continue  # it would take the hour of "8 pm", or the score of "Ana 11-7 Ben"
        is_a_date = DAY_AND_MONTH.fullmatch(start) or kind_of(start) == "date"
        if is_a_date and _END_OF_A_DATE.search(start):
            return start, rest.removeprefix("- ").removeprefix("– ")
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
    if len(sides) == 1:
        return bool(_SCORE_BETWEEN_NAMES.fullmatch(_without_opening(cell))) and not says_when(cell)
    if _ends_in_a_season(cell) or all(_ORDINAL.fullmatch(side.title) for side in sides):
        return False
    if re.search(SCORE, cell) or not all(side.is_plain for side in sides):
        return True
    return bool(_SAYS_WHO_WON.search(cell)) and not any(map(_names_a_role, sides))


def _ends_in_a_season(cell: str) -> bool:
    """As the title "Juniors v Seniors 2025-26" does."""
    years = _ENDS_IN_A_SEASON.fullmatch(cell)
    return years is not None and int(years[2]) == (int(years[1]) + 1) % 100


def _names_a_role(side: Header) -> bool:
    roles = {"winner", "loser", "place", "player"}
    return bool(side.concepts & roles) or side.says(words.FINISHERS | words.OPPONENT)
