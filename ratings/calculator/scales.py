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
    example: float  # the shared value until something is typed
    scales: tuple[Scale, ...]


def _gap_from_odds(odds: float) -> float:
    return 400 * math.log10(odds)


def _odds_from_gap(gap: float) -> float:
    return math.pow(10, gap / 400)


def _gap_from_percent(percent: float) -> float:
    return _gap_from_odds(percent / (100 - percent))


def _percent_from_gap(gap: float) -> float:
    return 100 * expected_score(gap)


def _rating_from_mu(mu: float) -> float:
    return 1500 + mu * SCALE


def _mu_from_rating(rating: float) -> float:
    return (rating - 1500) / SCALE


def _rating_from_grade(grade: float) -> float:
    return 7.5 * grade + 700


def _grade_from_rating(rating: float) -> float:
    return (rating - 700) / 7.5


def _us_chess_from_fide(fide: float) -> float:
    if fide <= 2000:
        return -1073 + 1.5667 * fide
    return 20 + 1.02 * fide


def _fide_from_us_chess(us_chess: float) -> float:
    if us_chess <= 2060.4:
        return (us_chess + 1073) / 1.5667
    return (us_chess - 20) / 1.02


GROUPS = (
    Group(
        title="Rating gap, expected score and odds",
        exact=True,
        note=(
            "Every 400 points multiply the odds by ten. "
            "Odds are in favour: 3:1 is 75%, and 1:3 is 25%."
        ),
        example=200,
        scales=(
            Scale("gap", "Rating lead", Box(-1600, 1600, "rating"), decimals=1),
            Scale(
                "score",
                "Expected, %",
                Box(0.01, 99.99, "percentage"),
                decimals=2,
                to_shared=_gap_from_percent,
                from_shared=_percent_from_gap,
            ),
            Scale(
                "odds",
                "Odds to 1",
                Box(0.0001, 10_000, "odds"),
                decimals=4,
                to_shared=_gap_from_odds,
                from_shared=_odds_from_gap,
            ),
        ),
    ),
    Group(
        title="Elo and Glicko-2’s inner scale",
        exact=True,
        note="μ = (rating − 1500) ÷ 173.7178",
        example=1700,
        scales=(
            Scale("elo", "Rating", Box(-5000, 10_000, "rating"), decimals=1),
            Scale(
                "mu",
                "Glicko-2 μ",
                Box(-40, 50),
                decimals=4,
                to_shared=_rating_from_mu,
                from_shared=_mu_from_rating,
            ),
        ),
    ),
    Group(
        title="Old ECF grade and rating",
        exact=False,
        note="rating = 7.5 × grade + 700, for England’s old three-digit grades",
        example=1825,
        scales=(
            Scale(
                "ecf",
                "ECF grade",
                Box(0, 400),
                decimals=1,
                to_shared=_rating_from_grade,
                from_shared=_grade_from_rating,
            ),
            Scale("rating", "Four-digit rating", Box(700, 3700, "rating"), decimals=1),
        ),
    ),
    Group(
        title="FIDE and US Chess",
        exact=False,
        note="US Chess = −1073 + 1.5667 × FIDE up to 2000, and 20 + 1.02 × FIDE above",
        example=1800,
        scales=(
            Scale("fide", "FIDE", Box(750, 3500, "rating"), decimals=1),
            Scale(
                "uscf",
                "US Chess",
                Box(100, 3590, "rating"),
                decimals=1,
                to_shared=_fide_from_us_chess,
                from_shared=_us_chess_from_fide,
            ),
        ),
    ),
)
