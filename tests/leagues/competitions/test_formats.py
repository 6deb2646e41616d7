"""Each format's worked values."""

from collections import Counter, defaultdict
from itertools import combinations, groupby, permutations

import pytest

from leagues.competitions.formats import FORMATS
from leagues.competitions.formats.groups_knockout import snake
from leagues.competitions.formats.knockout import seed_order
from leagues.competitions.formats.round_robin import berger_rounds
from leagues.competitions.formats.swiss import DeadEnd
from leagues.competitions.rules.fixtures import Status
from leagues.competitions.rules.values import BYE, Origin, RequestedBye, Round, Settings, Stage
from leagues.competitions.services.entrants import enter_late, request_byes, set_withdrawn
from leagues.competitions.services.rounds import set_postponed
from leagues.competitions.services.setting_up import set_cut_short
from leagues.core.endings import Ending
from tests.leagues.competitions.running import Running

pytestmark = pytest.mark.django_db


def written(pairs):
    return " ".join(f"{first}-{second or 'bye'}" for first, second in pairs)


def rounds_of(running, stage):
    rounds = []
    for round_, fixtures in running.progress.rounds.items():
        if round_.stage == stage:
            rounds.append(written(each.sides for each in fixtures))
    return " / ".join(rounds)


def points(running):
    return {row.entrant: row.tally.points for row in running.progress.table()}


def test_six_play_by_bergers_table():
    assert rounds_of(Running("round_robin", 6), Stage.TABLE) == (
        "1-6 2-5 3-4 / 6-4 5-3 1-2 / 2-6 3-1 4-5 / 6-5 1-4 2-3 / 3-6 4-2 5-1"
    )


def test_in_an_odd_field_whoever_meets_the_dummy_rests():
    assert rounds_of(Running("round_robin", 5), Stage.TABLE) == (
        "2-5 3-4 / 5-3 1-2 / 3-1 4-5 / 1-4 2-3 / 4-2 5-1"
    )


def test_a_second_cycle_reverses_the_sides_after_two_swapped_rounds():
    assert rounds_of(Running("round_robin", 6, cycles=2), Stage.TABLE) == (
        "1-6 2-5 3-4 / 6-4 5-3 1-2 / 2-6 3-1 4-5 / 3-6 4-2 5-1 / 6-5 1-4 2-3 / "
        "6-1 5-2 4-3 / 4-6 3-5 2-1 / 6-2 1-3 5-4 / 5-6 4-1 3-2 / 6-3 2-4 1-5"
    )


@pytest.mark.parametrize("count", range(2, 41))
def test_everyone_meets_everyone_once_in_each_cycle(count):
    field = range(1, count + 1)
    once = [tuple(sorted(pair)) for pairs in berger_rounds(field, 1) for pair in pairs]
    twice = [pair for pairs in berger_rounds(field, 2) for pair in pairs]
    assert sorted(once) == list(combinations(field, 2))
    assert sorted(twice) == list(permutations(field, 2))


@pytest.mark.parametrize("count", range(6, 41, 2))
def test_nobody_takes_one_side_three_times_running(count):
    sides = defaultdict(list)
    for pairs in berger_rounds(range(1, count + 1), 2):
        for first, second in pairs:
            sides[first].append("first")
            sides[second].append("second")
    assert max(len(list(run)) for each in sides.values() for _, run in groupby(each)) == 2


def test_someone_who_withdraws_before_half_leaves_the_table_until_they_return():
    league = Running("round_robin", 5)
    league.play(1, 2)
    league.do(set_withdrawn, 2, True)
    assert points(league) == {1: 0, 3: 0, 4: 0, 5: 0}
    assert league.league.matches.rated().count() == 1

    league.do(set_withdrawn, 2, False)
    assert points(league) == {1: 3, 2: 0, 3: 0, 4: 0, 5: 0}
    assert len(league.ready()) == 9


def test_someone_who_withdraws_after_half_gives_walkovers():
    league = Running("round_robin", 5)
    league.play(1, 2)
    league.play(2, 3)
    league.do(set_withdrawn, 2, True)
    assert points(league) == {1: 3, 2: 3, 3: 0, 4: 3, 5: 3}
    assert league.league.matches.count() == 2


