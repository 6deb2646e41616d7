"""Simulated evenings, through the services."""

import datetime as dt
import random
from collections import Counter
from itertools import combinations

import pytest

from leagues.competitions.rules.memory import Memory
from leagues.competitions.services.evenings import call_off, end_evening, evening_to_resume
from leagues.competitions.services.logging import log_fixture
from leagues.competitions.services.presence import change_presence
from leagues.competitions.services.setting_up import delete_competition
from leagues.core.change import COMMAND
from leagues.core.results import Result, Side
from leagues.players.services.identity import merge_players
from leagues.players.services.roster import add_players
from tests.leagues.competitions.laws import its_export_is_sound
from tests.leagues.competitions.random_mixers import RunningEvening
from tests.leagues.competitions.running import new_league

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def club_of(count, seed=0):
    league, chance = new_league(), random.Random(seed)
    details = [
        {"name": f"Member {number}", "starting_rating": chance.gauss(1500, 250)}
        for number in range(count)
    ]
    return league, [player.pk for player in add_players(league, COMMAND, details)]


def play_games(evening, count):
    """They end in the order that they began."""
    games = []
    for _ in range(count):
        earliest = min(evening.floor.in_play, key=lambda fixture: fixture.number)
        games.append(evening.finish_game(earliest))
    return games


def pairs(games):
    return [frozenset(first + second) for first, second in games]


