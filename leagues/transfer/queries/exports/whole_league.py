"""league.json: all that another installation needs. `readers.league_file` declares its format."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from leagues.core import roster
from leagues.core.tags import stored_tags
from leagues.core.trust import with_organisers
from leagues.models import Board, League
from leagues.transfer.queries.exports.competitions import exported_competitions
from leagues.transfer.queries.exports.named_log import named_log
from leagues.transfer.readers import league_file


def whole_league(league: League) -> dict[str, Any]:
    added_boards = league.boards.exclude(kind=Board.Kind.OVERALL)
    return {
        "format": league_file.FORMAT,
        "version": league_file.VERSION,
        "name": league.name,
        "settings": _attributes(league, league_file.ExportedSettings.model_fields),
        "look": _look(league),
        "players": _players(league),
        "boards": list(added_boards.values(*league_file.ExportedBoard.model_fields)),
        "seasons": list(league.seasons.values(*league_file.ExportedSeason.model_fields)),
        "matches": _matches(league),
        "competitions": exported_competitions(league),
    }


def _look(league: League) -> dict[str, Any]:
    look = _attributes(league, ["colour", "about"])
    look["logo"] = b64encode(league.logo.png).decode() if league.logo_digest else ""
    return look


def _players(league: League) -> list[dict[str, Any]]:
    keys_by_player: dict[int, set[str]] = defaultdict(set)
    for key, player_id in roster.by_key(league, former_names=True).items():
        keys_by_player[player_id].add(key)
    own_fields = [name for name in league_file.ExportedPlayer.model_fields if name != "aliases"]
    players = []
    for player in league.players.current():
        details = _attributes(player, own_fields)
        details["tags"] = stored_tags(player.tags)
        details["aliases"] = sorted(keys_by_player[player.pk] - {player.key})
        players.append(details)
    return players


def _matches(league: League) -> Iterator[dict[str, Any]]:
    for match, result in named_log(league, with_void=True):
        details = result.as_json() | {"void": match.void, "source": match.source}
        if match.review:  # links do not move with a league, so no opponent could confirm it
            details["review"] = with_organisers(match.review).value
        yield {name: value for name, value in details.items() if value not in (None, "")}


def _attributes(instance: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(instance, name) for name in names}
