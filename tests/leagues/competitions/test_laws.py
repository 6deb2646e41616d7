"""The laws of every format, through the services. ELO_TEST_SEEDS=20 tries twenty times as much."""

import os

import pytest

from leagues.competitions.formats import FORMATS
from leagues.competitions.queries.swapping import Slot
from leagues.competitions.rules.fixtures import Status
from leagues.competitions.services.entrants import enter_late, substitute
from leagues.competitions.services.logging import log_fixture
from leagues.competitions.services.results import keep_as_played, reopen_after
from leagues.competitions.services.rounds import swap
from leagues.competitions.services.setting_up import delete_competition
from leagues.core.change import COMMAND
from leagues.core.errors import Refusal
from leagues.core.results import Result, Side
from leagues.settings.services.verifying import find_faults
from tests.helpers import DAY
from tests.leagues.competitions.laws import check_laws, its_export_is_sound
from tests.leagues.competitions.random_events import RandomEvents
from tests.leagues.competitions.random_mixers import RandomMixer
from tests.leagues.competitions.running import Running

pytestmark = pytest.mark.django_db

SEEDS = range(int(os.environ.get("ELO_TEST_SEEDS", 1)))
WITH_FIXED_SIDES = [key for key, each in FORMATS.items() if not each.kind.mixes]
MIXERS = [key for key, each in FORMATS.items() if each.kind.mixes]


def run_to_the_end(format_key, count, seed, events):
    running = (RandomMixer if format_key in MIXERS else RandomEvents)(format_key, count, seed)
    running.happen(events)
    running.finish()
    running.happen(events // 4)  # a finished competition can be corrected too
    running.finish()
    assert list(find_faults(running.league)) == []
    assert running.state.competition.is_finished
    its_export_is_sound(running)

    delete_competition(running.competition, COMMAND)
    assert set(running.league.matches.values_list("id", flat=True)) == running.match_ids


@pytest.mark.parametrize("count", range(2, 34))
@pytest.mark.parametrize("format_key", WITH_FIXED_SIDES)
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_the_laws_hold_for_every_size(format_key, count, seed):
    run_to_the_end(format_key, count, seed, events=8)


@pytest.mark.parametrize("count", [3, 5, 8])
@pytest.mark.parametrize("format_key", WITH_FIXED_SIDES)
@pytest.mark.parametrize("seed", SEEDS)
def test_the_laws_hold_when_much_befalls_a_small_field(format_key, count, seed):
    run_to_the_end(format_key, count, f"long {seed}", events=40)


@pytest.mark.parametrize("count", [*range(4, 18), 24, 33])
@pytest.mark.parametrize("format_key", MIXERS)
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_the_laws_hold_where_people_come_and_go(format_key, count, seed):
    run_to_the_end(format_key, count, seed, events=24)


def test_the_laws_hold_in_a_large_round_robin_that_is_played_out():
    running = RandomEvents("round_robin", 33, seed=0)
    running.step("log_all")
    assert len(running.match_ids) == 528
    assert running.progress.is_finished
    assert list(find_faults(running.league)) == []


def test_a_correction_keeps_the_bracket_as_played_until_it_is_reopened():
    cup = Running("knockout", 4)
    semi_final = cup.play(1, 4)
    cup.play(2, 3)
    cup.play(1, 2)
    cup.correct(semi_final, cup.result(4, 1))
    [departure] = cup.progress.open_departures
    assert (departure.went_on, departure.should_have) == (1, 4)
    assert cup.places()[1] == 1

    cup.do(reopen_after, departure.key)
    assert [each.sides for each in cup.ready()] == [(4, 2)]
    assert set(cup.places().values()) == {None}
    assert cup.league.matches.rated().count() == 3


def test_a_bye_that_still_awaits_its_entrant_does_not_stall_once_play_goes_on():
    cup = Running("double_elimination", 16)
    cup.both_default(1, 16)  # so whoever wins 8-9 has a bye, and nobody drops from that
    for pair in [(2, 15), (7, 10), (3, 14), (6, 11), (10, 15), (11, 14), (4, 13), (5, 12), (4, 5)]:
        cup.play(*pair)
    cup.play(5, 10)
    cup.play(5, 11)  # which 11 reached through that bye
    cup.favourites_win()
    assert cup.places()[2] == 1


def test_a_double_default_that_is_voided_and_kept_does_not_stall_the_losers():
    cup = Running("double_elimination", 8)
    defaulted = cup.both_default(1, 8)
    for pair in [(4, 5), (2, 7), (3, 6), (2, 3), (2, 4)]:
        cup.play(*pair)
    cup.set_void(defaulted)
    [departure] = cup.progress.open_departures
    cup.do(keep_as_played, departure.key)
    cup.favourites_win()
    assert cup.places()[2] == 1


def test_a_tie_is_put_to_the_organiser_when_a_correction_makes_it_matter():
    cup = Running("groups_knockout", 6, groups=2, tiebreaks=())
    first, second = cup.play(1, 4), cup.play(1, 5)
    cup.play(4, 5)
    for pair in [(2, 3), (2, 6), (3, 6), (2, 4)]:  # the last is a semi-final
        cup.play(*pair)
    cup.correct(first, cup.result(4, 1))
    cup.correct(second, cup.result(1, 5, places=(1, 1)))
    assert cup.progress.undecided_ties() == [[1, 5]]


def test_a_match_restored_after_a_swap_does_not_put_someone_in_two_places():
    cup = Running("knockout", 6)
    first = cup.play(4, 5)
    semi_final = cup.play(1, 4)
    cup.set_void(semi_final)
    cup.do(swap, Slot(1, 0), Slot(3, 0))  # 1 and 2, who both have byes
    cup.set_void(semi_final, False)
    check_laws(cup)
    assert cup.progress.fixtures[5].sides == (2, 4)
    assert cup.league.matches.rated().filter(pk__in=[first, semi_final]).count() == 2


def test_a_match_restored_after_a_late_entry_does_not_pass_the_newcomer_by():
    cup = Running("knockout", 3)
    cup.play(2, 3)
    final = cup.play(1, 2)
    cup.set_void(final)
    late = cup.do(enter_late, cup.newcomer())
    cup.set_void(final, False)
    assert [each.sides for each in cup.ready()] == [(1, late)]
    assert [each.sides for each in cup.with_status(Status.WAITING)] == [(None, 2)]


def test_a_single_player_with_a_substitute_is_still_not_a_pair():
    cup = Running("knockout", 2)
    [first], [second] = (team.players for team in cup.state.teams.values())
    coming, other, partner = cup.new_players(3)
    cup.do(substitute, 1, first, coming)
    cup.do(substitute, 2, second, other)
    doubles = Result(DAY, (Side((coming, partner), 1), Side((other, second), 2)))
    with pytest.raises(Refusal, match="between other players"):
        cup.do(log_fixture, 1, doubles)
