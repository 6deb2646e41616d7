"""Box leagues, from cycle to cycle."""

import random
from itertools import combinations

import pytest

from leagues.competitions.rules.boxes import (
    STAYING,
    Absence,
    Arrival,
    Move,
    Placing,
    first_boxes,
    in_boxes,
    moves,
    next_boxes,
)
from leagues.competitions.services.cycles import draft_next_cycle, place_entrants
from leagues.competitions.services.entrants import NewEntrant, enter_late, set_withdrawn
from leagues.competitions.services.setting_up import change_field, start_competition
from leagues.core.change import COMMAND
from leagues.core.endings import Ending
from leagues.core.errors import Refusal
from leagues.players.services.roster import add_players, edit_player
from leagues.settings.services.verifying import find_faults
from tests.leagues.competitions.laws import its_export_is_sound
from tests.leagues.competitions.running import Running, new_league

pytestmark = pytest.mark.django_db


class Boxes(Running):
    """Its entrants are known by their players, since their numbers change with each cycle."""

    def __init__(self, count, **options):
        super().__init__("boxes", count, new_league(sport="squash"), **options)

    def number(self, player):
        return self.state.entrant_of[player]

    def boxes(self):
        groups = map(self.progress.members_of, self.progress.group_numbers)
        return [set(self.state.players_of(members)) for members in groups]

    def tables(self):
        return [
            [
                (*self.state.teams[row.entrant].players, row.tally.points)
                for row in self.progress.table(box)
            ]
            for box in self.progress.group_numbers
        ]

    def beat(self, winner, loser, games_lost):
        return self.play(self.number(winner), self.number(loser), scores=(3, games_lost))

    def draft_next(self):
        self.competition = self.do(draft_next_cycle)
        self.reload()

    def put(self, player, box=0, absence=None):
        self.do(place_entrants, {self.number(player): Placing(box, absence)})

    def add_joiner(self, rating):
        details = {"name": f"Joiner {self.league.players.count()}", "starting_rating": rating}
        [joiner] = add_players(self.league, COMMAND, [details])
        field = [NewEntrant(tuple(team.players)) for team in self.state.teams.values()]
        self.do(change_field, self.competition.name, "boxes", [*field, NewEntrant((joiner.pk,))])
        return joiner.pk


def count_by_hand(box, results):
    """Squash's usual table, from `results`: the games that each loser won, by winner and loser."""
    points, won, lost = (dict.fromkeys(box, 0) for _ in range(3))
    for (winner, loser), games in results.items():
        if winner in box:
            points[winner] += 5
            points[loser] += 1 + games
            won[winner] += 3
            won[loser] += games
            lost[winner] += games
            lost[loser] += 3

    def head_to_head(player):
        level = [other for other in box if points[other] == points[player]]
        return sum(((player, other) in results) - ((other, player) in results) for other in level)

    order = sorted(box, key=lambda one: (-points[one], -head_to_head(one), -won[one], lost[one]))
    return [(player, points[player]) for player in order]


def promote_by_hand(tables):
    boxes = [set() for _ in tables]
    for level, table in enumerate(tables):
        for position, (player, _) in enumerate(table):
            if position < 2 and level > 0:
                boxes[level - 1].add(player)
            elif position >= len(table) - 2 and level < len(tables) - 1:
                boxes[level + 1].add(player)
            else:
                boxes[level].add(player)
    return boxes


