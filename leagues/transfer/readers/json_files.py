"""A request to the rating API, or a whole-league export."""

import datetime as dt
import json
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import ValidationError

from leagues.core.errors import Refusal
from leagues.core.names import tidy
from leagues.core.results import Result, Side, contradicts, read_sets
from leagues.transfer.readers import league_file, ordering
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.first_version import make_names_visible
from leagues.transfer.readers.limits import MAX_CELLS, check_size
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult
from ratings.api import schemas
from ratings.api.reading import Invalid, rated_match_from
from ratings.systems.base import INITIAL
from ratings.systems.elo import Elo

Document = dict[str, Any]


def read(parsed: ParseResult, text: str) -> None:
    parsed.unit = "match"
    parsed.exact = True
    document = _load(text)
    try:
        if document.get("format") == league_file.FORMAT:
            _read_league_export(parsed, document)
        else:
            _read_api_request(parsed, document)
    except ValidationError as error:
        raise UnreadableFile(
            f"The file is damaged at {schemas.first_fault(error.errors())}."
        ) from error


def _load(text: str) -> Document:
    if text.count("{") + text.count("[") > MAX_CELLS / 3:
        raise UnreadableFile("The JSON holds too many lists and objects.")
    try:
        loaded = json.loads(text)
    except RecursionError:
        raise UnreadableFile("The JSON is nested too deeply.") from None
    except ValueError as error:
        raise UnreadableFile(f"The JSON is broken or cut short: {error}.") from error
    document: Document = {"matches": loaded} if isinstance(loaded, list) else loaded
    if not isinstance(document.get("matches"), list):
        raise UnreadableFile("The JSON has no list of matches.")
    check_size(len(document["matches"]))
    return document


def _read_matches(
    parsed: ParseResult, document: Document, parse: Callable[[int, Any], ParsedMatch]
) -> None:
    """A fault in one match spoils that match alone."""
    matches = []
    for number, data in enumerate(document["matches"], start=1):
        try:
            matches.append(parse(number, data))
        except ValidationError as error:
            parsed.bad_rows[schemas.first_fault(error.errors())].append(number)
        except (Invalid, Refusal) as error:
            parsed.bad_rows[str(error)].append(number)
    parsed.matches = ordering.by_date(matches)


def _read_api_request(parsed: ParseResult, document: Document) -> None:
    parsed.kind = "rating API request"
    fields = {name: document[name] for name in ("algorithm", "players") if name in document}
    setting = schemas.Setting.model_validate(fields)
    if setting.algorithm != "openskill":  # whose skills are on another scale
        for name, state in setting.players.items():
            if INITIAL.minimum <= state.mu <= INITIAL.maximum:
                parsed.offered_ratings[tidy(name)] = {"starting_rating": state.mu}
    _read_matches(parsed, document, partial(_requested_match, default_date=parsed.default_date))


def _requested_match(number: int, data: Any, default_date: dt.date) -> ParsedMatch:
    match = rated_match_from(schemas.Match.model_validate(data), Elo())
    if match.day:
        date = dt.date.fromordinal(match.day)
        dated = str(date)
    else:
        date = default_date
        dated = ""
    scores = match.scores or [None] * len(match.sides)
    sides = []
    for index, team in enumerate(match.sides):
        players = tuple(tidy(str(name)) for name in team)
        sides.append(Side(players, match.places[index], scores[index]))
    return ParsedMatch(number, Result(date, tuple(sides), match.weight, match.home), dated)


def _read_league_export(parsed: ParseResult, document: Document) -> None:
    parsed.kind = "league export"
    if document.get("version") not in range(1, league_file.VERSION + 1):
        raise UnreadableFile(
            "This export is from a newer version of Elo Leagues. Upgrade, then import it."
        )
    if document["version"] == 1:
        make_names_visible(document)
    setup = league_file.ExportedLeague.model_validate(document).model_dump()
    for player in setup.pop("players"):
        name = player.pop("name")
        parsed.roster[name] = player
    parsed.setup = setup
    _read_matches(parsed, document, _exported_match)


def _exported_match(number: int, data: Any) -> ParsedMatch:
    match = league_file.ExportedMatch.model_validate(data)
    result = Result(
        date=match.date,
        sides=tuple(Side(tuple(side.players), side.place, side.score) for side in match.sides),
        weight=match.weight,
        home=match.home,
        sets=read_sets(match.sets),
        note=match.note,
        time=match.time.replace(tzinfo=None) if match.time else None,
        game=match.game,
    )
    # A match keeps its result when the league's scoring direction is changed afterwards.
    lowest_wins = contradicts(result, lowest_wins=False)
    return ParsedMatch(number, result, str(match.date), lowest_wins, match.void, match.source)
