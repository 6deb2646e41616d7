"""A request to the rating API, or a whole-league export."""

import datetime as dt
import json
from typing import Any

from pydantic import ValidationError

from leagues.core.errors import Refusal
from leagues.core.names import tidy
from leagues.core.results import Result, Side, contradicts, read_sets
from leagues.transfer.readers import league_file
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.first_version import make_names_visible
from leagues.transfer.readers.reading import MAX_CELLS, ParsedMatch, ParseResult, check_size
from ratings.api import schemas
from ratings.api.reading import Invalid, game_from
from ratings.systems.base import INITIAL
from ratings.systems.elo import Elo


def read(reading: ParseResult, text: str) -> None:
    reading.unit, reading.exact = "match", True
    if text.count("{") + text.count("[") > MAX_CELLS / 3:
        raise UnreadableFile("The JSON holds too many lists and objects.")
    try:
        data = json.loads(text)
    except RecursionError:
        raise UnreadableFile("The JSON is nested too deeply.") from None
    except ValueError as error:
        raise UnreadableFile(f"The JSON is broken or cut short: {error}.") from error
    if isinstance(data, list):
        data = {"matches": data}
    if not isinstance(data.get("matches"), list):
        raise UnreadableFile("The JSON has no list of matches.")
    check_size(len(data["matches"]))
    is_league = data.get("format") == league_file.FORMAT
    reading.kind = "league export" if is_league else "rating API request"
    try:
        (_read_league if is_league else _read_players)(reading, data)
    except ValidationError as error:
        raise UnreadableFile(
            f"The file is damaged at {schemas.first_fault(error.errors())}."
        ) from error
    for number, match in enumerate(data["matches"], start=1):
        try:
            reading.entries.append((_exported if is_league else _requested)(reading, number, match))
        except ValidationError as error:
            reading.bad[schemas.first_fault(error.errors())].append(number)
        except (Invalid, Refusal) as error:
            reading.bad[str(error)].append(number)
    reading.entries.sort(key=lambda entry: entry.result.date)


def _read_players(reading: ParseResult, data: dict[str, Any]) -> None:
    setting = schemas.Setting.model_validate(
        {k: data[k] for k in ("algorithm", "players") if k in data}
    )
    if setting.algorithm != "openskill":  # whose skills are on another scale
        reading.offered = {
            tidy(name): {"starting_rating": state.mu}
            for name, state in setting.players.items()
            if INITIAL.minimum <= state.mu <= INITIAL.maximum
        }


def _requested(reading: ParseResult, number: int, data: Any) -> ParsedMatch:
    game = game_from(schemas.Match.model_validate(data), Elo())
    date = dt.date.fromordinal(game.day) if game.day else reading.default_date
    players = [tuple(tidy(str(name)) for name in side) for side in game.sides]
    sides = tuple(map(Side, players, game.places, game.scores or [None] * len(players)))
    return ParsedMatch(
        number, Result(date, sides, game.weight, game.home), str(date) if game.day else ""
    )


def _read_league(reading: ParseResult, data: dict[str, Any]) -> None:
    if data.get("version") not in range(1, league_file.VERSION + 1):
        raise UnreadableFile(
            "This export is from a newer version of Elo Leagues. Upgrade, then import it."
        )
    if data["version"] == 1:
        make_names_visible(data)
    header = league_file.Header.model_validate(data).model_dump()
    reading.roster = {player.pop("name"): player for player in header.pop("players")}
    reading.setup = header


def _exported(reading: ParseResult, number: int, data: Any) -> ParsedMatch:
    match = league_file.Match.model_validate(data)
    sides = tuple(Side(tuple(side.players), side.place, side.score) for side in match.sides)
    time = match.time and match.time.replace(tzinfo=None)
    details = match.weight, match.home, read_sets(match.sets), match.note, time, match.game
    result = Result(match.date, sides, *details)
    # A match keeps its result when the league's scoring direction is changed afterwards.
    return ParsedMatch(
        number, result, str(match.date), contradicts(result, False), match.void, match.source
    )