@pytest.mark.parametrize("seed", range(3))
def test_three_cycles_with_joiners_leavers_and_a_late_correction_equal_a_count_by_hand(seed):
    chance = random.Random(seed)
    league = Boxes(15)
    everyone = league.state.players_of(league.state.teams)
    expected = [set(everyone[start : start + 5]) for start in (0, 5, 10)]

    def play_cycle():
        assert league.boxes() == expected
        results, matches = {}, {}
        for box in expected:
            for pair in combinations(sorted(box), 2):
                pair = tuple(chance.sample(pair, 2))
                results[pair] = chance.randrange(3)
                matches[pair] = league.beat(*pair, results[pair])
        assert league.tables() == [count_by_hand(box, results) for box in expected]
        return results, matches

    def turn_round(results, matches, pair):
        del results[pair]
        results[pair[::-1]] = 0
        numbers = map(league.number, pair[::-1])
        league.correct(matches[pair], league.result(*numbers, scores=(3, 0)))

    # A correction while the next cycle is a draft moves people in it.
    first_results, first_matches = play_cycle()
    first_cycle, opening = league.competition, expected
    league.do(draft_next_cycle)
    leader = league.tables()[1][0][0]
    for pair in [pair for pair in first_results if pair[0] == leader]:
        turn_round(first_results, first_matches, pair)
    tables = [count_by_hand(box, first_results) for box in expected]
    expected = promote_by_hand(tables)
    assert leader in expected[2]
    league.draft_next()
    leaver, resting = tables[0][1][0], tables[2][4][0]
    league.put(leaver, absence=Absence.LEAVING)
    league.put(resting, absence=Absence.RESTING)
    expected[0] = expected[0] - {leaver} | {league.add_joiner(2000)}
    expected[2] -= {resting}
    league.do(start_competition)

    # One that comes after it has started changes the old table, and no box.
    second_cycle, league.competition = league.competition, first_cycle
    league.reload()
    turn_round(first_results, first_matches, next(iter(first_results)))
    assert league.tables() == [count_by_hand(box, first_results) for box in opening]
    league.competition = second_cycle
    league.reload()

    results, _ = play_cycle()
    expected = promote_by_hand([count_by_hand(box, results) for box in expected])
    league.draft_next()
    expected[2] |= {resting, league.add_joiner(1000)}
    league.do(start_competition)
    play_cycle()
    assert [each.name for each in league.league.competitions.all()] == [
        "Cup",
        "Cup, cycle 2",
        "Cup, cycle 3",
    ]
    assert list(find_faults(league.league)) == []
    its_export_is_sound(league)


def test_first_boxes_hold_four_to_six_in_the_order_of_the_seeds():
    for count in range(8, 257):
        boxes = first_boxes(range(count), 5)
        assert [number for box in boxes for number in box] == list(range(count))
        assert {len(box) for box in boxes} <= {4, 5, 6}


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ([5, 4, 6], [5, 4, 6]),
        ([3, 5, 5], [4, 4, 5]),
        ([5, 7, 5], [6, 6, 5]),
        ([6, 7, 5], [6, 6, 6]),
        ([5, 5, 1], [5, 6]),
        ([6, 6, 8], [6, 6, 4, 4]),
        ([5, 0, 5], [5, 5]),
        ([2, 1], [3]),
        ([5] * 51, [5] * 51),
    ],
)
def test_boxes_are_evened_only_as_far_as_they_must_be(sizes, expected):
    due = [box for box, size in enumerate(sizes, start=1) for _ in range(size)]
    arrived = {number: Arrival(box, STAYING, number) for number, box in enumerate(due)}
    boxes = next_boxes(list(arrived), arrived, 5)
    assert list(map(len, boxes)) == expected
    assert [number for box in boxes for number in box] == list(arrived)


def test_a_gap_reprieves_the_better_of_those_who_were_going_down():
    league = Boxes(10)
    league.favourites_win()
    players = league.state.players_of(range(1, 11))
    league.draft_next()
    for player in players[:2]:
        league.put(player, absence=Absence.LEAVING)
    assert league.boxes()[0] == {players[index] for index in (2, 3, 5, 6)}


def test_too_few_matches_keep_someone_down_or_leave_them_out():
    league = Boxes(8, box_size=4, matches_to_go_up=2, matches_to_stay_in=1)
    league.play(5, 6, scores=(3, 2))
    league.play(7, 6, scores=(3, 2))
    league.play(5, 8, ending=Ending.WALKOVER)
    assert moves(league.progress, 2) == {5: Move.UP, 6: Move.UP, 7: Move.STAY, 8: Move.OUT}
    [dropped] = league.state.teams[8].players
    league.draft_next()
    assert league.state.placings[league.number(dropped)] == Placing(2, Absence.LEAVING)
    league.put(dropped, box=1)
    assert dropped in league.boxes()[0]


def test_whoever_withdrew_is_not_in_the_next_draft_and_starting_that_ends_this_cycle():
    league = Boxes(10)
    league.play(1, 2, scores=(3, 0))
    league.do(set_withdrawn, 3, True)
    [withdrawn], first = league.state.teams[3].players, league.competition
    league.draft_next()
    league.do(start_competition)
    first.refresh_from_db()
    assert first.is_finished
    assert withdrawn not in league.state.entrant_of


def test_a_box_of_one_can_be_drafted_but_not_started():
    league = Boxes(10)
    league.draft_next()
    league.do(place_entrants, {1: Placing(7)})
    assert in_boxes(league.state.placings)[-1] == [1]
    with pytest.raises(Refusal, match="box 3 has 1"):
        league.do(start_competition)


