"""Results as people write them, one to a line: "1 March 2026 Ana Silva v Ben Okoro 4-6, 6-3"."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from leagues.core.results import sets_won
from leagues.transfer.readers import cells, date_cells, words
from leagues.transfer.readers.columns import kind_of
from leagues.transfer.readers.headers import Header
from leagues.transfer.readers.line_parts import (
    DAY_AND_MONTH,
    JOINED,
    MIDDLE_SCORE,
    SAYS_WHO_WON,
    SCORE,
    joint_in,
    sides_and_score,
)

HOW_TO_WRITE = "Write each line like “3 March 2026 Ana Silva v Ben Okoro 3-1”, with no other words."
LONGEST_LINE = 1000
FULL_DATE = re.compile(
    date_cells.THREE_FIGURES + r"|\d\d?(?:\.|st|nd|rd|th)? \w{3,10} \d{4}|\w{3,10} \d\d?, \d{4}"
)

# Digits may end a name, as in Year 7A or Tigers U12.
_NAMES = r"[^\d½,;\t|]+(?:\d\d?[a-z]|(?<=[a-z])\d\d?)?"
COMMA_BEFORE_A_SET = r", (?=\[?\d{1,2}[-–:]\d{1,2}(?![-/.]?\d))"
_SCORES = rf" \(?{SCORE}(?:[^,;\t|]|{COMMA_BEFORE_A_SET})*"
_NAMES_ALONE = re.compile(rf"{_NAMES}{JOINED.pattern}{_NAMES}", re.IGNORECASE)
# The number in Team 1 or Schalke 04 could be a score, unless the line has one of its own.
_NAMES_AND_SCORES = re.compile(
    rf"{_NAMES}(?: (?P<first>\d\d?))?(?:{JOINED.pattern}| [-–] ){_NAMES}(?: (?P<second>\d\d?))?"
    rf"(?P<scores>{_SCORES})",
    re.IGNORECASE,
)
_SCORE_BETWEEN_NAMES = re.compile(
    rf"(?P<first>{_NAMES}){MIDDLE_SCORE.pattern}(?P<second>{_NAMES})", re.IGNORECASE
)
_YEAR_OR_TIME = re.compile(
    r"\b(?:19|20)\d\d(?:[-–/]\d{2,4})?\b|\bat \d\d?[:.]\d\d|[\d:.]+ ?[ap]m\b"
)
SECTION = re.compile(
    r"\b(?:box|court|day|div\.?|division|group|league|night|pool|round|section|session|table|week)"
    r" \d\d?\b:?",
    re.IGNORECASE,
)
_OTHER_VERDICT = re.compile(r" (?:draws?|won|lost|w/o|=) .| (?:drew|drawn|tied|shared)\b")
_WORDS_AND_A_YEAR = re.compile(r"\D*(?:19|20)\d\d(?: ?[-–/] ?(?:\d\d){1,2})?\D*")
_ENDS_IN_A_SEASON = re.compile(r"\D*(?:19|20)(\d\d) ?[-–] ?(?:19|20)?(\d\d)\)?")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)", re.IGNORECASE)


def are_results(lines: Iterable[str]) -> bool:
    """If so, their spaces and commas do not part cells."""
    filled = [line.strip() for line in lines if line.strip()]
    return prevail(filled, _is_a_result) or have_scores_between_names(filled)


def _is_a_result(line: str) -> bool:
    rest = sides_and_score(line[:LONGEST_LINE])
    if _NAMES_ALONE.fullmatch(rest):
        return True
    parts = _NAMES_AND_SCORES.fullmatch(rest)
    if parts is None or _ends_in_a_season(rest):
        return False
    return not _has_the_score_by_the_names(parts)


def _has_the_score_by_the_names(parts: re.Match[str]) -> bool:
    """As in "Ana 3 v Ben 1 19:30", and in "Ana 2 v Ben 0 11-7 11-5"."""
    if not (parts["first"] and parts["second"]):
        return False
    scores = parts["scores"].strip(" ()")
    sets = cells.sets(scores)
    tally = (int(parts["first"]), int(parts["second"]))
    return kind_of(scores) == "time" or (len(sets) > 1 and sets_won(sets) == tally)


def have_scores_between_names(lines: list[str]) -> bool:
    """As "Ana Silva 3-1 Ben Okoro" has, and as "Ana Ben 3-1 Cat Dev" and "Ana Ben 3-1 Go" have not.

    Only other lines can show which: the sides are alike, and nobody changes partners.
    """
    if lines and Header(lines[0]).is_plain and _could_be_titles(lines[0]):
        return False  # titles, which may say who had White
    parts_by_line = {line: _with_score_between(line) for line in lines}
    sides = [parts.group("first", "second") for parts in parts_by_line.values() if parts]
    firsts = {first for first, _ in sides}
    seconds = {second for _, second in sides}
    full_names = [name.split() for name in firsts | seconds if " " in name]
    given_names = {name[0] for name in full_names}
    surnames = {name[-1] for name in full_names}
    if not _are_alike(firsts, seconds) or not given_names.isdisjoint(surnames):
        return False
    return prevail(lines, lambda line: bool(parts_by_line[line]))


def _are_alike(firsts: set[str], seconds: set[str]) -> bool:
    """Someone is on each side in turn, or else, as in one round, most are named in one way."""
    if not firsts.isdisjoint(seconds):
        return True
    if len(seconds) <= len(firsts) / 2:
        return False
    return abs(_share_of_full_names(firsts) - _share_of_full_names(seconds)) <= 0.5


def _share_of_full_names(names: set[str]) -> float:
    return sum(" " in name for name in names) / len(names)


def _could_be_titles(line: str) -> bool:
    return len(line.split()) > 2 and not says_when(line) and not SECTION.search(line)


def _with_score_between(line: str) -> re.Match[str] | None:
    return _SCORE_BETWEEN_NAMES.fullmatch(sides_and_score(line[:LONGEST_LINE]))


def prevail(lines: Iterable[str], is_written: Callable[[str], bool]) -> bool:
    """Whether most lines are, but for up to three headings above each."""
    written = headings = others = 0
    for line in lines:
        if is_written(line):
            written += 1
        elif (is_a_heading(line) or cells.score(line)) and not re.search(r"[,;\t|]\S", line):
            headings += 1
        else:
            others += 1
    return written > others and headings <= 3 * written


def usual_joint(lines: Iterable[str]) -> re.Pattern[str] | None:
    joints = Counter(map(joint_of, filter(names_sides, lines)))
    return max(joints, key=joints.__getitem__, default=None)


def joint_of(line: str) -> re.Pattern[str] | None:
    if JOINED.search(line):  # which is most lines, and quick
        return JOINED
    return joint_in(sides_and_score(line[:LONGEST_LINE]))


def is_a_heading(cell: str) -> bool:
    """Among written results. Anything else with a digit could be one that is written wrongly."""
    if names_sides(cell) or _OTHER_VERDICT.search(cell):
        return False
    if says_when(cell):
        return True
    rest = SECTION.sub("", FULL_DATE.sub("", cell[:LONGEST_LINE]))
    rest = _YEAR_OR_TIME.sub("", rest.replace(date_cells.day_and_month_in(rest), "", 1))
    return not any(map(str.isnumeric, rest))


def is_a_title_with_numbers(cell: str) -> bool:
    """Such as "Player 1 beat Player 2" or "Under 15 section", which only a first line can be."""
    if is_a_heading(cell) or names_sides(cell) or _OTHER_VERDICT.search(cell):
        return False
    return len(re.findall(r"[\d½]+", cell)) < 2 or bool(JOINED.search(cell))


def says_when(cell: str) -> bool:
    """As a date does, and "Results 2024/25", and "Box 1, Spring 2025"."""
    if DAY_AND_MONTH.fullmatch(cell):
        return True
    if _WORDS_AND_A_YEAR.fullmatch(SECTION.sub("", cell, count=1)):
        return True
    return kind_of(cell) == "date"


def names_sides(cell: str) -> bool:
    """As "Ana v Ben" and "Red beat Blue" do, and "Home v Away" and "Winner > Loser" do not."""
    sides = [Header(side) for side in JOINED.split(cell)]
    if len(sides) == 1:
        return bool(_with_score_between(cell) or _is_a_result(cell)) and not says_when(cell)
    if _ends_in_a_season(cell) or all(_ORDINAL.fullmatch(side.title) for side in sides):
        return False
    if re.search(SCORE, cell) or not all(side.is_plain for side in sides):
        return True
    return bool(SAYS_WHO_WON.search(cell)) and not any(map(_names_a_role, sides))


def _ends_in_a_season(cell: str) -> bool:
    """As the title "Juniors v Seniors 2025-26" does."""
    years = _ENDS_IN_A_SEASON.fullmatch(cell)
    return years is not None and int(years[2]) == (int(years[1]) + 1) % 100


def _names_a_role(side: Header) -> bool:
    roles = {"winner", "loser", "place", "player"}
    return bool(side.concepts & roles) or side.says(words.FINISHERS | words.OPPONENT)
