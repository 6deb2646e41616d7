"""Turn a well-formed request into a replay and games, or say which field is wrong."""

import datetime as dt
from itertools import pairwise

from ratings.api.schemas import Match, PlayerState, Setting
from ratings.places import places_by, places_from_scores, scores_contradict_places
from ratings.replay import RatingSnapshot, Replay, first_snapshot
from ratings.systems import SYSTEMS
from ratings.systems.base import Parameter, PlayerSeed, RatedMatch, State, System

TOTALS = tuple(Parameter(n, n.title(), 0, 0, 1e9, whole=True) for n in ("wins", "draws", "losses"))
_EPOCH = dt.datetime(1970, 1, 1)


class Invalid(ValueError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}")


def replay_for(request: Setting) -> Replay:
    if request.algorithm not in SYSTEMS:
        name = request.algorithm[:50]
        raise Invalid(
            "algorithm", f"{name!r} is not offered here. Use one of {', '.join(SYSTEMS)}."
        )
    try:
        system = SYSTEMS[request.algorithm](request.params)
    except ValueError as error:
        raise Invalid("params", str(error)) from error
    newcomer = system.start(PlayerSeed())
    replay = Replay(system, lambda player: newcomer)
    for player, given in request.players.items():
        try:
            replay.snapshots[player] = _record(system, newcomer, player, given)
        except ValueError as error:
            raise Invalid(f"players.{player}.extra", str(error)) from error
    return replay


def _record(system: System, newcomer: State, player: str, given: PlayerState) -> RatingSnapshot:
    known = {extra.name: extra for extra in (*system.extras, *TOTALS)}
    for name, value in given.extra.items():
        if name not in known:
            raise ValueError(f"{name[:50]!r} is not one of {', '.join(known)}")
        known[name].check(value)
    extra = tuple(map(given.extra.get, (e.name for e in system.extras), newcomer.extra))
    sigma = given.sigma if given.sigma is not None and newcomer.sigma else newcomer.sigma
    wins, draws, losses = (int(given.extra.get(total.name, 0)) for total in TOTALS)
    record = first_snapshot(system, player, State(given.mu, sigma, given.games, extra))
    return record._replace(wins=wins, draws=draws, losses=losses)


def game_from(match: Match, system: System, where: str = "") -> RatedMatch:
    teams = match.teams
    players = [player for team in teams for player in team]
    if len(set(players)) < len(players):
        twice = next(a for a, b in pairwise(sorted(players)) if a == b)
        raise Invalid(f"{where}teams", f"{twice!r} is listed twice")
    for field, index in ("winner", match.winner), ("home", match.home):
        if index is not None and not 0 <= index < len(teams):
            raise Invalid(where + field, f"must be a team’s index, from 0 to {len(teams) - 1}")
    for field, values in ("ranks", match.ranks), ("scores", match.scores):
        if values is not None and len(values) != len(teams):
            raise Invalid(where + field, f"needs one number for each of the {len(teams)} teams")
    day = _day(match.timestamp, where)
    game = RatedMatch(teams, _places(match, where), match.scores, match.weight, match.home, day)
    if objection := system.cannot_rate(game):
        raise Invalid(where + objection.field, objection.reason)
    return game


def _places(match: Match, where: str) -> list[int]:
    scores, winner = match.scores, match.winner
    if match.ranks is not None:
        places = places_by(match.ranks)
        if winner is not None and (places[winner] > 1 or places.count(1) > 1):
            raise Invalid(f"{where}winner", "contradicts ranks")
        if scores and scores_contradict_places(zip(scores, places, strict=True)):
            raise Invalid(f"{where}ranks", "contradict scores, of which the highest is best")
        return places
    if winner is None and scores:
        return places_from_scores(scores)
    if scores and scores[winner or 0] < max(scores):
        raise Invalid(f"{where}winner", "contradicts scores, of which the highest is best")
    return [int(side != (winner or 0)) for side in range(len(match.teams))]


def _day(timestamp: str | float | None, where: str) -> int | None:
    try:
        if isinstance(timestamp, str):
            return dt.datetime.fromisoformat(timestamp).toordinal()
        return None if timestamp is None else (_EPOCH + dt.timedelta(seconds=timestamp)).toordinal()
    except (ValueError, OverflowError) as error:
        raise Invalid(f"{where}timestamp", "must be an ISO 8601 date or Unix seconds") from error
