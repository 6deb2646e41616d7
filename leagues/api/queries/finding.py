"""Find what a request names. Nothing is ever created by being named."""

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import TypeVar

from leagues.api.errors import UnknownName
from leagues.core import roster
from leagues.core.errors import Refusal
from leagues.core.names import close_names, name_key
from leagues.core.results import Ref
from leagues.models import Board, League, Season
from leagues.seasons.queries import season_spans

Named = TypeVar("Named", Board, Season)
MOST_SUGGESTED = 10


def find_teams(league: League, teams: Sequence[Sequence[Ref]], field: str) -> list[tuple[int, ...]]:
    names = [player for team in teams for player in team if isinstance(player, str)]
    by_key = roster.by_names_like(league, names)
    known_ids = set(by_key.values())

    def find(player: Ref, where: str) -> int:
        if isinstance(player, str):
            if name_key(player) not in by_key:
                raise _unknown_player(league, player, where)
            return by_key[name_key(player)]
        if player in known_ids:
            return player
        if kept := roster.kept_players(league).get(player):
            return kept
        raise Refusal(f"No player here has the id {player}.", where, code="player_unknown")

    ids_by_team = []
    for index, team in enumerate(teams):
        ids_by_team.append(tuple(find(player, f"{field}[{index}]") for player in team))
    return ids_by_team


def _unknown_player(league: League, name: str, field: str) -> UnknownName:
    everyone = roster.everyone(league)
    near = [player.name for player in roster.search(everyone, name)]
    if not near:  # a slip in a given name alone
        given_names = close_names(name, {_given_name(player.name) for player in everyone})
        near = [player.name for player in everyone if _given_name(player.name) in given_names]
    near = near[:MOST_SUGGESTED]
    message = f"Nobody here is called {name.removesuffix('.')}."
    if near:
        message += f" Did you mean {' or '.join(near)}?"
    if _is_number(name):
        message += " An id is a number, with no quotation marks."
    return UnknownName(message, field, "player_unknown", near)


def _given_name(name: str) -> str:
    return name.split()[0]


def find_player(league: League, text: str) -> int:
    """From a query, where a number is an id unless it is someone's name."""
    by_key = roster.by_names_like(league, [text])
    if name_key(text) in by_key:
        return by_key[name_key(text)]
    if not _is_number(text):
        raise _unknown_player(league, text, "player")
    [(player,)] = find_teams(league, [[int(text)]], "player")
    return player


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit()


def _find_named(choices: Iterable[Named], wanted: Ref, field: str) -> Named:
    choices = list(choices)
    for each in choices:
        if isinstance(wanted, str) and name_key(each.name) == name_key(wanted):
            return each
    for each in choices:
        if str(each.pk) == str(wanted):
            return each
    names = [each.name for each in choices]
    near = (close_names(str(wanted), names) or names)[:MOST_SUGGESTED]
    message = f"This league has no such {field}. An organiser can add one, under Manage."
    if near:
        message += f" It has {' and '.join(near)}."
    raise UnknownName(message, field, f"{field}_unknown", near)


def find_board(boards: list[Board], wanted: str | None) -> Board:
    return _find_named(boards, wanted, "board") if wanted else boards[0]


def find_game(boards: list[Board], wanted: Ref | None) -> int | None:
    if wanted is None:
        return None
    return _find_named([board for board in boards if board.is_game], wanted, "game").pk


def day_of_table(league: League, season: str | None, on: str | None) -> dt.date | None:
    """None for the present."""
    if season and on:
        raise Refusal("Give a season or a day, but not both.", "on", code="invalid")
    if not season:
        return dt.date.fromisoformat(on) if on else None
    spans = {span.season: span for span in season_spans(league) if span.season and span.has_started}
    return spans[_find_named(spans, season, "season")].table_date
