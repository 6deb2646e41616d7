"""Sums that several systems share. They run for every match of every replay."""

import math
from collections.abc import Sequence

from ratings.systems.base import Teams

ELO_SCALE = 400 / math.log(10)  # rating points for one unit of log odds
LOWEST_EXPONENT = -300


def shares(log_strengths: Sequence[float]) -> list[float]:
    """Chances in proportion to strength. None is ever exactly 0, so their ratios exist."""
    strongest = max(log_strengths)
    strengths = []
    for log_strength in log_strengths:
        exponent = log_strength - strongest
        if exponent < LOWEST_EXPONENT:
            exponent = LOWEST_EXPONENT
        strengths.append(math.exp(exponent))
    total = sum(strengths)
    return [strength / total for strength in strengths]


def points(place: int, other_place: int) -> float:
    """1 for finishing ahead, a half for level, 0 for behind."""
    if place < other_place:
        return 1.0
    if place == other_place:
        return 0.5
    return 0.0


def side_ratings(teams: Teams, home: int | None, advantage: float) -> list[float]:
    """Each side's average rating, with the advantage added to the home side's."""
    ratings = []
    for team in teams:
        total = 0.0
        for state in team:
            total += state.mu
        ratings.append(total / len(team))
    if home is not None:
        ratings[home] += advantage
    return ratings
