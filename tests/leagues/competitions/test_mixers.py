"""Americano and Mexicano."""

from collections import Counter
from itertools import combinations

import pytest

from leagues.competitions.rules.whist import FIRST_ROUNDS, round_count, whist_round
from leagues.competitions.services.presence import change_presence
from leagues.core.results import Result, Side
from tests.helpers import DAY
from tests.leagues.competitions.running import Running

pytestmark = pytest.mark.django_db


def meetings(games):
    partners, opponents = Counter(), Counter()
    for first, second in games:
        partners.update([frozenset(first), frozenset(second)])
        opponents.update(frozenset((one, other)) for one in first for other in second)
    return partners, opponents


def play_round(mixer, scores=lambda lineups: (14, 10)):
    """Returns each game's lineups."""
    fixtures = mixer.pair()
    results = {}
    for fixture in fixtures:
        points = scores(fixture.lineups)
        places = [1 + (each < max(points)) for each in points]
        sides = map(tuple, mixer.state.players_in(fixture))
        results[fixture.number] = Result(DAY, tuple(map(Side, sides, places, points)))
    mixer.play_together(results)
    return [fixture.lineups for fixture in fixtures]


def rests(mixer):
    progress = mixer.progress
    return Counter(number for each in progress.rounds for number in progress.sitting_out(each))


@pytest.mark.parametrize("count", FIRST_ROUNDS)
def test_every_whist_schedule_is_whole(count):
    rounds = [whist_round(range(count), index) for index in range(round_count(count))]
    partners, opponents = meetings(game for games in rounds for game in games)
    pairs = set(map(frozenset, combinations(range(count), 2)))
    assert (partners, opponents) == (dict.fromkeys(pairs, 1), dict.fromkeys(pairs, 2))
    assert all(len({*sum(sum(games, ()), ())}) == count // 4 * 4 for games in rounds)


def test_twelve_on_three_courts_partner_everyone_once_and_oppose_everyone_twice():
    americano = Running("americano", 12, tables=3)
    games = []
    while americano.progress.rounds_to_pair:
        games += play_round(americano)
    partners, opponents = meetings(games)
    pairs = set(map(frozenset, combinations(range(1, 13), 2)))
    assert (partners, opponents) == (dict.fromkeys(pairs, 1), dict.fromkeys(pairs, 2))
    assert americano.progress.is_finished
    assert americano.state.format.size(12, americano.state.settings) == (11, len(games))
    firsts = Counter(number for first, _ in games for number in first)
    assert {row.entrant: row.tally.points for row in americano.progress.table()} == {
        number: 14 * firsts[number] + 10 * (11 - firsts[number]) for number in range(1, 13)
    }


@pytest.mark.parametrize("format_key", ["americano", "mexicano"])
@pytest.mark.parametrize(("count", "courts"), [(6, 1), (7, 1), (10, 2), (12, 2), (14, 3), (19, 4)])
def test_rests_are_even_after_every_round(format_key, count, courts):
    mixer = Running(format_key, count, tables=courts, rounds=count)
    games = []
    for _ in range(count):
        games += play_round(mixer)
        taken = [rests(mixer)[number] for number in range(1, count + 1)]
        assert max(taken) - min(taken) <= 1
    assert set(taken) == {count - 4 * courts}
    if format_key == "americano":
        partners, _ = meetings(games)
        assert max(partners.values()) <= 2


def test_a_latecomer_plays_at_once_and_then_rests_like_anyone_else():
    americano = Running("americano", 10, rounds=16)
    for _ in range(5):
        play_round(americano)
    americano.do(change_presence, americano.new_players(1), [])
    before = rests(americano)
    assert any(11 in side for game in play_round(americano) for side in game)
    for _ in range(10):
        play_round(americano)
    assert set((rests(americano) - before).values()) == {3}


def test_those_who_have_played_different_numbers_rank_by_points_a_match():
    americano = Running("americano", 5)
    [(winners, losers)] = play_round(americano, lambda lineups: (20, 4))
    play_round(americano, lambda lineups: (13, 11))
    table = americano.progress.table()
    averages = [row.tally.points / row.tally.played for row in table]
    assert averages == sorted(averages, reverse=True)
    assert (table[0].tally.points, table[0].tally.played) == (20, 1)
    assert table[0].entrant in winners
    assert table[-1].entrant in losers


def test_a_mexicano_is_seeded_and_then_follows_its_table():
    mexicano = Running("mexicano", 8)
    scores = {1: (4, 20), 5: (15, 9)}
    assert play_round(mexicano, lambda lineups: scores[lineups[0][0]]) == [
        [(1, 4), (2, 3)],
        [(5, 8), (6, 7)],
    ]
    assert mexicano.order() == [2, 3, 5, 8, 6, 7, 1, 4]
    assert play_round(mexicano) == [[(2, 8), (3, 5)], [(6, 4), (7, 1)]]
