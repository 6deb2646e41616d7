import json

import pytest

from leagues.models import League
from leagues.models.board import MAX_GAMES
from tests.helpers import ratings, run
from tests.leagues.transfer.test_layouts import read
from tests.leagues.transfer.test_real_files import SAMPLES

SAMPLE = SAMPLES / "game_night.bgsplay"
LOWEST_WINS = 2
COOPERATIVE = 3


def seat(score=None, won=False, **fields):
    return {"score": score, "winner": won} | fields


def play(*seats, game=1, **fields):
    """Between Ana, Ben, Cat and Dev, in that order."""
    scores = [{"playerRefId": number} | seat for number, seat in enumerate(seats, start=1)]
    return {"gameRefId": game, "playDate": "2026-03-14 20:00:00", "playerScores": scores} | fields


def export(*plays, **members):
    return json.dumps(json.loads(SAMPLE.read_text()) | {"plays": plays} | members)


def sides(match):
    return [("+".join(side.players), side.place, side.score) for side in match.result.sides]


def test_a_shared_file_is_imported_once_with_its_games(db):
    assert "Imported 2 matches" in run("import_matches", "Games", SAMPLE)
    assert "Nothing has changed." in run("import_matches", "Games", SAMPLE)
    matches = League.objects.get().matches.oldest_first()
    games = [(match.game.name, match.game.lowest_wins) for match in matches]
    assert games == [("Fewest Crows", True), ("Harbour Lights", False)]


def test_sums_are_added_up_and_left_over_teams_are_ignored():
    [match] = read(SAMPLE.read_bytes()).matches.last(1)
    assert sides(match) == [("Ana", 3, 38), ("Ben", 1, 41), ("Cat", 2, 39.5)]


@pytest.mark.parametrize(
    ("written", "places", "scores"),
    [
        (play(seat(), seat(won=True), seat("")), [2, 1, 2], [None] * 3),
        (play(seat("5", True), seat("5", True)), [1, 1], [5, 5]),
        (play(seat("5", True), seat("5", True), seat("1")), [1, 1, 3], [5, 5, 1]),
        (play(seat("5"), seat("5", True), seat("1")), [2, 1, 3], [5, 5, 1]),
        (play(seat(rank=3), seat(won=True, rank=1), seat(rank=2)), [3, 1, 2], [None] * 3),
        (play(seat("9"), seat("-2", True), seat("4"), game=LOWEST_WINS), [3, 1, 2], [9, -2, 4]),
        (play(seat("9"), seat("2", True), seat("4")), [2, 1, 2], [9, 2, 4]),
        (play(seat("9", True), seat()), [1, 2], [None] * 2),
    ],
)
def test_places_come_from_winners_then_ranks_then_scores(written, places, scores):
    [match] = read(export(written)).matches
    assert (match.result.places, match.result.scores) == (places, scores)


@pytest.mark.parametrize(
    ("written", "ending", "score"),
    [
        (play(seat(won=True), seat(won=True), game=COOPERATIVE), "all_won", None),
        (play(seat("3"), seat("4"), game=COOPERATIVE), "all_lost", None),
        (play(seat("21", True, team="0"), seat(team="0"), usesTeams=True), "all_won", 21),
        (play(seat(team="0"), seat(team="0"), usesTeams=True), "all_lost", None),
    ],
)
def test_a_co_operative_play_has_one_side(written, ending, score):
    [match] = read(export(written)).matches
    assert (match.result.ending, sides(match)) == (ending, [("Ana+Ben", 1, score)])


def test_a_co_operative_play_and_a_winner_with_fewer_points_are_imported_once(db, tmp_path):
    together = play(seat(won=True), seat(won=True), seat(won=True), game=COOPERATIVE)
    file = tmp_path / "plays.json"
    file.write_text(export(together, play(seat("9"), seat("2", True))))
    assert "Recorded and not rated: 1 co-operative win." in run("import_matches", "Games", file)
    assert "Nothing has changed." in run("import_matches", "Games", file)
    league = League.objects.get()
    stored = league.matches.oldest_first().values_list("ending", "overrules_scores")
    assert list(stored) == [("all_won", False), ("played", True)]
    assert ratings(league) == {"Ben": 1516, "Ana": 1484}


