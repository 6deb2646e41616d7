import pytest

from ratings.systems.base import RatedMatch, State
from ratings.systems.elo import Elo, expected_score


def changes(sides, places, params=None, games=0, **details):
    teams = [[State(rating, games=games) for rating in side] for side in sides]
    after = Elo(params).rate(teams, RatedMatch(sides, places, **details))
    return [
        round(now.mu - was.mu, 1)
        for before, team in zip(teams, after, strict=True)
        for was, now in zip(before, team, strict=True)
    ]


@pytest.mark.parametrize(
    ("sides", "places", "expected"),
    [
        ([[1500], [1700]], [1, 2], [24.3, -24.3]),
        ([[1500], [1700]], [1, 1], [8.3, -8.3]),
        ([[1500], [1700]], [2, 1], [-7.7, 7.7]),
        ([[1600], [1400]], [1, 2], [7.7, -7.7]),
        ([[1400, 1600], [1650, 1750]], [1, 2], [24.3, 24.3, -24.3, -24.3]),
        ([[1500, 1500], [1500]], [1, 2], [12, 12, -24]),
        ([[1500], [1500], [1500]], [1, 2, 3], [16, 0, -16]),
        ([[1500], [1500], [1500]], [1, 1, 3], [8, 8, -16]),
    ],
)
def test_changes_for_each_shape(sides, places, expected):
    assert changes(sides, places) == expected


@pytest.mark.parametrize(
    ("gap", "percent"),
    [
        (0, 50),
        (50, 57.1),
        (100, 64),
        (150, 70.3),
        (200, 76),
        (300, 84.9),
        (400, 90.9),
        (600, 96.9),
        (800, 99),
        (1000, 99.7),
    ],
)
def test_the_favourites_expected_score(gap, percent):
    assert round(expected_score(gap) * 100, 1) == percent


def test_weight_scales_the_change():
    assert changes([[1500], [1500]], [1, 2], weight=0.5) == [8, -8]


@pytest.mark.parametrize(("games", "gain"), [(4, 30), (5, 16)])
def test_a_newcomer_has_a_higher_k_for_exactly_their_first_games(games, gain):
    params = {"newcomer_games": 5, "newcomer_k": 60}
    assert changes([[1500], [1500]], [1, 2], params, games) == [gain, -gain]


def test_home_advantage_counts_only_in_the_forecast():
    assert changes([[1500], [1500]], [1, 2], {"home_advantage": 200}, home=1) == [24.3, -24.3]


def test_the_margins_divisor_stops_at_1_1_for_a_huge_upset():
    # ln(4) × 2.2 / 1.1 × 32, the upset being all but certain not to happen
    assert changes([[0], [5000]], [1, 2], {"margin": 1}, scores=[3, 0]) == [88.7, -88.7]
