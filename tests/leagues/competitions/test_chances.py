"""Chances of winning, against playing out every ending."""

from collections import Counter
from dataclasses import replace

import pytest

from leagues.competitions.queries.strength import Strengths
from leagues.competitions.rules import chances
from leagues.competitions.rules.chances import chances_of_winning, has_chances
from leagues.competitions.rules.fixtures import Status
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.values import Outcome
from leagues.competitions.services.entrants import set_withdrawn
from tests.leagues.competitions.running import Running

pytestmark = pytest.mark.django_db


def beats(first, second):
    """The better seed is the stronger."""
    return second / (first + second)


def by_playing_out(facts):
    progress = Progress(facts)
    if progress.is_finished:
        champions = [number for number, place in progress.places().items() if place == 1]
        return {number: 1 / len(champions) for number in champions}
    fixture = next(each for each in progress.fixtures.values() if each.status == Status.READY)
    others = [each for each in facts.fixtures if each.pairing.number != fixture.number]
    spread = Counter()
    for winner in (0, 1):
        played = fixture.facts._replace(outcome=Outcome(winner), played_by=fixture.sides)
        chance = beats(fixture.sides[winner], fixture.sides[1 - winner])
        for number, share in by_playing_out(replace(facts, fixtures=[*others, played])).items():
            spread[number] += chance * share
    return dict(spread)


def check_exact(running):
    assert has_chances(running.progress)
    found = chances_of_winning(running.progress, beats)
    possible = {number: chance for number, chance in found.by_entrant.items() if chance}
    assert possible == pytest.approx(by_playing_out(running.progress.facts))
    assert found.runs == 0


@pytest.mark.parametrize("count", range(2, 10))
def test_a_knockouts_chances_are_exact_at_every_stage(count):
    cup = Running("knockout", count, third_place=count % 2 == 0)
    while not cup.progress.is_finished:
        check_exact(cup)
        cup.play(*cup.ready()[0].sides[::-1])


def test_a_knockouts_chances_allow_for_withdrawals_and_double_defaults():
    cup = Running("knockout", 8)
    cup.play(1, 8)
    cup.do(set_withdrawn, 1, True)
    cup.both_default(2, 7)
    check_exact(cup)


def test_a_knockouts_chances_follow_a_bracket_that_is_kept_as_played():
    cup = Running("knockout", 8)
    corrected = cup.play(1, 8)
    cup.play(4, 5)
    cup.play(1, 4)
    cup.correct(corrected, cup.result(8, 1))
    check_exact(cup)


def test_a_knockout_after_groups_has_chances_once_they_are_over():
    cup = Running("groups_knockout", 6, groups=2)
    assert not has_chances(cup.progress)
    for fixture in cup.ready():
        cup.play(*sorted(fixture.sides))
    check_exact(cup)


@pytest.mark.parametrize(("count", "cycles"), [(2, 1), (3, 1), (3, 2), (4, 1), (5, 1)])
@pytest.mark.parametrize("points", [(3, 1, 0), (2, 0, 1)])
def test_a_round_robins_chances_are_exact_at_every_stage(count, cycles, points):
    league = Running("round_robin", count, cycles=cycles, points=points, tiebreaks=())
    while not league.progress.is_finished:
        check_exact(league)
        fixture = league.ready()[-1]
        league.play(*fixture.sides, places=(1, 1) if fixture.number % 3 == 0 else (1, 2))


def test_a_round_robins_chances_leave_out_someone_who_is_struck_off():
    league = Running("round_robin", 5, tiebreaks=())
    league.play(2, 1)
    league.do(set_withdrawn, 1, True)
    check_exact(league)


def test_a_simulation_comes_near_the_exact_chances(monkeypatch):
    progress = Running("round_robin", 6).progress
    simulated = chances_of_winning(progress, beats)
    monkeypatch.setattr(chances, "MOST_ENUMERATED", 15)
    exact = chances_of_winning(progress, beats)
    assert (simulated.runs, exact.runs) == (10_000, 0)
    assert simulated.by_entrant == pytest.approx(exact.by_entrant, abs=0.015)  # three deviations


def test_one_entrants_chance_against_another_comes_from_their_ratings():
    league = Running("round_robin", 3)
    league.play(2, 1)
    strengths = Strengths.in_field(league.state)
    loser, winner = (league.state.teams[number].players for number in (1, 2))
    lead = strengths.rating(winner) - strengths.rating(loser)
    assert lead > 0
    assert strengths.chance(winner, loser) == pytest.approx(1 / (1 + 10 ** (-lead / 400)))
