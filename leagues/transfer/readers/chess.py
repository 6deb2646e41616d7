"""PGN and FIDE's TRF-16."""

import calendar
import datetime as dt
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from leagues.core.dates import is_plausible_year
from leagues.core.names import tidy
from leagues.core.results import Result, Side
from leagues.transfer.readers import dates, outcomes
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.reading import (
    BYE,
    FORFEIT,
    UNPLAYED,
    ParsedMatch,
    ParseResult,
    check_size,
)
from ratings.systems.base import INITIAL
from ratings.systems.fide import ESTABLISHED_AFTER

_PGN_TOKEN = re.compile(
    r"""\[[ \t]*(?P<tag>\w{1,50})[ \t]+"(?P<value>[^\n]{0,500}?)(?<!\\)"[ \t]*\]
      | (?P<comment>\{[^}]*\}?|;[^\n]*|^%[^\n]*)
      | (?P<moves>[^\s\[{;][^\[{;\n]*)""",
    re.VERBOSE | re.MULTILINE,
)
_TRF_RESULTS = {("1", "0"): outcomes.FIRST, ("=", "="): outcomes.LEVEL, ("0", "1"): outcomes.SECOND}
Span = tuple[dt.date, dt.date]


def _game(white: str, black: str, places: tuple[int, int], date: dt.date, **more: Any) -> Result:
    return Result(date, (Side((white,), places[0]), Side((black,), places[1])), **more)


def _offer(reading: ParseResult, name: str, rating: str, born: str = "") -> None:
    details: dict[str, Any] = {}
    if re.fullmatch("[0-9]{3,4}", rating) and 0 < int(rating) <= INITIAL.maximum:
        # A published rating is taken to be an established one, or everyone would have K 40.
        details |= {"starting_rating": float(rating), "earlier_games": ESTABLISHED_AFTER}
    if (year := re.search("[0-9]{4}", born)) and is_plausible_year(int(year[0])):
        details["birth_year"] = int(year[0])
    if details:
        reading.offered.setdefault(name, details)


def read_pgn(reading: ParseResult, text: str) -> None:
    reading.kind, reading.unit = "PGN", "line"
    games = list(_pgn_games(text))
    spans = [_span(tags) for _, tags in games]
    known = [span[0] for span in spans if span]
    times = [
        (span[0], tags.get("UTCTime") or tags.get("EndTime") or tags.get("Time", ""))
        for (_, tags), span in zip(games, spans, strict=True)
        if span
    ]
    order: list[Any] = times if len(set(known)) == 1 else known
    if order and order[0] > order[-1] and order == sorted(order, reverse=True):  # newest first
        games, spans, known = games[::-1], spans[::-1], known[::-1]
    date, entries, tags_at = known[0] if known else reading.default_date, [], {}
    for (line, tags), span in zip(games, spans, strict=True):
        if span and not span[0] <= date <= span[1]:  # a partial date stays with the game before it
            date = span[0]
        result = tags.get("Result", tags.get("ending", ""))
        places = outcomes.POINTS.get(outcomes.key(result))
        ended = tags.get("Termination", "").lower()
        if ended in ("forfeit", "unplayed", "default") or result in (
            "+/-",
            "-/+",
            "+-",
            "-+",
            "0-0",
        ):
            reading.left_out[FORFEIT].append(line)
        elif result == "*":
            reading.left_out[UNPLAYED].append(line)
        elif not (places and tags.get("White") and tags.get("Black")):
            reading.bad["The game lacks a White, a Black or a Result that can be read."].append(
                line
            )
        elif not span and re.search("[1-9]", tags.get("Date", "")[:4]):
            reading.bad["The date cannot be read. PGN writes it as 2026.03.31."].append(line)
        else:
            game = _game(tags["White"], tags["Black"], places, date)
            entries.append(ParsedMatch(line, game, f"{span[0]}/{span[1]}" if span else ""))
            tags_at[line] = tags
    reading.entries = sorted(entries, key=lambda entry: entry.result.date)
    if known:
        reading.entries = [
            entry._replace(dated=entry.dated or "unknown") for entry in reading.entries
        ]
    for entry in reading.entries:
        for colour in "White", "Black":
            _offer(reading, tags_at[entry.row][colour], tags_at[entry.row].get(f"{colour}Elo", ""))


