"""The bodies of the API's replies, in the shapes that `schemas` declares."""

from operator import itemgetter
from typing import Any

from ratings.api.reading import TOTALS
from ratings.ranking import ranked
from ratings.replay import RatingSnapshot, Replay
from ratings.systems.base import Parameter, System


def rate_reply(replay: Replay, last_day: int) -> dict[str, Any]:
    """`last_day` is that of the latest match, or 0 if none had a date."""
    players = {}
    for player, snapshot in replay.snapshots.items():
        players[player] = _player_state(replay.system, snapshot)
    return {
        "algorithm": replay.system.key,
        "params": replay.system.params,
        "players": players,
        "leaderboard": _leaderboard(replay, last_day),
    }


def _player_state(system: System, snapshot: RatingSnapshot) -> dict[str, Any]:
    state = snapshot.state
    extra = {}
    for parameter, value in zip(system.extras, state.extra, strict=True):
        extra[parameter.name] = value
    extra |= _record(snapshot)
    return {"mu": state.mu, "sigma": state.sigma, "games": state.games, "extra": extra}


def _record(snapshot: RatingSnapshot) -> dict[str, int]:
    return {"wins": snapshot.wins, "draws": snapshot.draws, "losses": snapshot.losses}


def _leaderboard(replay: Replay, last_day: int) -> list[dict[str, Any]]:
    rows = []
    for player in sorted(replay.snapshots):  # which settles the order of equal ratings
        snapshot = replay.snapshots[player]
        state = snapshot.state
        if last_day:
            state = replay.system.on_day(state, last_day)
        rating = replay.system.rating(state)
        rows.append({"id": player, "rating": rating, "games": state.games, **_record(snapshot)})
    return [{"rank": rank, **row} for rank, row in ranked(rows, itemgetter("rating"))]


def predict_reply(chances: list[float]) -> dict[str, Any]:
    even_chance = 1 / len(chances)
    distance_from_even = sum(abs(chance - even_chance) for chance in chances)
    greatest_distance = 2 - 2 * even_chance  # when one side is certain to win
    quality = max(1 - distance_from_even / greatest_distance, 0)
    return {"probabilities": chances, "quality": quality}


def system_listing(system: type[System]) -> dict[str, Any]:
    return {
        "name": system.key,
        "title": system.name,
        "description": system.good_for,
        "params": [_parameter_listing(parameter) for parameter in system.parameters],
        "extra": [_parameter_listing(extra) for extra in (*system.extras, *TOTALS)],
    }


def _parameter_listing(parameter: Parameter) -> dict[str, Any]:
    return {
        "name": parameter.name,
        "description": f"{parameter.label}. {parameter.help}".strip(),
        "default": parameter.default,
        "minimum": parameter.minimum,
        "maximum": parameter.maximum,
        "whole": parameter.whole,
    }
