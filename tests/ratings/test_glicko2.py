import math

import pytest

from ratings.systems.base import RatedMatch, State
from ratings.systems.glicko2 import Glicko2

SYSTEM = Glicko2()
REGULAR = State(1500, 60, 9, (0.06, 1000))
ONE_PERIOD = (0.06 * 173.7178) ** 2


@pytest.mark.parametrize(("day", "periods"), [(1000, 0), (1014, 2), (900, 0), (None, 1)])
def test_deviation_grows_with_the_time_since_the_last_match(day, periods):
    assert SYSTEM.on_day(REGULAR, day).sigma == pytest.approx(
        math.sqrt(60**2 + periods * ONE_PERIOD)
    )


def test_deviation_stays_between_45_and_the_start():
    teams = [[REGULAR._replace(sigma=45)]] * 2
    assert SYSTEM.on_day(REGULAR, 900_000).sigma == 350
    assert SYSTEM.rate(teams, RatedMatch(teams, [1, 2]))[0][0].sigma == 45


def test_volatility_stops_at_a_tenth():
    teams = [[State(0, 45, 0, (0.1, 0))], [State(2000, 45, 0, (0.1, 0))]]
    assert SYSTEM.rate(teams, RatedMatch(teams, [1, 2], weight=3))[0][0].extra[0] == 0.1


def test_a_heavy_match_is_several_light_ones_but_counts_once():
    teams = stepwise = [[REGULAR], [REGULAR._replace(mu=1700)]]
    for _ in range(3):
        stepwise = SYSTEM.rate(stepwise, RatedMatch(teams, [1, 2], weight=0.8))
    at_once = SYSTEM.rate(teams, RatedMatch(teams, [1, 2], weight=2.4))[0][0]
    assert at_once[:3] == pytest.approx((*stepwise[0][0][:2], 10))


def test_a_match_from_the_past_does_not_turn_the_clock_back():
    assert SYSTEM.on_day(SYSTEM.on_day(REGULAR, 900), 1000).sigma == 60


def test_beating_four_equals_at_once_counts_as_one_win():
    one, four = ([[REGULAR]] * sides for sides in (2, 5))
    assert SYSTEM.rate(four, RatedMatch(four, [1, 2, 3, 4, 5]))[0][0][:2] == pytest.approx(
        SYSTEM.rate(one, RatedMatch(one, [1, 2]))[0][0][:2]
    )
