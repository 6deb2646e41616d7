"""Published events and brackets, reproduced through the services."""

import csv
from fractions import Fraction
from typing import NamedTuple

import pytest

from leagues.competitions.queries.swapping import Slot
from leagues.competitions.rules.fixtures import Status
from leagues.competitions.rules.values import NOBODY, RequestedBye, Stage
from leagues.competitions.services.entrants import request_byes
from leagues.competitions.services.rounds import swap
from leagues.core.endings import Ending
from tests.leagues.competitions.running import Running

pytestmark = pytest.mark.django_db

CHESS = {"points": (1, 0.5, 0), "tiebreaks": ("buchholz_cut1", "buchholz", "sonneborn_berger")}
ANSWER_COLUMNS = {"buchholz": "bh_2026", "buchholz_cut1": "bh_cut1_2026"}
ANSWER_COLUMNS["sonneborn_berger"] = "sb_2026"
REQUESTED = {"H": RequestedBye.HALF, "Z": RequestedBye.ZERO}
PLACES = {"1": (1, 2), "+": (1, 2), "=": (1, 1), "0": (2, 1), "-": (2, 1)}
STAGE_LETTERS = {Stage.MAIN: "W", Stage.LOSERS: "L", Stage.FINAL: "F"}


class Game(NamedTuple):
    player: int
    opponent: int
    colour: str
    mark: str


def read_csv(reference, name):
    with (reference / "competitions" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def read_trf(reference, name):
    """Each round, as every player had it."""
    by_player = []
    for line in (reference / "competitions" / name).read_text().splitlines():
        if line.startswith("001"):
            words = line[91:].split()
            cells = zip(words[::3], words[1::3], words[2::3], strict=True)
            player = int(line[4:8])
            by_player.append([Game(player, int(opponent), *rest) for opponent, *rest in cells])
    return list(zip(*by_player, strict=True))


def pairs_in(games):
    """White first."""
    return {
        (each.player, each.opponent) for each in games if each.colour == "w" or each.mark == "U"
    }


def pair_as_requested(swiss, games):
    number = len(swiss.progress.rounds) + 1
    for game in games:
        if game.mark in REQUESTED:
            swiss.do(request_byes, game.player, {number: REQUESTED[game.mark]})
    return swiss.pair()


def play_round(swiss, games):
    results = {}
    for game in games:
        if game.colour == "w":
            ending = Ending.WALKOVER if game.mark in "+-" else Ending.PLAYED
            result = swiss.result(game.player, game.opponent, PLACES[game.mark], ending=ending)
            results[swiss.between(game.player, game.opponent).number] = result
    swiss.play_together(results)


def swap_until(swiss, pairs):
    def slots():
        by_entrant = {}
        for fixture in list(swiss.progress.rounds.values())[-1]:
            for side, number in enumerate(fixture.sides):
                by_entrant[number] = Slot(fixture.number, side)
        return by_entrant

    fixtures = list(swiss.progress.rounds.values())[-1]
    with_the_bye_last = sorted(pairs, key=lambda pair: NOBODY in pair)
    for fixture, pair in zip(fixtures, with_the_bye_last, strict=True):
        for side, number in enumerate(pair):
            if slots()[number] != Slot(fixture.number, side):
                swiss.do(swap, Slot(fixture.number, side), slots()[number])
    assert {each.sides for each in list(swiss.progress.rounds.values())[-1]} == pairs


def check_answers(swiss, answers):
    expected = {}
    for row in answers:
        values = {name: Fraction(row[column]) for name, column in ANSWER_COLUMNS.items()}
        expected[int(row["no"])] = (Fraction(row["points"]), values)
    table = swiss.progress.table()
    assert {row.entrant: (row.tally.points, row.tiebreaks) for row in table} == expected


def test_a_real_swiss_has_the_same_nine_rounds_and_tie_breaks(reference):
    rounds = read_trf(reference, "festival_blitz_2025.trf")
    swiss = Running("swiss", 53, rounds=9, colours="black", **CHESS)
    for games in rounds:
        assert {each.sides for each in pair_as_requested(swiss, games)} == pairs_in(games)
        play_round(swiss, games)

    assert swiss.progress.is_finished
    check_answers(swiss, read_csv(reference, "festival_blitz_2025.answers.csv"))


def test_fides_exercise_has_its_tie_breaks(reference):
    swiss = Running("swiss", 16, rounds=5, colours="white", **CHESS)
    for games in read_trf(reference, "fide_exercise.trf"):
        pair_as_requested(swiss, games)
        swap_until(swiss, pairs_in(games))
        play_round(swiss, games)

    check_answers(swiss, read_csv(reference, "fide_exercise.answers.csv"))
    assert swiss.order()[:5] == [2, 3, 4, 1, 16]
    values = {row.entrant: list(row.tiebreaks.values()) for row in swiss.progress.table()}
    assert values[4] == [11.5, 14, 9.25]
    assert values[11] == [11, 12.5, 4.75]


@pytest.mark.parametrize("letter", "ABCDEF")
def test_the_1994_world_cup_has_its_tables(reference, letter):
    def of_the_group(name):
        return [row for row in read_csv(reference, name) if row["group_name"] == f"Group {letter}"]

    answers = of_the_group("world_cup_1994_groups.answers.csv")
    names = sorted(row["team_name"] for row in answers)
    numbers = {name: number for number, name in enumerate(names, start=1)}
    tiebreaks = ("score_difference", "score_for", "mini_table")
    group = Running("round_robin", 4, points=(3, 1, 0), tiebreaks=tiebreaks)
    for row in of_the_group("world_cup_1994_groups.csv"):
        home, away = int(row["home_team_score"]), int(row["away_team_score"])
        group.play(
            numbers[row["home_team_name"]],
            numbers[row["away_team_name"]],
            places=(1 + (home < away), 1 + (away < home)),
            scores=(home, away),
        )

    shown = {}
    for row in group.progress.table():
        shown[row.entrant] = [row.rank, row.tally.points, row.tally.score_for]
        shown[row.entrant].append(row.tally.score_against)
    columns = ("position", "points", "goals_for", "goals_against")
    assert shown == {
        numbers[row["team_name"]]: [int(row[column]) for column in columns] for row in answers
    }


@pytest.mark.parametrize("count", [4, 5, 6, 8, 11, 16])
def test_double_elimination_has_every_match(reference, count):
    expected = []
    for row in read_csv(reference, "double_elim_favourites.csv"):
        if int(row["entrants"]) == count:
            numbers = [int(row[column]) for column in ("match", "seed_a", "seed_b", "winner")]
            expected.append((row["round"], *numbers))
    cup = Running("double_elimination", count)
    cup.favourites_win()

    played = []
    for round_, fixtures in cup.progress.rounds.items():
        name = f"{STAGE_LETTERS[round_.stage]}{round_.number}"
        for position, fixture in enumerate(fixtures, start=1):
            if fixture.status == Status.PLAYED:
                played.append((name, position, *fixture.sides, fixture.winner))
    assert sorted(played) == sorted(expected)
    assert cup.progress.is_finished
