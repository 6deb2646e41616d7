import datetime as dt

import pytest

from ratings.replay import Replay
from ratings.systems.base import PlayerSeed, RatedMatch
from ratings.systems.fide import Fide

MARCH, APRIL = (dt.date(2026, month, 9).toordinal() for month in (3, 4))
PLACES = {1: [1, 2], 0.5: [1, 1], 0: [2, 1]}


def career(rating, games, params=None, **background):
    """One player's records after (opponent, score, day) games, each against someone new."""
    system = Fide(params)
    entries = {"me": PlayerSeed(rating - 1500, **background)}
    entries |= {at: PlayerSeed(game[0] - 1500) for at, game in enumerate(games)}
    replay = Replay(system, lambda player: system.start(entries[player]))
    return [
        replay.play(RatedMatch([["me"], [at]], PLACES[score], day=day))[0]
        for at, (_, score, day) in enumerate(games)
    ]


@pytest.mark.parametrize(
    ("own", "opponent", "score", "k", "change"),
    [
        (2003, 2000, 1, 10, 5.0),
        (2004, 2000, 1, 10, 4.9),
        (1500, 2000, 0.5, 20, 8.4),
        (2649, 2149, 1, 10, 0.8),
        (2650, 2150, 1, 10, 0.4),
    ],
)
def test_one_game(own, opponent, score, k, change):
    assert career(own, [(opponent, score, MARCH)], {"k": k})[0].change == pytest.approx(change)


@pytest.mark.parametrize(
    ("rating", "background", "k"),
    [
        (1800, {"earlier_games": 29}, 40),
        (1800, {"earlier_games": 30}, 20),
        (2299, {"earlier_games": 99, "birth_year": 2008}, 40),
        (2300, {"earlier_games": 99, "birth_year": 2008}, 20),
        (2299, {"earlier_games": 99, "birth_year": 2007}, 20),
        (2400, {}, 10),
        (2200, {"reached_2400": True, "birth_year": 2010}, 10),
    ],
)
def test_k_by_the_first_rule_that_fits(rating, background, k):
    assert career(rating, [(rating, 1, MARCH)], **background)[0].change == k / 2


def test_a_month_is_rated_from_its_start_with_one_k():
    games = [(1800, 1, MARCH), (1800, 1, MARCH), (1840, 1, APRIL)]
    assert [r.rating for r in career(1800, games, earlier_games=29)] == [1820, 1840, 1850]


@pytest.mark.parametrize(("opponent", "april"), [(2035, 2001), (1965, 1999)])
def test_a_months_half_point_rounds_away_from_zero(opponent, april):
    games = [(opponent, 0.5, MARCH), (2000, 0.5, APRIL)]
    assert career(2000, games, reached_2400=True)[1].before == april


def test_k_times_a_months_games_stays_within_700():
    records = career(1500, [(1500, 1, MARCH)] * 18)
    assert [records[16].rating, records[17].rating] == [1500 + 40 * 8.5, 1500 + 38 * 9]


def test_2400_counts_only_as_a_monthly_rating():
    peak_and_back = [(2395, 1, MARCH), (2395, 0, MARCH), (2395, 1, APRIL)]
    stays_there = [(2395, 1, MARCH), (2405, 1, APRIL)]
    assert career(2395, peak_and_back, earlier_games=99)[-1].change == 10
    assert career(2395, stays_there, earlier_games=99)[-1].change == 5