def test_someone_who_was_to_sit_out_can_come_back_to_their_box():
    league = Boxes(10)
    [player] = league.state.teams[2].players
    league.draft_next()
    league.put(player, absence=Absence.RESTING)
    league.do(start_competition)
    assert player not in league.boxes()[0]
    league.do(enter_late, NewEntrant((player,)))
    assert player in league.boxes()[0]
    its_export_is_sound(league)


def test_boxes_are_chosen_as_they_are_shown_after_one_has_been_emptied():
    league = Boxes(15)
    league.draft_next()
    league.do(place_entrants, dict.fromkeys(in_boxes(league.state.placings)[0], Placing(2)))
    top, bottom = in_boxes(league.state.placings)
    league.do(place_entrants, {top[0]: Placing(2), top[1]: Placing(3)})
    assert list(map(len, in_boxes(league.state.placings))) == [8, len(bottom) + 1, 1]


@pytest.mark.parametrize("in_one_save", [True, False])
def test_someone_put_in_a_box_stays_with_it_when_leavers_close_up_the_one_above(in_one_save):
    league = Boxes(15)
    league.draft_next()
    top, (moved, *leavers), third = in_boxes(league.state.placings)
    move = {moved: Placing(3)}
    absences = dict.fromkeys(leavers, Placing(0, Absence.LEAVING))
    for placings in [move | absences] if in_one_save else [move, absences]:
        league.do(place_entrants, placings)
    assert in_boxes(league.state.placings) == [top, [moved, *third]]


def test_those_who_come_back_to_a_box_that_had_closed_reopen_it():
    league = Boxes(15)
    league.draft_next()
    boxes = in_boxes(league.state.placings)
    resting = boxes[1][1:]
    league.do(place_entrants, dict.fromkeys(resting, Placing(0, Absence.RESTING)))
    assert len(in_boxes(league.state.placings)) == 2
    league.do(place_entrants, dict.fromkeys(resting, Placing(2)))
    assert in_boxes(league.state.placings) == boxes


def test_the_winner_of_a_box_that_others_left_does_not_go_down():
    league = Boxes(8, box_size=4)
    league.play(1, 2, scores=(3, 0))
    for number in 3, 4:
        league.do(set_withdrawn, number, True)
    assert moves(league.progress, 1) == {1: Move.STAY, 2: Move.DOWN}


def test_an_old_cycle_keeps_its_champion_when_a_match_is_voided():
    league = Boxes(4)
    league.favourites_win()
    first, last_match = league.competition, league.league.matches.latest("id")
    league.draft_next()
    league.do(start_competition)
    league.set_void(last_match.pk)
    assert first.entrants.filter(place=1).count() == 1


def test_a_latecomer_neither_wipes_a_leavers_results_nor_wins_by_their_absence():
    league = Boxes(5)
    league.play(1, 2, scores=(3, 2))
    league.play(1, 3, scores=(3, 1))
    league.do(set_withdrawn, 1, True)
    [before] = league.tables()
    newcomer = league.newcomer()
    late = league.do(enter_late, newcomer)
    assert league.tables() == [[*before, (*newcomer.players, 0)]]
    league.do(set_withdrawn, 1, False)
    assert league.between(1, late)


def test_the_points_of_a_single_game_are_not_games_won():
    league = Boxes(2)
    league.play(1, 2, scores=(11, 7))
    tallies = [row.tally for row in league.progress.table(1)]
    assert [(each.points, each.sets_for) for each in tallies] == [(5, 1), (1, 0)]


@pytest.mark.parametrize(("last", "games"), [((3, 2), [1, 0]), ((9, 3), [1, 0]), ((9, 11), [1, 1])])
def test_nobody_wins_the_game_in_which_someone_retired(last, games):
    league = Boxes(2)
    league.play(1, 2, sets=((11, 5), last), ending=Ending.RETIRED)
    assert [row.tally.sets_for for row in league.progress.table(1)] == games


@pytest.mark.parametrize("chosen", [Placing(2), Placing(0, Absence.RESTING)])
def test_an_archived_player_leaves_whatever_was_chosen_for_them(chosen):
    league = Boxes(10)
    [player] = league.state.teams[2].players
    league.draft_next()
    league.put(player, *chosen)
    edit_player(league.league, COMMAND, player, archived=True)
    league.reload()
    assert league.state.placings[league.number(player)].absence == Absence.LEAVING


def test_a_point_for_playing_does_not_put_a_loser_ahead_on_head_to_head():
    league = Boxes(5)
    for winner, loser in (1, 2), (3, 1), (2, 4), (5, 3):
        league.play(winner, loser, scores=(3, 0))
    level = [(row.entrant, row.tally.points) for row in league.progress.table(1)[:3]]
    assert level == [(3, 6), (1, 6), (2, 6)]
