from leagues.competitions.rules.memory import Game, Memory
from leagues.competitions.rules.mixing import next_games, two_teams


def chance(one, other):
    """A player's number is their strength, in hundreds of points."""
    lead = sum(one) / len(one) - sum(other) / len(other)
    return 1 / (1 + 10 ** (-lead / 4))


def as_sets(games):
    return {frozenset(map(frozenset, game)) for game in games}


def evening(present, size, tables, rounds):
    memory, tonight = Memory(), []
    for number in range(1, rounds + 1):
        for game in next_games(present, size, tables, memory, chance):
            memory.add_tonight(game, number)
            tonight.append(game)
    return tonight, {player: rounds - memory.turns[player] for player in present}


def test_singles_are_close():
    games = next_games([20, 19, 11, 10, 2, 1], 1, 9, Memory(), chance)
    assert as_sets(games) == as_sets([([20], [19]), ([11], [10]), ([2], [1])])


def test_doubles_are_fair():
    assert as_sets(next_games([4, 3, 2, 1], 2, 1, Memory(), chance)) == as_sets([([4, 1], [3, 2])])


def test_nobody_meets_twice_while_that_can_be_avoided():
    assert len(as_sets(evening([4, 3, 2, 1], 1, 2, rounds=3)[0])) == 6


def test_partners_change():
    tonight, _ = evening(list(range(12, 0, -1)), 2, 3, rounds=5)
    assert len({frozenset(side) for match in tonight for side in match}) == 30


def test_people_sit_out_in_turn_for_the_tables_there_are():
    tonight, rests = evening([6, 5, 4, 3, 2, 1], 1, 2, rounds=3)
    assert (len(tonight), rests) == (6, dict.fromkeys(range(1, 7), 1))


def test_two_teams_are_even():
    one, other = two_teams([12, 9, 8, 5, 4, 2], chance)
    assert (sum(one), sum(other)) in [(19, 21), (21, 19)]


def test_who_goes_first_alternates():
    def after(*games):
        memory = Memory()
        for first, second in games:
            memory.add_earlier([(first,), (second,)], freshness=1)
        return memory.with_first_move(Game((1,), (2,)))

    assert after((1, 3), (4, 2)) == ((2,), (1,))
    assert after((3, 1), (1, 3), (2, 4), (4, 2)) == ((2,), (1,))