def test_sixteen_are_seeded_apart():
    assert seed_order(16) == [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11]


def test_a_knockout_of_six_gives_the_top_two_byes():
    cup = Running("knockout", 6, third_place=True)
    cup.favourites_win()
    assert rounds_of(cup, Stage.MAIN) == "1-bye 4-5 2-bye 3-6 / 1-4 2-3 / 1-2"
    assert rounds_of(cup, Stage.THIRD) == "4-3"
    assert cup.places() == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5}


def test_a_knockouts_winner_can_be_picked_on_level_scores():
    cup = Running("knockout", 2)
    cup.play(2, 1, scores=(1, 1))
    assert cup.places() == {2: 1, 1: 2}


def test_double_elimination_of_eight():
    cup = Running("double_elimination", 8)
    cup.favourites_win()
    assert rounds_of(cup, Stage.LOSERS) == "8-5 7-6 / 3-5 4-6 / 3-4 / 2-3"
    assert cup.progress.rounds[Round(Stage.FINAL, 1)][0].sides == (1, 2)
    assert list(cup.places().values()) == [1, 2, 3, 4, 5, 5, 7, 7]


@pytest.mark.parametrize(("options", "champion"), [({}, 1), ({"second_final": False}, 2)])
def test_a_second_final_decides_if_the_losers_champion_wins_the_first(options, champion):
    cup = Running("double_elimination", 2, **options)
    cup.play(1, 2)
    cup.play(2, 1)
    cup.favourites_win()
    assert cup.places() == {champion: 1, 3 - champion: 2}


@pytest.mark.parametrize(("size", "earliest"), [(8, 3), (16, 4), (32, 5), (64, 6)])
def test_a_rematch_comes_as_late_as_it_should(size, earliest):
    """Two can meet again once one side can bring the loser of a match, and the other its winner."""
    pairings = FORMATS["double_elimination"].draw(range(1, size + 1), Settings())
    lost_in, won_in, won_to_reach = {}, {}, defaultdict(set)
    rematch_rounds = []
    for pairing in pairings:
        if pairing.round.stage == Stage.MAIN:
            for source in pairing.sources:
                if source.origin == Origin.WINNER:
                    won_to_reach[pairing.number] |= {source.number} | won_to_reach[source.number]
        elif pairing.round.stage == Stage.LOSERS:
            lost, won = [], []
            for source in pairing.sources:
                has_dropped = source.origin == Origin.LOSER
                lost.append({source.number} if has_dropped else lost_in[source.number])
                won.append((won_to_reach if has_dropped else won_in)[source.number])
            lost_in[pairing.number], won_in[pairing.number] = lost[0] | lost[1], won[0] | won[1]
            if lost[0] & won[1] or lost[1] & won[0]:
                rematch_rounds.append(pairing.round.number)
    assert min(rematch_rounds) == earliest


def test_groups_are_seeded_as_a_snake():
    assert snake(range(1, 13), 3) == {1: [1, 6, 7, 12], 2: [2, 5, 8, 11], 3: [3, 4, 9, 10]}
    assert Running("groups_knockout", 12).progress.members_of(2) == [2, 5, 8, 11]


def opening_round(groups, qualifiers):
    settings = Settings(groups=groups, qualifiers=qualifiers)
    pairings = FORMATS["groups_knockout"].draw(range(1, 4 * groups + 1), settings)
    return [each.sources for each in pairings if each.round == Round(Stage.MAIN, 1)]


@pytest.mark.parametrize(
    ("groups", "expected"),
    [(2, "A1-B2 B1-A2"), (3, "A1-bye B2-C2 B1-bye C1-A2"), (4, "A1-C2 D1-B2 B1-D2 C1-A2")],
)
def test_runners_up_go_in_the_half_opposite_their_winners(groups, expected):
    def name(source):
        return "bye" if source == BYE else f"{'ABCD'[source.number - 1]}{source.rank}"

    assert written(map(name, pair) for pair in opening_round(groups, 2)) == expected


def test_the_best_of_each_group_go_through():
    cup = Running("groups_knockout", 8)
    cup.favourites_win()
    assert rounds_of(cup, Stage.MAIN) == "1-3 2-4 / 1-2"
    assert list(cup.places().values()) == [1, 2, 3, 3, 5, 5, 7, 7]


