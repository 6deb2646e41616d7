"""A request to the rating API, a whole-league export, or an export from BG Stats."""

import datetime as dt
from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from typing import Any

from pydantic import ValidationError

from leagues.core.endings import Ending
from leagues.core.errors import Refusal
from leagues.core.names import tidy
from leagues.core.results import Result, Side, check_sides, contradicts, read_sets
from leagues.core.trust import with_organisers
from leagues.transfer.readers import league_file
from leagues.transfer.readers.bg_stats import plays
from leagues.transfer.readers.competitions.reading import read_competitions
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.first_version import make_names_visible
from leagues.transfer.readers.json_stream import JsonDocument
from leagues.transfer.readers.match_list import MatchList, ParsedMatch
from leagues.transfer.readers.packed_sort import packed_sorted
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.text_file import TextFile
from ratings.api import schemas
from ratings.api.reading import Invalid, rated_match_from
from ratings.systems.base import INITIAL
from ratings.systems.elo import Elo


def read(parsed: ParseResult, text: TextFile) -> None:
    parsed.unit = "match"
    parsed.exact = True
    document = JsonDocument(text)
    try:
        _read_document(parsed, document)
    except ValidationError as error:
        raise UnreadableFile(
            f"The file is damaged at {schemas.first_fault(error.errors())}."
        ) from error


def _read_document(parsed: ParseResult, document: JsonDocument) -> None:
    if "matches" in document.long_lists:
        if document.members.get("format") == league_file.FORMAT:
            _read_league_export(parsed, document)
        else:
            _read_api_request(parsed, document)
    elif "plays" in document.long_lists and "games" in document.members:
        plays.read(parsed, document)
    else:
        raise UnreadableFile("The JSON has no list of matches.")


def _read_matches(
    parsed: ParseResult, items: Iterable[Any], parse: Callable[[int, Any], ParsedMatch]
) -> None:
    """A fault in one match spoils that match alone."""
    latest_date = dt.date.min
    is_in_order = True
    for number, data in enumerate(items, start=1):
        try:
            match = parse(number, data)
        except ValidationError as error:
            parsed.bad_rows[schemas.first_fault(error.errors())].append(number)
        except (Invalid, Refusal) as error:
            parsed.bad_rows[str(error)].append(number)
        else:
            parsed.matches.append(match)
            is_in_order = is_in_order and latest_date <= match.result.date
            latest_date = match.result.date
    if not is_in_order:
        parsed.matches = MatchList(packed_sorted(parsed.matches, key=attrgetter("result.date")))


def _read_api_request(parsed: ParseResult, document: JsonDocument) -> None:
    parsed.kind = "rating API request"
    members = document.members
    fields = {name: members[name] for name in ("algorithm", "players") if name in members}
    setting = schemas.Setting.model_validate(fields)
    if setting.algorithm != "openskill":  # whose skills are on another scale
        for name, state in setting.players.items():
            if INITIAL.minimum <= state.mu <= INITIAL.maximum:
                parsed.offered_ratings[tidy(name)] = {"starting_rating": state.mu}
    parse = partial(_requested_match, default_date=parsed.default_date, system=Elo())
    _read_matches(parsed, document.items("matches"), parse)


def _requested_match(number: int, data: Any, default_date: dt.date, system: Elo) -> ParsedMatch:
    match = rated_match_from(schemas.Match.model_validate(data), system)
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


def _read_league_export(parsed: ParseResult, document: JsonDocument) -> None:
    parsed.kind = "league export"
    members = document.members
    if members.get("version") not in range(1, league_file.VERSION + 1):
        raise UnreadableFile(
            "This export is from a newer version of Elo Leagues. Upgrade, then import it."
        )
    matches = document.items("matches")
    if members["version"] == 1:
        matches = make_names_visible(members, matches)
    export = league_file.ExportedLeague.model_validate(members)
    unsaid = league_file.LATER_SETTINGS - export.settings.model_fields_set
    setup = export.model_dump(exclude={"settings": unsaid})
    for player in setup.pop("players"):
        name = player.pop("name")
        parsed.roster[name] = player
    parsed.setup = setup
    _read_matches(parsed, matches, _exported_match)
    if "competitions" in document.long_lists:
        read_competitions(parsed, document.items("competitions"))
    elif members["version"] >= league_file.FIRST_WITH_COMPETITIONS:
        raise UnreadableFile("The file is damaged: it has no list of competitions.")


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
        ending=match.ending,
        overrules_scores=match.overrules_scores,
    )
    if result.ending != Ending.PLAYED:  # with the wrong sides, it could not even be put in words
        check_sides([side.players for side in result.sides], result.is_co_operative)
    # A match keeps its result when the league's scoring direction is changed afterwards.
    lowest_wins = contradicts(result, lowest_wins=False)
    return ParsedMatch(
        row=number,
        result=result,
        dated=str(match.date),
        lowest_wins=lowest_wins,
        void=match.void,
        source=match.source,
        review=with_organisers(match.review).value,
    )
