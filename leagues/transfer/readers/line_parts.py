"""The parts of a written result: what joins its sides, and its date, time and number."""

import re
from collections.abc import Callable

from leagues.core.names import without_bullet
from leagues.transfer.readers.columns import kind_of
from leagues.transfer.readers.date_cells import (
    DAY_AND_A_WORD,
    THREE_FIGURES,
    clock,
    ends_in_a_month,
)

_POINTS = r"(?:\d{0,2}½|1/2|\d\d?\.5|\d{1,4})"
SCORE = rf"{_POINTS} ?[-–:] ?{_POINTS}"
_SET = rf"{SCORE}(?:\(\d\d?\))?"
MIDDLE_SCORE = re.compile(rf" ({_SET}(?:(?:, ?| ){_SET}){{0,8}}) ")
VERSUS = r"vs?\.?|versus|gegen|contre|contra"
BEAT = r"beats?|bt|def\.?|defeated|lost to|drew with"
JOINED = re.compile(rf" (?:{VERSUS}|{BEAT}|>) ", re.IGNORECASE)
SAYS_WHO_WON = re.compile(rf" (?:{BEAT}|>) ", re.IGNORECASE)
NUMBERING = re.compile(r"(?:\d{1,4}[.)] ?|\d{1,3} )(?=[^\d ])")
DAY_AND_MONTH = re.compile(r"\d\d?(?:/\d\d?|\.(?:0?[1-9]|1[012])\.?)")
MOST_WORDS_IN_A_DATE = 4

_NAME_AND_SCORE = re.compile(r"\D+ \d\d?[-–]\d\d?")
_DASH_AND_SCORE = re.compile(rf"\D [-–] [^\d–-]{{1,200}} {SCORE}")
_BARE_NUMBER = re.compile(r"\d+ (?![ap]m )")
# A word after that is a first name, though May could be a month and Ana a time zone.
_END_OF_A_DATE = re.compile(r"(?:\d\.?|[\d ][ap]m| [-–])$", re.IGNORECASE)
_DIGIT_NEAR_THE_START = re.compile(r"(?:\S+ ){0,2}\d")
_OPENING_DAY = re.compile(
    r"(?P<date>(?:\w+\.?,? )?\d\d?(?:st|nd|rd|th)? [^\W\d]+\.?)(?::| [-–])? (?P<rest>.+)"
)
_TIME = re.compile(
    r"(?:at )?(?P<time>\d\d?(?:(?:[:.]\d\d)? ?[ap]m|[:.]\d\d))(?::| [-–])? (?P<rest>.+)",
    re.IGNORECASE,
)
_CLOSING_DATE = re.compile(rf" (?:on )?\(?({THREE_FIGURES}|{DAY_AND_A_WORD}(?: \d{{4}})?)\)?$")
_CLOSING_DAY = re.compile(r" (?:on )?\(?((?:[12]?\d|3[01]|0\d)/(?:0?[1-9]|1[012]))\)?$")
_CLOSING_TIME = re.compile(r" (?:at )?((?:[01]?\d|2[0-3]):[0-5][05])$")

Split = tuple[str, str]  # what was taken off a line, if anything, and the rest
Splits = tuple[list[str], list[str]]


def has_two_parts(text: str) -> bool:
    return joint_in(text) is not None


def joint_in(text: str) -> re.Pattern[str] | None:
    """What stands between the two sides: a word, their score, or a dash."""
    for joint in JOINED, _DASH_AND_SCORE, MIDDLE_SCORE:
        if joint.search(text):
            return joint
    return None


def take_apart(lines: list[str], has_own_dates: bool) -> tuple[list[str], list[str], list[str]]:
    """The lines' dates, their times, and what is left. One line alone is often ambiguous."""
    lines = list(map(without_bullet, lines))
    times, rests = _split_each(lines, _split_off_time)
    # Beside 7.30 or 8pm, 8.10 is a time too.
    if any(time and not _starts_with_a_day(line) for time, line in zip(times, lines, strict=True)):
        dates, rests = _split_each(rests, _split_off_date)
    else:
        dates, rests = _split_each(lines, _split_off_date)
        if not has_own_dates:
            dates, rests = _split_off_short_dates(dates, rests)
        times, rests = _split_each(rests, _split_off_time)
    if not any(dates):
        dates, rests = _split_off_closing_dates(rests)
        if _is_numbered(rests):
            rests = list(map(_without_numbering, rests))
    if not any(times) and _end_in_times(rests):
        times, rests = _split_each(rests, lambda line: _split_off_end(_CLOSING_TIME, line))
    return dates, times, rests