def test_a_play_that_was_imported_without_its_scores_gains_them(db, tmp_path):
    others = [play(seat(won=True), seat(playerRefId=other)) for other in (3, 4)]
    file = tmp_path / "plays.json"
    file.write_text(export(*others, play(seat(), seat(won=True))))
    run("import_matches", "Games", file)
    file.write_text(export(*others, play(seat("9"), seat("2", True))))
    assert "Games: Corrected 1 match." in run("import_matches", "Games", file)


def test_teams():
    seats = (
        seat("3", team="1"),
        seat("8", True, team="0"),
        seat(team="1"),
        seat("8", True, team="0"),
    )
    [match] = read(export(play(*seats, usesTeams=True))).matches
    assert sides(match) == [("Ana+Cat", 2, 3), ("Ben+Dev", 1, 8)]


@pytest.mark.parametrize(
    ("written", "reason", "is_keepable"),
    [
        (play(seat("5", True)), "solo plays", False),
        (
            play(seat(won=True), seat(), game=COOPERATIVE),
            "co-operative plays that only some won",
            True,
        ),
        (
            play(seat(), seat(), game=COOPERATIVE, ignored=True),
            "plays ignored for statistics",
            True,
        ),
        (play(seat(won=True), seat(), ignored=True), "plays ignored for statistics", True),
        (play(seat(), seat()), "plays with no winner", False),
        (play(seat("3"), seat("1")), "plays with no winner", True),
        (play(*[seat(won=True)] * 3), "plays that everyone won", True),
        (play(seat(won=True), seat(playerRefId=9)), "plays with an anonymous player", False),
    ],
)
def test_a_play_that_is_no_contest_is_left_out(written, reason, is_keepable):
    parsed = read(export(written))
    assert (parsed.left_out, len(parsed.matches)) == ({reason: [1]}, 0)
    assert (1 in parsed.keepable_rows) == is_keepable
    assert len(read(export(written), keep_rows=[1]).matches) == is_keepable


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (play(seat("9", True), seat("2x3"), seat("4")), "not a number or a sum"),
        (play(seat(won=True), seat(), game=99), "game is not in the file"),
        (play(seat(won=True), seat(playerRefId=99)), "no name"),
        (play(seat(won=True), seat(), playDate="soon"), "playDate"),
    ],
)
def test_a_play_that_cannot_be_read_is_a_bad_row(written, cause):
    [(message, rows)] = read(export(written)).bad_rows.items()
    assert (cause in message, rows) == (True, [1])


def test_namesakes_stay_apart_even_in_a_later_file_that_has_only_one(db, tmp_path):
    file = tmp_path / "plays.json"
    file.write_text(export(play(seat(won=True), seat())).replace('"Ben"', '"Ana"'))
    run("import_matches", "Games", file)
    file.write_text(export(play(seat(won=True), seat(playerRefId=3))))
    run("import_matches", "Games", file)
    names = League.objects.get().players.values_list("name", flat=True)
    assert sorted(names) == ["Ana (A1F0)", "Ana (B2E1)", "Cat"]


def test_the_least_played_games_beyond_the_limit_get_no_board(db, tmp_path):
    numbers = range(MAX_GAMES + 2)
    games = [{"id": number, "name": f"Game {number}"} for number in numbers]
    plays = [play(seat(won=True), seat(), game=number) for number in [*numbers, numbers[-1]]]
    file = tmp_path / "plays.json"
    file.write_text(export(*plays, games=games))
    assert "least played (2)" in run("import_matches", "Games", file)
    assert "Nothing has changed." in run("import_matches", "Games", file)
    league = League.objects.get()
    assert league.boards.filter(kind="game").count() == MAX_GAMES
    assert league.matches.filter(game__name=f"Game {numbers[-1]}").count() == 2
    assert (league.match_count, league.matches.filter(game=None).count()) == (len(plays), 2)
