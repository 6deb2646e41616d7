"""The converter's scales. Those of one group convert through a shared value."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ratings.calculator.notation import Box
from ratings.systems.elo import expected_score
from ratings.systems.glicko2 import SCALE


def _same(value: float) -> float:
    return value


class Scale(NamedTuple):
    name: str
    label: str
    box: Box
    decimals: int
    to_shared: Callable[[float], float] = _same
    from_shared: Callable[[float], float] = _same


class Group(NamedTuple):
    title: str
    exact: bool
    note: str
    example: float
    scales: tuple[Scale, ...]


def _gap_for_odds(odds: float) -> float:
    return 400 * math.log10(odds)


def _to_us_chess(fide: float) -> float:
    return -1073 + 1.5667 * fide if fide <= 2000 else 20 + 1.02 * fide


def _from_us_chess(rating: float) -> float:
    return (rating + 1073) / 1.5667 if rating <= 2060.4 else (rating - 20) / 1.02


GROUPS = (
    Group(
        "Rating gap, expected score and odds",
        True,
        "Every 400 points multiply the odds by ten. "
        "Odds are in favour: 3:1 is 75%, and 1:3 is 25%.",
        200,
        (
            Scale("gap", "Rating lead", Box(-1600, 1600, "rating"), 1),
            Scale(
                "score",
                "Expected, %",
                Box(0.01, 99.99, "percentage"),
                2,
                lambda percent: _gap_for_odds(percent / (100 - percent)),
                lambda gap: 100 * expected_score(gap),
            ),
            Scale(
                "odds",
                "Odds to 1",
                Box(0.0001, 10_000, "odds"),
                4,
                _gap_for_odds,
                lambda gap: 10 ** (gap / 400),
            ),
        ),
    ),
    Group(
        "Elo and Glicko-2’s inner scale",
        True,
        "μ = (rating − 1500) ÷ 173.7178",
        1700,
        (
            Scale("elo", "Rating", Box(-5000, 10_000, "rating"), 1),
            Scale(
                "mu",
                "Glicko-2 μ",
                Box(-40, 50),
                4,
                lambda mu: 1500 + mu * SCALE,
                lambda r: (r - 1500) / SCALE,
            ),
        ),
    ),
    Group(
        "Old ECF grade and rating",
        False,
        "rating = 7.5 × grade + 700, for England’s old three-digit grades",
        1825,
        (
            Scale(
                "ecf",
                "ECF grade",
                Box(0, 400),
                1,
                lambda g: 7.5 * g + 700,
                lambda r: (r - 700) / 7.5,
            ),
            Scale("rating", "Four-digit rating", Box(700, 3700, "rating"), 1),
        ),
    ),
    Group(
        "FIDE and US Chess",
        False,
        "US Chess = −1073 + 1.5667 × FIDE up to 2000, and 20 + 1.02 × FIDE above",
        1800,
        (
            Scale("fide", "FIDE", Box(750, 3500, "rating"), 1),
            Scale("uscf", "US Chess", Box(100, 3590, "rating"), 1, _from_us_chess, _to_us_chess),
        ),
    ),
)
