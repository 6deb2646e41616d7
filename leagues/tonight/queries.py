"""Proposals for the next round, from the ratings and from what has been played today."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from leagues.core import log
from leagues.core.endings import Ending
from leagues.core.results import Ref, Result
from leagues.models import Board, League
from leagues.tonight.pairing import (
    Pairing,
    PlayedMatch,
    Team,
    next_round,
    two_teams,
    with_first_move,
)
from ratings.systems.base import State, System

LOOKED_BACK = 300  # matches, for tonight's play and for who went first
TEAM_SIZES = {"singles": 1, "doubles": 2}


class Proposal(NamedTuple):
    sides: Pairing
    chances: list[float]
    is_logged: bool


class ProposedRound(NamedTuple):
    proposals: list[Proposal]
    resting: list[int]


@dataclass
class RecentPlay:
    """The latest matches, oldest first, on either side of the moment when a round was made."""

    tonight: list[PlayedMatch] = field(default_factory=list)  # before it, today
    two_sided: list[PlayedMatch] = field(default_factory=list)  # before it, on any day
    logged_since: list[set[Ref]] = field(default_factory=list)  # the players of each


@dataclass(frozen=True)
class Forecaster:
    system: System
    states: Mapping[int, State]

    def strongest_first(self) -> list[int]:
        return sorted(self.states, key=lambda player: (-self.states[player].mu, player))

    def chances(self, first: Team, second: Team) -> list[float]:
        first_states = [self.states[player] for player in first]
        second_states = [self.states[player] for player in second]
        return self.system.forecast([first_states, second_states])

    def chance_of_first(self, first: Team, second: Team) -> float:
        return self.chances(first, second)[0]


def propose(
    league: League, board: Board, present: list[int], kind: str, most_tables: int, moment: int
) -> ProposedRound:
    """The matches and who sits out, as of a moment, so that logging one leaves the rest."""
    today = league.today()
    states = log.rater(league, board).states(present, moment, today)
    forecaster = Forecaster(league.rating_system, states)
    players = forecaster.strongest_first()
    recent = _recent_play(league, kind, moment, today)

    if kind == "teams":
        pairings, resting = two_teams(players, forecaster.chance_of_first)
    else:
        pairings, resting = next_round(
            players, TEAM_SIZES[kind], most_tables, recent.tonight, forecaster.chance_of_first
        )
    if kind == "singles":
        pairings = [with_first_move(pairing, recent.two_sided) for pairing in pairings]

    proposals = []
    for pairing in pairings:
        chances = forecaster.chances(pairing.first, pairing.second)
        is_logged = set(pairing.first + pairing.second) in recent.logged_since
        proposals.append(Proposal(pairing, chances, is_logged))
    return ProposedRound(proposals, resting)


def _recent_play(league: League, kind: str, moment: int, today: dt.date) -> RecentPlay:
    matches = league.matches.counting()
    if kind != "singles":  # only singles look further back, for who went first
        matches = matches.on_day(today)
    latest = list(matches.newest_first()[:LOOKED_BACK])
    results = log.results(latest)

    recent = RecentPlay()
    for match in reversed(latest):
        result = results[match.pk]
        if match.moment >= moment:
            recent.logged_since.append(set(result.players))
            continue
        if result.ending == Ending.WALKOVER:  # nobody played
            continue
        sides = _player_ids_by_side(result)
        if match.date == today:
            recent.tonight.append(sides)
        if len(sides) == 2:
            recent.two_sided.append(sides)
    return recent


def _player_ids_by_side(result: Result) -> PlayedMatch:
    sides = []
    for side in result.sides:
        sides.append([int(player) for player in side.players])
    return sides