@pytest.mark.parametrize("format_key", [key for key in FORMATS if not FORMATS[key].kind.mixes])
@pytest.mark.parametrize("count", [2, 7, 12])
def test_a_format_says_how_many_matches_it_takes(format_key, count):
    running = Running(format_key, count)
    running.favourites_win()
    while running.progress.rounds_to_pair:
        running.pair()
        running.favourites_win()
    played = running.with_status(Status.PLAYED)
    rounds = {each.round for each in played}
    assert running.state.format.size(count, running.state.settings) == (len(rounds), len(played))


def test_a_swiss_of_seven_without_colours():
    swiss = Running("swiss", 7, rounds=3, colours=None)
    rounds = []
    for _ in range(3):
        pairs = [sorted(each.sides, key=lambda number: number or 99) for each in swiss.pair()]
        rounds.append(written(sorted(pairs, key=lambda pair: (not pair[1], pair))))
        swiss.favourites_win()
    assert " / ".join(rounds) == "1-4 2-5 3-6 7-bye / 1-3 2-7 4-5 6-bye / 1-2 3-7 4-6 5-bye"


def test_a_swiss_can_score_three_one_nought():
    swiss = Running("swiss", 6, rounds=2, points=(3, 1, 0), tiebreaks=("buchholz",))
    swiss.do(request_byes, 6, {1: RequestedBye.HALF})
    swiss.pair()
    swiss.play(1, 3)
    swiss.play(2, 4, places=(1, 1))
    assert points(swiss) == {1: 3, 5: 3, 2: 1, 4: 1, 6: 1, 3: 0}
    buchholz = {row.entrant: row.tiebreaks["buchholz"] for row in swiss.progress.table()}
    assert (buchholz[1], buchholz[2], buchholz[3]) == (0, 1, 3)
    assert set(swiss.pair()[0].sides) == {1, 5}


def test_a_forfeited_pairing_may_recur_but_a_played_one_is_a_dead_end():
    swiss = Running("swiss", 2, rounds=3)
    swiss.pair()
    swiss.play(1, 2, ending=Ending.WALKOVER)
    swiss.pair()
    swiss.play(1, 2)
    with pytest.raises(DeadEnd):
        swiss.pair()

    swiss.do(set_cut_short, True)
    assert swiss.places() == {1: 1, 2: 2}
    swiss.do(set_cut_short, False)
    assert [set(each.sides) for each in swiss.pair(loosely=True)] == [{1, 2}]


def test_a_postponed_game_pairs_as_a_draw():
    def second_round(settle_first_game):
        swiss = Running("swiss", 8, rounds=3, colours="white")
        first, *others = swiss.pair()
        settle_first_game(swiss, first)
        for fixture in others:
            swiss.play(*sorted(fixture.sides))
        return [each.sides for each in swiss.pair()]

    postponed = second_round(lambda swiss, game: swiss.do(set_postponed, game.number, True))
    assert postponed == second_round(lambda swiss, game: swiss.play(*game.sides, places=(1, 1)))
    assert postponed != second_round(lambda swiss, game: swiss.play(*game.sides))


def test_late_and_withdrawn_entrants_score_nothing_for_missed_rounds():
    swiss = Running("swiss", 6, rounds=3, points=(1, 0.5, 0))
    swiss.do(request_byes, 6, {2: RequestedBye.HALF})
    swiss.pair()
    swiss.favourites_win()
    swiss.do(set_withdrawn, 6, True)
    late = swiss.do(enter_late, swiss.newcomer())
    paired = Counter(number for each in swiss.pair() for number in each.entrants)
    assert (paired[6], paired[late]) == (0, 1)
    assert (points(swiss)[6], points(swiss)[late]) == (0, 0)


def test_a_swiss_warns_when_its_rounds_exceed_half_the_field():
    assert not FORMATS["swiss"].warning(6, Settings(rounds=3))
    assert "may run out" in FORMATS["swiss"].warning(6, Settings(rounds=4))


def test_a_late_entry_does_not_put_someone_who_played_half_out_of_the_table():
    league = Running("round_robin", 5)
    league.play(1, 2)
    league.play(1, 3)
    league.do(set_withdrawn, 1, True)
    league.do(enter_late, league.newcomer())
    assert 1 in league.order()