@pytest.mark.parametrize("by_rounds", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_four_at_one_table_meet_all_three_opponents_within_six_games(seed, by_rounds, clock):
    league, players = club_of(4, seed)
    for _ in range(3):
        evening = RunningEvening(4, league, players, tables=1, by_rounds=by_rounds)
        for _ in range(2):
            assert set(pairs(play_games(evening, 6))) == set(
                map(frozenset, combinations(players, 2))
            )
        clock.shift(dt.timedelta(weeks=1))


@pytest.mark.parametrize(("seed", "rounds"), [(0, 1), (1, 1), (2, 1), (3, 2), (4, 3)])
@pytest.mark.slow
def test_thirty_one_over_five_weeks_repeat_no_pairing_and_nobody_rests_twice(seed, rounds, clock):
    league, players = club_of(31, seed)
    met, rested = Counter(), Counter()
    for _ in range(5):
        evening = RunningEvening(31, league, players)
        for _ in range(rounds):
            games = pairs(play_games(evening, 15))
            met.update(games)
            rested.update(set(players).difference(*games))
        if seed % 2:  # or else it is left to lapse
            evening.do(end_evening)
        clock.shift(dt.timedelta(weeks=1))
    assert (len(met), max(met.values())) == (75 * rounds, 1)
    assert (len(rested), max(rested.values())) == (5 * rounds, 1)


def test_a_first_round_is_between_neighbours_in_rating():
    league, players = club_of(12)
    by_rating = list(league.players.order_by("starting_rating").values_list("id", flat=True))
    evening = RunningEvening(12, league, players)
    neighbours = {frozenset(by_rating[start : start + 2]) for start in range(0, 12, 2)}
    assert set(pairs(play_games(evening, 6))) == neighbours


def test_who_goes_first_evens_out_from_week_to_week(clock):
    league, players = club_of(8)
    balance = Counter()
    for _ in range(5):
        for [first], [second] in play_games(RunningEvening(8, league, players), 4):
            balance.update({first: 1, second: -1})
        clock.shift(dt.timedelta(weeks=1))
    assert max(map(abs, balance.values())) <= 1


@pytest.mark.parametrize("by_rounds", [True, False])
def test_doubles_partners_change(by_rounds):
    league, players = club_of(12)
    evening = RunningEvening(12, league, players, team_size=2, tables=2, by_rounds=by_rounds)
    games = play_games(evening, 12)
    assert len({frozenset(side) for game in games for side in game}) == 24
    turns = Counter(player for game in pairs(games) for player in game)
    assert max(turns.values()) - min(turns.values()) <= 2
    for player in players:  # so nobody keeps to one group
        assert len(set().union(*(game for game in pairs(games) if player in game))) > 4


def test_a_free_table_gets_the_game_that_was_shown_as_next():
    evening = RunningEvening(9, tables=2, by_rounds=False)
    for _ in range(6):
        floor = evening.floor
        [next_on], (busy, freed) = floor.next_on, floor.in_play
        evening.finish_game(freed)
        assert [each.number for each in evening.floor.in_play] == [busy.number, next_on.number]


def test_two_who_have_just_played_wait_for_another_table_to_finish():
    evening = RunningEvening(4, by_rounds=False)
    first = pairs(play_games(evening, 1))
    assert len(evening.floor.in_play) == 1
    first += pairs(play_games(evening, 1))
    assert len(evening.floor.in_play) == 2
    assert set(first).isdisjoint(pairs(play_games(evening, 2)))


def test_a_latecomer_is_paired_with_whoever_sits_the_round_out():
    evening = RunningEvening(5)
    in_play, [resting] = evening.floor.in_play, evening.floor.waiting
    evening.do(change_presence, evening.new_players(1), [])
    *undisturbed, new = evening.floor.in_play
    assert (undisturbed, new.paired, new.round) == (in_play, {resting, 6}, in_play[0].round)
    assert evening.progress.sitting_out(new.round) == []


def test_a_latecomer_is_not_owed_the_games_that_they_missed():
    evening = RunningEvening(5, tables=1)
    play_games(evening, 15)
    [late] = evening.new_players(1)
    evening.do(change_presence, [late], [])
    games = pairs(play_games(evening, 7))
    assert late in games[1]
    assert sum(late in game for game in games) <= 3


def test_a_game_that_is_called_off_is_not_offered_again_at_once():
    evening = RunningEvening(3)
    [game] = evening.floor.in_play
    evening.do(call_off, game.number)
    [other] = evening.floor.in_play
    assert (other.paired != game.paired, other.facts.pairing.table) == (True, 1)


def test_a_result_that_is_undone_after_play_went_on_is_still_to_log():
    evening = RunningEvening(4, tables=1)
    [game] = evening.floor.in_play
    evening.finish_game(game)
    in_play = evening.floor.in_play
    evening.set_void(evening.league.matches.get().pk)
    assert evening.floor.in_play == in_play
    assert [each.number for each in evening.floor.overtaken] == [game.number]


def test_restoring_the_last_result_of_a_round_brings_the_next():
    evening = RunningEvening(4)
    first, second = evening.floor.in_play
    evening.finish_game(first)
    match = evening.league.matches.get()
    evening.set_void(match.pk)
    evening.finish_game(second)
    evening.set_void(match.pk, False)
    assert [each.round.number for each in evening.floor.in_play] == [2, 2]


@pytest.mark.parametrize("by_rounds", [True, False])
def test_two_who_call_their_game_off_wait_for_someone_else(by_rounds):
    evening = RunningEvening(4, by_rounds=by_rounds)
    other, game = evening.floor.in_play
    evening.do(call_off, game.number)
    assert evening.floor.in_play == [other]
    evening.finish_game(other)
    assert [each.paired != game.paired for each in evening.floor.in_play] == [True, True]


def test_a_duplicate_who_was_ticked_and_paired_by_mistake_can_be_merged_afterwards():
    evening = RunningEvening(4)
    played, mistaken = evening.floor.in_play
    [kept], _ = evening.finish_game(played)
    [duplicate], _ = evening.state.players_in(mistaken)
    evening.do(change_presence, [], [duplicate])
    evening.do(end_evening)
    merge_players(evening.league, COMMAND, duplicate, kept)
    its_export_is_sound(evening)


def test_deleting_tonights_evening_does_not_offer_last_weeks(clock):
    league, players = club_of(2)
    play_games(RunningEvening(2, league, players), 1)
    clock.shift(dt.timedelta(weeks=1))
    delete_competition(RunningEvening(2, league, players).competition, COMMAND)
    league.refresh_from_db()
    assert evening_to_resume(league) is None


@pytest.mark.parametrize("seed", range(6))
def test_no_table_stands_empty_while_three_are_free(seed):
    chance = random.Random(seed)
    evening = RunningEvening(7, tables=2, by_rounds=False)
    for _ in range(20):
        evening.finish_game(chance.choice(evening.floor.in_play))
        assert len(evening.floor.in_play) == 2


def test_whoever_sat_out_plays_ahead_of_latecomers():
    evening = RunningEvening(7)
    [resting] = evening.floor.waiting
    evening.do(change_presence, evening.new_players(2), [])
    assert resting in evening.floor.in_play[-1].paired


def test_a_round_gives_each_table_one_game():
    evening = RunningEvening(7, tables=2)
    play_games(evening, 1)
    assert [each.round.number for each in evening.floor.in_play] == [1]
    play_games(evening, 1)
    assert [each.round.number for each in evening.floor.in_play] == [2, 2]


@pytest.mark.parametrize(("count", "games_before"), [(7, 0), (7, 9), (6, 0), (4, 0)])
def test_a_stand_in_who_was_not_ticked_waits_like_whoever_they_played(count, games_before):
    evening = RunningEvening(count, tables=2, by_rounds=False)
    play_games(evening, games_before)
    game = evening.floor.in_play[0]
    [opponent], _ = evening.state.players_in(game)
    [stand_in] = evening.new_players(1)
    result = Result(evening.league.today(), (Side((opponent,), 1), Side((stand_in,), 2)))
    evening.do(log_fixture, game.number, result)

    memory, number = Memory.of(evening.progress), evening.state.entrant_of[stand_in]
    others = [each for each in evening.progress.present if each != number]
    assert memory.tier(number) <= memory.tier(evening.state.entrant_of[opponent])
    [entrant] = [each for each in evening.progress.facts.entrants if each.number == number]
    assert entrant.missed_turns < max(1, min(memory.turns[each] for each in others))
