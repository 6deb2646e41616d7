"""PGN, in which each chess game is a list of tags such as [White "Ana"], and then its moves."""

import calendar
import datetime as dt
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from leagues.core.results import Result
from leagues.transfer.readers import chess, forfeits, outcomes, pgn_tags
from leagues.transfer.readers.errors import BYE, UNPLAYED, BadRow, LeftOut
from leagues.transfer.readers.limits import check_size
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.packed_sort import packed_sorted
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.pgn_tags import Tags
from leagues.transfer.readers.text_file import TextFile

_DATE = re.compile(
    r"(?P<year>[0-9]{4})(?:[./-](?P<month>[0-9?]{1,2})(?:[./-](?P<day>[0-9?]{1,2}))?)?"
)
_FORFEIT_TERMINATIONS = ("forfeit", "unplayed", "default")
_FORFEIT_RESULTS = {
    "+/-": outcomes.FIRST_WINS,
    "+-": outcomes.FIRST_WINS,
    "-/+": outcomes.SECOND_WINS,
    "-+": outcomes.SECOND_WINS,
    # Both players lose.
    "0-0": None,
    "-/-": None,
}


class DateRange(NamedTuple):
    """The first and last day that a date such as 2026.03.?? can mean."""

    first: dt.date
    last: dt.date


class Record(NamedTuple):
    """What the file says of one match. There may be a million, so they share their strings."""

    line: int
    white: str
    black: str
    white_rating: str
    black_rating: str
    result: str
    is_forfeit: bool
    days: DateRange | None
    has_year: bool
    time: str


class MatchWithRatings(NamedTuple):
    match: ParsedMatch
    ratings: dict[str, str]  # as written, by name


def read(parsed: ParseResult, text: TextFile) -> None:
    parsed.kind = "PGN"
    parsed.unit = "line"
    records = []
    for line, tags in pgn_tags.games(text):
        records.append(_record(line, tags))
        check_size(len(records))
    if _is_newest_first(records):
        records.reverse()
    by_date = packed_sorted(_matches(parsed, records), key=attrgetter("match.result.date"))
    records.clear()
    for match, ratings in by_date:
        parsed.matches.append(match)
        for name, rating in ratings.items():
            chess.offer_rating(parsed, name, rating)


def _record(line: int, tags: Tags) -> Record:
    result = tags.get("Result", tags.get(pgn_tags.ENDING, ""))
    termination = tags.get("Termination", "").lower()
    time = tags.get("UTCTime") or tags.get("EndTime") or tags.get("Time", "")
    return Record(
        line=line,
        white=sys.intern(tags.get("White", "")),
        black=sys.intern(tags.get("Black", "")),
        white_rating=sys.intern(tags.get("WhiteElo", "")),
        black_rating=sys.intern(tags.get("BlackElo", "")),
        result=sys.intern(result),
        is_forfeit=termination in _FORFEIT_TERMINATIONS or result in _FORFEIT_RESULTS,
        days=_date_range(tags),
        has_year=bool(re.search("[1-9]", tags.get("Date", "")[:4])),
        time=sys.intern(time),
    )


def _matches(parsed: ParseResult, records: list[Record]) -> Iterator[MatchWithRatings]:
    first_date = _first_date(records)
    date = first_date or parsed.default_date
    for record in records:
        # A partial date stays with the match before it, if it can.
        if record.days and not record.days.first <= date <= record.days.last:
            date = record.days.first
        try:
            match = _parsed_match(parsed, record, date, file_has_dates=bool(first_date))
        except (BadRow, LeftOut) as reason:
            parsed.set_aside(record.line, reason)
        else:
            ratings = {record.white: record.white_rating, record.black: record.black_rating}
            yield MatchWithRatings(match, ratings)


def _result(parsed: ParseResult, record: Record, date: dt.date) -> Result:
    places = _places(record)
    is_whole = bool(places and record.white and record.black)
    if record.is_forfeit and (not is_whole or parsed.may_leave_out(record.line)):
        parsed.check_forfeits_are_kept()
        return _forfeit(record, places, date)
    if record.result == "*":
        raise LeftOut(UNPLAYED)
    if not (places and is_whole):
        raise BadRow("The game lacks a White, a Black or a Result that can be read.")
    return chess.result_between(record.white, record.black, places, date)


def _forfeit(record: Record, places: tuple[int, int] | None, date: dt.date) -> Result:
    if not (record.white and record.black):
        raise LeftOut(BYE)
    result = chess.result_between(record.white, record.black, places or outcomes.DRAW, date)
    if not places and record.result in _FORFEIT_RESULTS:
        return forfeits.as_double_forfeit(result)
    return forfeits.as_walkover(result)


def _parsed_match(
    parsed: ParseResult, record: Record, date: dt.date, file_has_dates: bool
) -> ParsedMatch:
    result = _result(parsed, record, date)
    if record.days:
        dated = f"{record.days.first}/{record.days.last}"
    elif record.has_year:
        raise BadRow("The date cannot be read. PGN writes it as 2026.03.31.")
    elif file_has_dates:
        dated = "unknown"
    else:
        dated = ""
    return ParsedMatch(record.line, result, dated)


def _places(record: Record) -> tuple[int, int] | None:
    if record.result in _FORFEIT_RESULTS:
        return _FORFEIT_RESULTS[record.result]
    return outcomes.POINTS.get(outcomes.key(record.result))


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


@lru_cache(maxsize=50_000)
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
            dates.append(record.days.first)
            times.append(record.time)
    if len(set(dates)) == 1:
        return _descends(times)
    return _descends(dates)


def _descends(values: list[str] | list[dt.date]) -> bool:
    return len(set(values)) > 1 and values == sorted(values, reverse=True)
