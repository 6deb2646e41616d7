"""PGN, in which each chess game is a list of tags such as [White "Ana"], and then its moves."""

import calendar
import datetime as dt
import re
from collections.abc import Iterator
from typing import NamedTuple

from leagues.core.names import tidy
from leagues.transfer.readers import chess, ordering, outcomes
from leagues.transfer.readers.errors import FORFEIT, UNPLAYED, BadRow, LeftOut, UnreadableFile
from leagues.transfer.readers.limits import check_size
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult

_TOKEN = re.compile(
    r"""\[[ \t]*(?P<tag>\w{1,50})[ \t]+"(?P<value>[^\n]{0,500}?)(?<!\\)"[ \t]*\]
      | (?P<comment>\{[^}]*\}?|;[^\n]*|^%[^\n]*)
      | (?P<moves>[^\s\[{;][^\[{;\n]*)""",
    re.VERBOSE | re.MULTILINE,
)
_DATE = re.compile(
    r"(?P<year>[0-9]{4})(?:[./-](?P<month>[0-9?]{1,2})(?:[./-](?P<day>[0-9?]{1,2}))?)?"
)
_FORFEIT_TERMINATIONS = ("forfeit", "unplayed", "default")
_FORFEIT_RESULTS = ("+/-", "-/+", "+-", "-+", "0-0")
_ENDING = "ending"  # a tag of our own, for the last word of the moves, which repeats the result

Tags = dict[str, str]


class DateRange(NamedTuple):
    """The first and last day that a date such as 2026.03.?? can mean."""

    first: dt.date
    last: dt.date


class Record(NamedTuple):
    """What the file says of one match."""

    line: int
    tags: Tags
    days: DateRange | None


def read(parsed: ParseResult, text: str) -> None:
    parsed.kind = "PGN"
    parsed.unit = "line"
    records = list(_records(text))
    if _is_newest_first(records):
        records.reverse()
    first_date = _first_date(records)
    date = first_date or parsed.default_date
    matches = []
    tags_by_line = {}
    for record in records:
        # A partial date stays with the match before it, if it can.
        if record.days and not record.days.first <= date <= record.days.last:
            date = record.days.first
        try:
            matches.append(_parsed_match(record, date, file_has_dates=bool(first_date)))
        except (BadRow, LeftOut) as reason:
            parsed.set_aside(record.line, reason)
        else:
            tags_by_line[record.line] = record.tags
    parsed.matches = ordering.by_date(matches)
    for match in parsed.matches:
        tags = tags_by_line[match.row]
        chess.offer_rating(parsed, tags["White"], tags.get("WhiteElo", ""))
        chess.offer_rating(parsed, tags["Black"], tags.get("BlackElo", ""))


def _parsed_match(record: Record, date: dt.date, file_has_dates: bool) -> ParsedMatch:
    tags = record.tags
    places = _places(tags)
    if not (places and tags.get("White") and tags.get("Black")):
        raise BadRow("The game lacks a White, a Black or a Result that can be read.")
    year = tags.get("Date", "")[:4]
    if record.days:
        dated = f"{record.days.first}/{record.days.last}"
    elif re.search("[1-9]", year):
        raise BadRow("The date cannot be read. PGN writes it as 2026.03.31.")
    elif file_has_dates:
        dated = "unknown"
    else:
        dated = ""
    result = chess.result_between(tags["White"], tags["Black"], places, date)
    return ParsedMatch(record.line, result, dated)


def _places(tags: Tags) -> tuple[int, int] | None:
    result = tags.get("Result", tags.get(_ENDING, ""))
    termination = tags.get("Termination", "").lower()
    if termination in _FORFEIT_TERMINATIONS or result in _FORFEIT_RESULTS:
        raise LeftOut(FORFEIT)
    if result == "*":
        raise LeftOut(UNPLAYED)
    return outcomes.POINTS.get(outcomes.key(result))


def _records(text: str) -> Iterator[Record]:
    """Moves are passed over, not checked."""
    tags: Tags = {}
    line = 1  # on which these tags began
    line_offset = 0  # how far into the text the lines have been counted
    record_count = 0
    in_moves = False
    for token in _TOKEN.finditer(text):
        name = token["tag"]
        if name:
            if in_moves or name in tags:  # the next record has begun
                yield Record(line, tags, _date_range(tags))
                record_count += 1
                check_size(record_count)
                tags = {}
            if not tags:
                line += text.count("\n", line_offset, token.start())
                line_offset = token.start()
            unescaped = re.sub(r"\\(.)", r"\1", token["value"])
            tags[name] = tidy(unescaped)
            in_moves = False
        elif token["comment"]:
            _check_closed(token)
        elif tags:
            tags[_ENDING] = token["moves"].split()[-1]
            in_moves = True
    if tags:
        yield Record(line, tags, _date_range(tags))


def _check_closed(token: re.Match[str]) -> None:
    comment = token["comment"]
    if not comment.startswith("{"):
        return  # the other kinds end with their line
    swallows_a_record = '\n[Event "' in comment
    if swallows_a_record or not comment.endswith("}"):
        line = token.string.count("\n", 0, token.start()) + 1
        raise UnreadableFile(
            f"The comment on line {line} is never closed. The file may be cut short."
        )


def _date_range(tags: Tags) -> DateRange | None:
    for name in "Date", "UTCDate", "EventDate":
        parts = _DATE.fullmatch(tags.get(name, ""))
        if not parts:
            continue
        try:
            return _range_of(int(parts["year"]), _or_zero(parts["month"]), _or_zero(parts["day"]))
        except ValueError:
            return None
    return None


def _or_zero(part: str | None) -> int:
    """A month or day may be left off, or written as question marks."""
    if part and part.isdigit():
        return int(part)
    return 0


def _range_of(year: int, month: int, day: int) -> DateRange:
    if not month:
        return DateRange(dt.date(year, 1, 1), dt.date(year, 12, 31))
    if not day:
        _, days_in_month = calendar.monthrange(year, month)
        return DateRange(dt.date(year, month, 1), dt.date(year, month, days_in_month))
    date = dt.date(year, month, day)
    return DateRange(date, date)


def _first_date(records: list[Record]) -> dt.date | None:
    for record in records:
        if record.days:
            return record.days.first
    return None


def _is_newest_first(records: list[Record]) -> bool:
    """By the dates, or by the times if everything was played on one day."""
    dates = []
    times = []
    for record in records:
        if record.days:
            tags = record.tags
            dates.append(record.days.first)
            times.append(tags.get("UTCTime") or tags.get("EndTime") or tags.get("Time", ""))
    if len(set(dates)) == 1:
        return _descends(times)
    return _descends(dates)


def _descends(values: list[str] | list[dt.date]) -> bool:
    return len(set(values)) > 1 and values == sorted(values, reverse=True)