def _pgn_games(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each game's first line and its tags. Moves are passed over, not checked."""
    tags: dict[str, str] = {}
    line, counted, games, in_moves = 1, 0, 0, False
    for token in _PGN_TOKEN.finditer(text):
        if token["tag"]:
            if tags and (in_moves or token["tag"] in tags):
                yield line, tags
                check_size(games := games + 1)
                tags = {}
            if not tags:
                line, counted = line + text.count("\n", counted, token.start()), token.start()
            tags[token["tag"]], in_moves = tidy(re.sub(r"\\(.)", r"\1", token["value"])), False
        elif token["moves"] and tags:
            tags["ending"], in_moves = token["moves"].split()[-1], True
        elif token[0].startswith("{") and ('\n[Event "' in token[0] or not token[0].endswith("}")):
            at = text.count("\n", 0, token.start()) + 1
            raise UnreadableFile(
                f"The comment on line {at} is never closed. The file may be cut short."
            )
    if tags:
        yield line, tags


def _span(tags: dict[str, str]) -> Span | None:
    """The first and last day that a date such as 2026.03.?? can mean."""
    for name in "Date", "UTCDate", "EventDate":
        if found := re.fullmatch(
            r"([0-9]{4})(?:[./-]([0-9?]{1,2})(?:[./-]([0-9?]{1,2}))?)?", tags.get(name, "")
        ):
            year, month, day = (
                int(part) if part and part.isdigit() else 0 for part in found.groups()
            )
            with suppress(ValueError):
                last_day = day if month and day else calendar.monthrange(year, month or 12)[1]
                return dt.date(year, month or 1, day if month and day else 1), dt.date(
                    year, month or 12, last_day
                )
            return None
    return None


def read_trf(reading: ParseResult, text: str) -> None:
    reading.kind, reading.unit = "TRF", "line"
    check_size(text.count("\n"), cells=len(text) // 10)
    lines = text.split("\n")
    players: dict[str, tuple[int, str, list[str]]] = {}
    for number, line in enumerate(lines, start=1):
        if line.startswith("001"):
            start, name = line[4:8].strip().lstrip("0"), tidy(line[14:47])
            if not start.isdecimal() or not name or start in players:
                reading.bad["The starting number or name is missing, or used twice."].append(number)
                continue
            players[start] = (
                number,
                name,
                [line[at : at + 10].ljust(10) for at in range(91, len(line), 10)],
            )
            _offer(reading, name, line[48:52].strip(), line[69:79])
    days = _round_dates(reading, {line[:3]: line for line in lines})
    date = days[0] or reading.default_date
    blocks = sorted(
        (at, row, start) for start, (row, _, each) in players.items() for at in range(len(each))
    )
    for at, number, start in blocks:
        date = (days[at + 1] if at + 1 < len(days) else None) or date
        name, block = players[start][1], players[start][2][at]
        opponent, colour, result = block[:4].strip().lstrip("0"), block[5].lower(), block[7].upper()
        if not opponent:
            if block.strip():
                reading.left_out[BYE].append(number)
            continue
        _, other, their_rounds = players.get(opponent, (0, "", []))
        theirs = their_rounds[at] if at < len(their_rounds) else " " * 10
        if theirs[:4].strip().lstrip("0") != start or opponent == start:
            reading.bad["A game is not in the opponent’s line. The file may be cut short."].append(
                number
            )
        elif int(start) > int(opponent):
            continue  # each game is listed twice
        elif places := _TRF_RESULTS.get((result, theirs[7])):
            game = (
                _game(other, name, places[::-1], date)
                if colour == "b"
                else _game(name, other, places, date)
            )
            reading.entries.append(
                ParsedMatch(number, game, f"{date} round {at + 1}" if any(days) else "")
            )
        elif {result, theirs[7]} & {"1", "="}:
            reading.bad["The two players’ lines disagree on a result."].append(number)
        else:
            why = UNPLAYED if result == " " else FORFEIT if result in "+-0" else "unrated games"
            reading.left_out[why].append(number)


def _round_dates(reading: ParseResult, lines: dict[str, str]) -> list[dt.date | None]:
    """The start date, then each round's."""
    rounds = lines.get("132", "")
    written = [rounds[at : at + 10].strip() for at in range(91, len(rounds), 10)]
    century = [
        f"20{cell}" if re.fullmatch(r"\d\d[/.-]\d\d[/.-]\d\d", cell) else cell for cell in written
    ]
    found = [when and when.date for when in dates.read_dates(reading, century)]
    days = [
        day.replace(year=day.year - 100)
        if day and day.year > reading.target.today.year + 1
        else day
        for day in found
    ]
    if days and days[0]:
        return [days[0], *days]
    # The end date is read too, as it may settle the order of day and month.
    start, _ = dates.read_dates(
        reading, [lines.get(code, "")[4:].strip() for code in ("042", "052")]
    )
    return [start and start.date, *days]