def sides_and_score(line: str) -> str:
    """What is left of one line without its date, time and number."""
    date, rest = _split_off_date(without_bullet(line))
    if not date:
        _, rest = _split_off_day_and_month(rest)
    _, rest = _split_off_time(rest)
    _, rest = _split_off_closing_date(rest)
    _, rest = _split_off_end(_CLOSING_DAY, rest)
    if rest != line and _BARE_NUMBER.match(rest):  # after a date, it could be anything
        return rest
    return _without_numbering(rest)


def _starts_with_a_day(line: str) -> bool:
    return bool(DAY_AND_MONTH.fullmatch(line.partition(" ")[0]))


def _split_each(lines: list[str], split: Callable[[str], Split]) -> Splits:
    parts = [split(line) for line in lines]
    return [taken for taken, _ in parts], [rest for _, rest in parts]


def _split_off_date(line: str) -> Split:
    if not _DIGIT_NEAR_THE_START.match(line):  # which spares most lines the slower test
        return "", line
    pieces = line.split(" ", MOST_WORDS_IN_A_DATE)
    for count in range(len(pieces) - 1, 0, -1):
        start = " ".join(pieces[:count]).rstrip(":,")
        rest = " ".join(pieces[count:])
        if rest[:3].lower() in ("am ", "pm ") or not has_two_parts(rest):
            continue  # it would take the hour of "8 pm", or the score of "Ana 11-7 Ben"
        is_a_date = DAY_AND_MONTH.fullmatch(start) or kind_of(start) == "date"
        if is_a_date and _END_OF_A_DATE.search(start) and not _NAME_AND_SCORE.fullmatch(start):
            return start, without_bullet(rest)
    return "", line


def _split_off_short_dates(dates: list[str], rests: list[str]) -> Splits:
    short_dates, shorter_rests = _split_each(rests, _split_off_day_and_month)
    # Where other lines start with a bare number, so does "1 May Chen".
    still_numbered = sum(bool(_BARE_NUMBER.match(rest)) for rest in shorter_rests)
    if still_numbered >= sum(map(bool, short_dates)):
        return dates, rests
    either = [date or short_date for date, short_date in zip(dates, short_dates, strict=True)]
    return either, shorter_rests


def _split_off_day_and_month(line: str) -> Split:
    """As in "1 March Ana v Ben"."""
    parts = _OPENING_DAY.fullmatch(line)
    if parts and ends_in_a_month(parts["date"]) and kind_of(parts["date"]) == "date":
        return parts["date"], parts["rest"]
    return "", line


def _split_off_time(line: str) -> Split:
    parts = _TIME.fullmatch(line)
    if parts and clock(parts["time"]):
        return parts["time"].replace(".", ":"), parts["rest"]
    return "", line


def _split_off_closing_dates(lines: list[str]) -> Splits:
    dates, rests = _split_each(lines, _split_off_closing_date)
    if any(dates):
        return dates, rests
    days, rests = _split_each(lines, lambda line: _split_off_end(_CLOSING_DAY, line))
    if all(days) and _are_days_and_not_scores(days, rests):
        return days, rests
    return dates, lines


def _split_off_closing_date(line: str) -> Split:
    date, rest = _split_off_end(_CLOSING_DATE, line)
    if date and kind_of(date) == "date":
        return date, rest
    return "", line


def _are_days_and_not_scores(pairs: list[str], rests: list[str]) -> bool:
    """In 24/3 and 31/3 the second number stays, and in 11/7 and 11/9 the first."""
    if all(re.search(SCORE, rest) for rest in rests):
        return True
    firsts = {pair.partition("/")[0] for pair in pairs}
    seconds = {pair.partition("/")[2] for pair in pairs}
    return len(firsts) > len(seconds) and all(map(SAYS_WHO_WON.search, rests))


def _end_in_times(lines: list[str]) -> bool:
    """As in "Ana beat Ben 19:30". A score would give the winner's points first."""
    times, rests = _split_each(lines, lambda line: _split_off_end(_CLOSING_TIME, line))
    if not all(times) or not all(map(SAYS_WHO_WON.search, rests)):
        return False
    return any(time.endswith((":00", ":30", ":45")) for time in times)


def _split_off_end(ending: re.Pattern[str], line: str) -> Split:
    end = ending.search(line)
    if end and has_two_parts(line[: end.start()]):
        return end[1], line[: end.start()].rstrip(" ,-–")
    return "", line


def _is_numbered(lines: list[str]) -> bool:
    """Each line has its own number, or its round's, unlike 1. FC Köln."""
    numbers = [number[0] for number in map(NUMBERING.match, lines) if number]
    different = len(set(numbers))
    return different > 1 and (different > len(lines) / 2 or len(numbers) == len(lines))


def _without_numbering(line: str) -> str:
    number = NUMBERING.match(line)
    return line[number.end() :] if number else line
