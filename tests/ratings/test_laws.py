"""What holds for every system, present and future."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.replay import Replay, SeasonStart
from ratings.systems import SYSTEMS
from ratings.systems.base import MAX_EXTRAS, MAX_RATING, PlayerSeed, RatedMatch

pytestmark = pytest.mark.parametrize("key", SYSTEMS)
DAY = 739_000


def within(parameter):
    if parameter.whole:
        return st.integers(int(parameter.minimum), int(parameter.maximum))
    return st.floats(parameter.minimum, parameter.maximum)


def any_system(key):
    optional = {parameter.name: within(parameter) for parameter in SYSTEMS[key].parameters}
    return st.fixed_dictionaries({}, optional=optional).map(SYSTEMS[key])


@st.composite
def states(draw, system):
    state = system.start(PlayerSeed(draw(st.floats(-900, 900))))
    state = state._replace(
        sigma=state.sigma * draw(st.floats(0.15, 1)), games=draw(st.integers(0, 99))
    )
    return system.on_day(state, DAY)


@st.composite
def wild_states(draw, system):
    state = system.start(PlayerSeed())._replace(mu=draw(st.floats(-MAX_RATING, MAX_RATING)))
    extra = tuple(draw(within(each)) for each in system.extras)
    return system.on_day(
        state._replace(sigma=state.sigma and draw(st.floats(0, 1e6)), extra=extra), DAY
    )


@st.composite
def matches(draw, system, equal_sides=False):
    sizes = draw(st.lists(st.integers(1, 3), min_size=2, max_size=6))
    weight = draw(st.floats(0.1, 3))
    if equal_sides:
        sizes = sizes[:1] * len(sizes)
    if system.cannot_rate(RatedMatch([[0] * size for size in sizes], [], weight=weight, day=DAY)):
        sizes, weight = [1, 1], 1
    pool = iter(draw(st.permutations(range(18))))
    sides = [[next(pool) for _ in range(size)] for size in sizes]
    places = [draw(st.integers(1, len(sides))) for _ in sides]
    home = None if equal_sides else draw(st.none() | st.integers(0, len(sides) - 1))
    spread = draw(st.floats(0, 1e8))
    return RatedMatch(sides, places, [-place * spread for place in places], weight, home, DAY)


def draw_teams(data, match, strategy):
    return [[data.draw(strategy) for _ in side] for side in match.sides]


def test_the_state_fits_the_history_table(key):
    assert len(SYSTEMS[key]().start(PlayerSeed()).extra) == len(SYSTEMS[key].extras) <= MAX_EXTRAS


@given(data=st.data())
def test_one_side_is_rated_as_it_is_among_the_rest(key, data):
    system = data.draw(any_system(key))
    match = data.draw(matches(system))
    teams = draw_teams(data, match, states(system))
    one_by_one = [system.rate_side(teams, match, side) for side in range(len(teams))]
    assert one_by_one == system.rate(teams, match)


@given(data=st.data())
def test_time_moves_a_rating_only_where_the_system_says_so(key, data):
    system = data.draw(any_system(key))
    state = data.draw(states(system))
    later = system.on_day(state, DAY + data.draw(st.integers(0, 2000)))
    assert system.time_moves_ratings or system.rating(later) == system.rating(state)


@given(data=st.data())
def test_the_order_of_sides_and_team_mates_changes_nothing(key, data):
    system = data.draw(any_system(key))
    match = data.draw(matches(system))
    teams = draw_teams(data, match, states(system))
    order = data.draw(st.permutations(range(len(teams))))
    shuffled = match._replace(
        places=[match.places[side] for side in order],
        scores=[match.scores[side] for side in order],
        home=None if match.home is None else order.index(match.home),
    )
    after = system.rate(teams, match)
    again = system.rate([teams[side][::-1] for side in order], shuffled)
    assert [n for team in again for s in team[::-1] for n in s[:2]] == pytest.approx(
        [n for side in order for s in after[side] for n in s[:2]], abs=1e-6
    )


@given(data=st.data())
def test_among_equals_a_better_place_never_gains_less_and_ties_gain_the_same(key, data):
    system = data.draw(any_system(key))
    match = data.draw(matches(system, equal_sides=True))
    teams = draw_teams(data, match, st.just(data.draw(states(system))))
    skills = [team[0].mu for team in system.rate(teams, match)]
    for place, skill in zip(match.places, skills, strict=True):
        for other_place, other_skill in zip(match.places, skills, strict=True):
            assert place > other_place or skill >= other_skill - 1e-9


@given(data=st.data())
def test_a_sole_winners_skill_never_falls(key, data):
    system = data.draw(any_system(key))
    match = data.draw(matches(system))
    match = match._replace(places=[0, *match.places[1:]])
    teams = draw_teams(data, match, states(system))
    for was, now in zip(teams[0], system.rate(teams, match)[0], strict=True):
        assert now.mu >= was.mu - 1e-9


@given(data=st.data())
def test_results_are_finite_for_any_input_in_range(key, data):
    system = data.draw(any_system(key))
    match = data.draw(matches(system))
    teams = draw_teams(data, match, wild_states(system))
    after = system.rate(teams, match)
    assert all(math.isfinite(n) for team in after for s in team for n in (*s[:2], *s.extra))
    assert sum(system.forecast(teams, match.home)) == pytest.approx(1)
    assert "nan" not in " ".join(system.explain(teams, match, after, 0, 0).steps).split()


@given(data=st.data())
def test_a_replay_restarts_from_any_point(key, data):
    system = SYSTEMS[key]()
    log = data.draw(st.lists(matches(system), min_size=2, max_size=6))
    days = range(DAY, DAY + 11 * len(log), 11)
    items = [
        match._replace(day=day, moment=day * 10_000_000 + 1)
        for day, match in zip(days, log, strict=True)
    ]
    items.insert(1, SeasonStart((DAY + 5) * 10_000_000, 0.5))
    cut = data.draw(st.integers(0, len(items)))
    whole, first, second = (
        Replay(system, lambda p: system.start(PlayerSeed(p * 20))) for _ in range(3)
    )
    whole.play_all(items)
    first.play_all(items[:cut])
    for player, record in first.snapshots.items():  # as a database gives them back
        state = record.state._replace(extra=tuple(map(float, record.state.extra)))
        second.snapshots[player] = record._replace(state=state)
    second.play_all(items[cut:])
    assert second.snapshots == whole.snapshots
