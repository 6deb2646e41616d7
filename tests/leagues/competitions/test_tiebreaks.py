"""Tie-breaks, and what a match adds to a table. `test_reference` has FIDE's and football's."""

from fractions import Fraction

import pytest

from leagues.competitions.services.results import decide_tie
from leagues.core.change import COMMAND
from leagues.core.endings import Ending
from leagues.settings.services.leagues import change_settings
from tests.leagues.competitions.running import Running, new_league

pytestmark = pytest.mark.django_db

TABLE_TENNIS = {"points": (2, 0, 1), "tiebreaks": ("mini_table_ratios",)}


def games(won, lost, to=5):
    return ((to, 11),) * lost + ((11, to),) * won


def ranks(running):
    return {row.entrant: row.rank for row in running.progress.table()}


def steps(running, entrant):
    [row] = (row for row in running.progress.table() if row.entrant == entrant)
    return [(step.code, step.values) for step in row.steps]


def test_table_tennis_goes_by_the_ratio_of_games():
    group = Running("round_robin", 3, **TABLE_TENNIS)
    group.play(1, 2, sets=games(3, 0))
    group.play(2, 3, sets=games(3, 2))
    group.play(3, 1, sets=games(3, 1))
    assert ranks(group) == {1: 1, 3: 2, 2: 3}
    ratios = {1: Fraction(4, 3), 3: Fraction(5, 4), 2: Fraction(3, 5)}
    assert steps(group, 1) == [("set_ratio_between", ratios)]


def test_table_tennis_starts_again_once_someone_is_set_apart():
    """1 has the worst ratio of points. 2 and 3 share theirs, so their own match decides."""
    group = Running("round_robin", 3, **TABLE_TENNIS)
    group.play(1, 3, sets=((11, 9),))
    group.play(3, 2, sets=((11, 7),))
    group.play(2, 1, sets=((13, 7),))
    assert ranks(group) == {3: 1, 2: 2, 1: 3}
    assert [code for code, _ in steps(group, 3)] == ["point_ratio_between", "points_between"]


def test_table_tennis_goes_by_the_ratio_of_points_when_games_are_level():
    group = Running("round_robin", 3, **TABLE_TENNIS)
    group.play(1, 2, sets=games(3, 0, to=9))
    group.play(2, 3, sets=games(3, 0, to=1))
    group.play(3, 1, sets=games(3, 0, to=5))
    ratios = {1: Fraction(48, 60), 2: Fraction(60, 36), 3: Fraction(36, 48)}
    assert steps(group, 1) == [("point_ratio_between", ratios)]
    assert group.order() == [2, 1, 3]


@pytest.mark.parametrize(
    ("ending", "for_the_loser"), [(Ending.PLAYED, 1), (Ending.RETIRED, 0), (Ending.WALKOVER, 0)]
)
def test_only_a_loss_that_is_played_out_earns_its_point(ending, for_the_loser):
    group = Running("round_robin", 2, **TABLE_TENNIS)
    group.play(2, 1, ending=ending)
    assert [row.tally.points for row in group.progress.table()] == [2, for_the_loser]


@pytest.mark.parametrize(
    ("tiebreaks", "order"),
    [
        (("score_difference", "mini_table"), [1, 2, 3, 4]),
        (("mini_table", "score_difference"), [2, 1, 4, 3]),
        (("direct_encounter",), [2, 1, 4, 3]),
    ],
)
def test_tie_breaks_apply_in_the_organisers_order(tiebreaks, order):
    group = Running("round_robin", 4, tiebreaks=tiebreaks)
    for winner, loser, goals in [(2, 1, 1), (1, 3, 1), (1, 4, 9), (2, 4, 1), (3, 2, 1), (4, 3, 1)]:
        group.play(winner, loser, scores=(goals, 0))
    assert group.order() == order


def test_scores_are_compared_exactly():
    group = Running("round_robin", 4, tiebreaks=("score_for",))
    group.play(1, 3, scores=(0.1, 0))
    group.play(1, 4, scores=(0.2, 0))
    group.play(2, 3, scores=(0.15, 0))
    group.play(2, 4, scores=(0.15, 0))
    assert ranks(group) == {1: 1, 2: 1, 3: 3, 4: 3}


def test_where_the_lowest_score_wins_a_draw_counts_the_same_way_as_a_win():
    golf = Running("round_robin", 4, new_league(lowest_wins=True), tiebreaks=("score_for",))
    golf.play(1, 2, places=(1, 1), scores=(80, 80))
    golf.play(3, 4, places=(1, 1), scores=(70, 70))
    assert ranks(golf) == {3: 1, 4: 1, 1: 3, 2: 3}


def test_places_follow_a_change_in_the_scoring_direction():
    group = Running("round_robin", 3, tiebreaks=("score_for",))
    for first, second, score in [(1, 2, 80), (1, 3, 75), (2, 3, 70)]:
        group.play(first, second, places=(1, 1), scores=(score, score))
    assert group.places() == {1: 1, 2: 2, 3: 3}
    change_settings(group.league, COMMAND, lowest_wins=True)
    assert group.places() == {3: 1, 2: 2, 1: 3}


def test_those_still_level_share_a_rank_and_the_title():
    group = Running("round_robin", 2)
    group.play(1, 2, places=(1, 1))
    assert group.places() == {1: 1, 2: 1}
    group.do(decide_tie, [2, 1])
    assert group.places() == {2: 1, 1: 2}


def test_an_organiser_is_asked_only_where_a_place_must_be_filled():
    cup = Running("groups_knockout", 5, groups=1, tiebreaks=())
    for winner in (1, 2):
        for loser in (3, 4, 5):
            cup.play(winner, loser)
    for pair in [(1, 2), (3, 4), (3, 5), (4, 5)]:
        cup.play(*pair, places=(1, 1))
    assert cup.progress.undecided_ties() == [[1, 2]]
    assert cup.ready() == []

    cup.do(decide_tie, [2, 1])
    assert [each.sides for each in cup.ready()] == [(2, 1)]
