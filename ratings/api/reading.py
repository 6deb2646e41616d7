"""Turn a well-formed request into a replay and matches, or say which field is wrong."""

import datetime as dt
from itertools import pairwise

from ratings.api.schemas import Match, PlayerState, Setting
from ratings.places import places_by, places_from_scores, scores_contradict_places
from ratings.replay import RatingSnapshot, Replay, first_snapshot
from ratings.systems import SYSTEMS
from ratings.systems.base import NO_SIGMA, Parameter, PlayerSeed, RatedMatch, State, System

# A player's record travels in `extra`, beside whatever their system keeps there.
TOTALS = (
    Parameter("wins", "Wins", 0, 0, 1e9, whole=True),
    Parameter("draws", "Draws", 0, 0, 1e9, whole=True),
    Parameter("losses", "Losses", 0, 0, 1e9, whole=True),
)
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
    replay = Replay(system, start=lambda player: newcomer)
    for player, given in request.players.items():
        try:
            replay.snapshots[player] = _snapshot(system, newcomer, player, given)
        except ValueError as error:
            raise Invalid(f"players.{player}.extra", str(error)) from error
    return replay


def _snapshot(system: System, newcomer: State, player: str, given: PlayerState) -> RatingSnapshot:
    known = {extra.name: extra for extra in (*system.extras, *TOTALS)}
    for name, value in given.extra.items():
        if name not in known:
            raise ValueError(f"{name[:50]!r} is not one of {', '.join(known)}")
        known[name].check(value)
    extras = []
    for parameter, default in zip(system.extras, newcomer.extra, strict=True):
        extras.append(given.extra.get(parameter.name, default))
    sigma = newcomer.sigma
    if given.sigma is not None and newcomer.sigma != NO_SIGMA:
        sigma = given.sigma
    state = State(given.mu, sigma, given.games, tuple(extras))
    return first_snapshot(system, player, state)._replace(
        wins=int(given.extra.get("wins", 0)),
        draws=int(given.extra.get("draws", 0)),
        losses=int(given.extra.get("losses", 0)),
    )


def rated_match_from(match: Match, system: System, where: str = "") -> RatedMatch:
    """`where` goes before a field's name in a refusal, as in `matches[3].`."""
    _check_no_player_twice(match, where)
    check_against_team_count(match, where)
    day = _day(match.timestamp, where)
    places = places_of(match, where)
    rated_match = RatedMatch(match.teams, places, match.scores, match.weight, match.home, day)
    objection = system.cannot_rate(rated_match)
    if objection:
        raise Invalid(where + objection.field, objection.reason)
    return rated_match


def _check_no_player_twice(match: Match, where: str) -> None:
    players = []
    for team in match.teams:
        players += team
    if len(set(players)) == len(players):
        return
    for player, next_player in pairwise(sorted(players)):
        if player == next_player:
            raise Invalid(f"{where}teams", f"{player!r} is listed twice")


def check_against_team_count(match: Match, where: str) -> None:
    team_count = len(match.teams)
    for field, index in ("winner", match.winner), ("home", match.home):
        if index is not None and not 0 <= index < team_count:
            raise Invalid(where + field, f"must be a team’s index, from 0 to {team_count - 1}")
    for field, values in ("ranks", match.ranks), ("scores", match.scores):
        if values is not None and len(values) != team_count:
            raise Invalid(where + field, f"needs one number for each of the {team_count} teams")


def places_of(match: Match, where: str) -> list[int]:
    """From the ranks, or else the winner, or else the scores. With none of them, team 0 won."""
    if match.ranks is not None:
        places = places_by(match.ranks)
        _check_against_places(match, places, where)
        return places
    if match.winner is None and match.scores:
        return places_from_scores(match.scores)
    winner = match.winner or 0
    if match.scores and match.scores[winner] < max(match.scores):
        raise Invalid(f"{where}winner", "contradicts scores, of which the highest is best")
    places = [2] * len(match.teams)
    places[winner] = 1
    return places


def _check_against_places(match: Match, places: list[int], where: str) -> None:
    if match.winner is not None:
        is_alone_in_first = places[match.winner] == 1 and places.count(1) == 1
        if not is_alone_in_first:
            raise Invalid(f"{where}winner", "contradicts ranks")
    if match.scores and scores_contradict_places(zip(match.scores, places, strict=True)):
        raise Invalid(f"{where}ranks", "contradict scores, of which the highest is best")


def _day(timestamp: str | float | None, where: str) -> int | None:
    if timestamp is None:
        return None
    try:
        if isinstance(timestamp, str):
            return dt.datetime.fromisoformat(timestamp).toordinal()
        return (_EPOCH + dt.timedelta(seconds=timestamp)).toordinal()
    except (ValueError, OverflowError) as error:
        raise Invalid(f"{where}timestamp", "must be an ISO 8601 date or Unix seconds") from error
