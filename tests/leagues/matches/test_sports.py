"""What each sport's form asks, and how its results are shown."""

import re

import pytest

from leagues.boards.services.boards import save_game
from leagues.core.endings import Ending
from leagues.core.sports import SPORTS, Race
from leagues.models import League
from leagues.settings.services.leagues import change_settings
from tests.helpers import entry, play, player, ratings

RACKET_SPORTS = [key for key, sport in SPORTS.items() if sport.has_sets]


@pytest.fixture
def form_for(league, actor, olga):
    def form_for(sport):
        change_settings(league, actor, sport=sport)
        return olga.open(league.url("log"))

    return form_for


def grid(*sets):
    boxes = {"Player 1": "Ana", "Player 2": "Ben"}
    for index, (first, second) in enumerate(sets):
        boxes |= {f"set{index}_0": first, f"set{index}_1": second}
    return boxes


def test_a_league_is_created_from_a_name_and_a_sport(olga):
    page = olga.open("/new/")
    unfolded = page.html.select(
        "form input:not([type=hidden]):not(details *), select:not(details *)"
    )
    assert {field["name"] for field in unfolded} == {"name", "sport"}
    assert page.form("Create the league").value("sport") == "other"
    assert len(page.html.select("[name=sport]")) == 14
    page.press("Create the league", {"Name": "Knights", "Chess": True})
    league = League.objects.get()
    assert (league.sport, league.system) == ("chess", "elo")


@pytest.mark.parametrize("sport", SPORTS)
def test_a_change_of_sport_touches_no_result_and_every_match_can_still_be_saved(
    league, olga, sport
):
    matches = [
        play(league, "Ana", "Ben", scores=[3, 1], sets=((99, 0), (2, 3), (7, 1)), home=1),
        play(league, "Ana+Ben", "Cat+Dev", places=[1, 1]),
        play(league, "Ana", "Ben", "Cat", scores=[9, 5, 1]),
    ]
    before = ratings(league)
    olga.open(league.url("settings")).press("Save settings", {"sport": sport})
    for match in matches:
        preview = olga.open(league.url("correct", match.pk)).press("Preview the change")
        assert "After The same" in preview.text
    assert (ratings(league), league.system, league.sport) == (before, "elo", sport)


@pytest.mark.parametrize("sport", RACKET_SPORTS)
def test_racket_sports_have_a_grid_and_no_draw(form_for, sport):
    page = form_for(sport)
    assert "Draw" not in page.text
    assert len(page.html.select(".set-grid input[inputmode=numeric]")) == 10


@pytest.mark.parametrize("sport", sorted(SPORTS.keys() - {"other", "chess"}))
def test_only_chess_has_its_words(form_for, sport):
    assert not re.search("White|Black|forfeit|½", form_for(sport).text)


def test_the_grid_settles_the_winner(form_for):
    saved = form_for("squash").press("Save", grid((7, 11), (11, 9), (10, 12)))
    assert saved.heading == "Ben beat Ana 11–7 9–11 12–10"


def test_half_a_set_is_refused_and_kept(form_for):
    refused = form_for("squash").press("Save", grid((11, 7), (11, "")))
    assert "Give both scores of game 2, or neither." in refused.text
    assert refused.form("Save").value("set1_0") == "11"


def test_an_unlikely_score_is_asked_about_and_can_be_kept(league, form_for):
    asked = form_for("table_tennis").press("Save", grid((11, 10), (3, 2), (99, 0)))
    assert "Is that right? A game does not usually end 11–10 or 3–2 or 99–0." in asked.text
    assert "Is that right?" in asked.press("Save").text  # as a double tap would
    assert not league.matches.exists()
    asked.press("Yes, it is right")
    assert league.matches.get().sets == "11-10 3-2 99-0"


def test_a_yes_does_not_hold_for_another_score(league, form_for):
    asked = form_for("table_tennis").press("Save", grid((11, 10)))
    assert "end 11–88" in asked.press("Yes, it is right", {"set0_1": 88}).text
    assert not league.matches.exists()


@pytest.mark.parametrize(
    ("sport", "score", "is_asked"),
    [
        ("table_tennis", "11-9 14-16 11-0", False),
        ("table_tennis", "21-19 21-7", False),
        ("table_tennis", "11-9 21-7", True),
        ("table_tennis", "13-9", True),
        ("squash", "9-7 10-9 9-0", False),
        ("badminton", "30-29 21-4", False),
        ("badminton", "31-29", True),
        ("tennis", "7-6(5) 5-7 10-8", False),
        ("tennis", "6-5 6-1", True),
        ("tennis", "6-4 64-6 6-1", True),
        ("pickleball", "11-4 12-10", False),
    ],
)
def test_which_scores_are_unlikely(league, form_for, sport, score, is_asked):
    form = form_for(sport).press("Singles")
    page = form.press("Save", grid() | {"Or type the score": score})
    assert ("Is that right?" in page.text, league.matches.exists()) == (is_asked, not is_asked)


def test_a_race_ends_two_clear_or_at_its_cap():
    endings = {(a, b) for a in range(9) for b in range(a + 1) if Race(6, cap=7).can_end((a, b))}
    assert endings == {(6, 0), (6, 1), (6, 2), (6, 3), (6, 4), (7, 5), (7, 6)}


def test_level_scores_and_a_score_against_its_games_are_asked_about(form_for):
    level = form_for("squash").press("Save", grid() | {"score0": 2, "score1": 2})
    assert "Is that right? That is a draw, which is rare in squash." in level.text
    differing = form_for("squash").press(
        "Save", grid((11, 1), (11, 2)) | {"score0": 3, "score1": 0}
    )
    assert "The score is 3–0, but what is below it makes 2–0." in differing.text


def test_a_match_too_long_for_the_grid_is_corrected_as_typed(league, form_for, olga):
    score = "11-1 1-11 11-2 2-11 11-3 3-11 11-4"
    page = form_for("table_tennis").press("Save", grid() | {"sets": score}).follow("Correct")
    assert page.form("Preview the change").value("Or type the score") == score
    assert "After The same" in page.press("Preview the change").text


@pytest.mark.parametrize(
    ("label", "heading", "listed"),
    [
        ("1–0 White won", "Ana 1–0 Ben", "Ana +16.0 1 Ben −16.0 0"),
        ("½–½", "Ana ½–½ Ben", "Ana 0.0 ½ Ben 0.0 ½"),
        ("0–1 Black won", "Ana 0–1 Ben", "Ana −16.0 0 Ben +16.0 1"),
    ],
)
def test_chess_lists_white_first(form_for, label, heading, listed):
    page = form_for("chess")
    assert not re.search("Score|Set|Doubles|home|Side|alkover", page.text)
    assert not page.html.select("[name=score0]")
    saved = page.press("Save", {"White": "Ana", "Black": "Ben", label: True})
    assert saved.heading == heading
    assert saved.follow("Matches").texts(".matches a") == [listed]


def test_a_chess_rematch_changes_colours(form_for):
    saved = form_for("chess").press(
        "Save and add another", {"White": "Ana", "Black": "Ben", "winner": "0"}
    )
    assert saved.follow("Ana won").press("Save").heading == "Ben 0–1 Ana"


def test_a_member_with_a_rating_is_no_newcomer_under_fide(league, actor, olga):
    change_settings(league, actor, sport="chess", system="fide")
    olga.open(league.url("roster")).press("Add", {"Add players": "Eli, 1800\nFay, 1800"})
    play(league, "Eli", "Fay")
    assert ratings(league) == {"Eli": 1810, "Fay": 1790}  # K 20, where a newcomer has 40


def test_a_games_own_sport_redraws_the_form(league, actor, olga):
    save_game(league, actor, None, "Blitz", False, sport="chess")
    page = choose_game(olga.open(league.url("log")), {"game": "Blitz", "Player 1": "Ana"})
    saved = page.press("Save", {"Black": "Ben", "winner": "1"})
    assert saved.heading == "Ana 0–1 Ben"


def three_players(**fields):
    scores = {"score0": 40, "score1": 50, "score2": 30}
    return {"Player 1": "Ana", "Player 2": "Ben", "Player 3": "Cat"} | scores | fields


def test_the_winner_may_have_fewer_points_once_confirmed(league, form_for):
    asked = form_for("board_games").press("Save", three_players(place0=1, place1=2, place2=3))
    assert "The result does not follow the scores" in asked.text
    page = asked.press("Yes, it is right").follow("Saved.")
    assert ratings(league) == {"Ana": 1516, "Ben": 1500, "Cat": 1484}

    preview = page.follow("Correct").press("Preview the change", {"Note": "A secret goal"})
    preview.press("Save the correction")
    assert ratings(league) == {"Ana": 1516, "Ben": 1500, "Cat": 1484}


def test_other_sports_still_refuse_a_winner_with_fewer_points(form_for):
    refused = form_for("other").press("Save", entry(score0=1, score1=2))
    assert "The result contradicts the scores" in refused.text


def test_a_co_operative_game_is_recorded_and_not_rated(league, form_for):
    form = form_for("board_games").press("Co-op", {"Player 1": "Ana", "Player 3": "Cat"})
    assert "Say whether they all won or all lost" in form.press("Save").text
    page = form.press("Save", {"All lost": True})
    assert (page.heading, ratings(league)) == ("Ana & Cat lost (co-op)", {})

    preview = page.follow("Correct").press("Preview the change", {"All won": True, "score0": 42})
    page = preview.press("Save the correction")
    assert page.heading == "Ana & Cat won with 42 (co-op)"
    assert page.follow("Cat", within="main").texts(".matches a") == ["Ana & Cat 42 won co-op"]


def test_a_host_adds_a_game_on_the_way_to_logging_it(form_for):
    typed = three_players(new_game="Hearts", new_game_lowest_wins=True)
    page = form_for("board_games").press("Add", typed)
    listed = page.press("Save").follow("Matches").texts(".matches a")
    assert listed == ["1. Cat +16.0 30 2. Ana 0.0 40 3. Ben −16.0 50 Hearts"]
    assert "already a game called hearts" in page.press("Add", {"new_game": "hearts"}).text


@pytest.mark.parametrize("taps", [["Two players"], ["Co-op"], ["Two players", "Teams", "Co-op"]])
def test_rows_come_back_after_wrong_taps_on_other_shapes(form_for, taps):
    page = form_for("board_games").press("Free-for-all", three_players())
    for shape in [*taps, "Free-for-all"]:
        page = page.press(shape)
    assert page.press("Save").heading == "1. Ben, 2. Ana, 3. Cat"


def test_a_co_op_keeps_its_shape_for_a_new_game_and_takes_nobodys_own_score(form_for):
    page = form_for("board_games").press("Co-op", three_players())
    unadded = page.press("Save", {"new_game": "Flood", "All won": True})
    assert "Tap Add to add Flood as a game" in unadded.text
    assert unadded.press("Add").press("Save").heading == "Ana & Ben & Cat won (co-op)"


def choose_game(page, fields):
    form = page.form("Save").fill(fields)
    return form.send(form.element.select_one("[name=reshape][value=game]"))


def test_a_game_opens_in_the_shape_that_it_was_last_played_in(league, actor, form_for):
    games = [save_game(league, actor, None, name, False).pk for name in ("Azul", "Flood")]
    play(league, "Ana", "Ben", "Cat", game=games[0])
    play(league, "Ana+Ben", game=games[1], ending=Ending.ALL_WON)
    together = choose_game(form_for("board_games"), {"game": "Flood", "Player 1": "Dev"})
    assert together.texts("[aria-pressed=true]") == ["Co-op"]
    apart = choose_game(together, {"game": "Azul"})
    assert apart.texts("[aria-pressed=true]") == ["Free-for-all"]
    assert apart.form("Save").value("Player 1") == "Dev"


def test_a_player_is_in_their_own_list_however_low_they_came(league, viewer):
    play(league, *(f"P{number}" for number in range(9)), "Ana")
    [listed] = viewer.open(league.url("player", player(league, "Ana").pk)).texts(".matches a")
    assert listed.endswith("10. Ana −16.0 and 4 more")


def test_swapping_the_colours_keeps_the_winner(league, form_for):
    saved = form_for("chess").press("Save", {"White": "Ana", "Black": "Ben", "winner": "1"})
    preview = saved.follow("Correct").press("Swap the colours").press("Preview the change")
    assert preview.press("Save the correction").heading == "Ben 1–0 Ana"


@pytest.mark.parametrize(
    ("sport", "typed", "heading"),
    [
        ("squash", "3-1", "Ana beat Ben 3–1"),
        ("squash", "2-1 (11-7 9-11 11-5)", "Ana beat Ben 2–1 (11–7 9–11 11–5)"),
        ("squash", "11-7, 11-5 (2-0)", "Ana beat Ben 2–0 (11–7 11–5)"),
        ("squash", "11/7 11/9", "Ana beat Ben 11–7 11–9"),
        ("tennis", "6-4/6-1", "Ana beat Ben 6–4 6–1"),
        ("tennis", "2-0", "Ana beat Ben 2–0"),
    ],
)
def test_a_score_is_read_as_people_type_it(form_for, sport, typed, heading):
    assert form_for(sport).press("Save", grid() | {"sets": typed}).heading == heading


@pytest.mark.parametrize(("first", "second", "is_asked"), [(31, 0, True), (11, 7, False)])
def test_a_score_alone_counts_games_or_the_points_of_one(form_for, first, second, is_asked):
    page = form_for("squash").press("Save", grid() | {"score0": first, "score1": second})
    assert ("A score is usually the games won" in page.text) == is_asked


def test_many_player_games_show_places_and_scores(league, actor, viewer):
    change_settings(league, actor, sport="board_games")
    azul = save_game(league, actor, None, "Azul", False).pk
    play(league, "Ana", "Ben", "Cat", scores=[90, 60, 30], game=azul)
    play(league, "Cat", "Ben", "Ana", scores=[70, 50, 0], game=azul)
    play(league, "Ana", "Cat", "Ben")
    page = viewer.open(league.get_absolute_url())
    ben = next(row for row in page.rows("#table table") if row["Player"].startswith("Ben"))
    assert ben["Player"] == "Ben 2 2 3 avg 2.3 in 3"
    assert (ben["Played"], ben["Firsts"], ben["Avg"]) == ("3", "0", "2.3")
    assert not page.html.select(".form .loss")
    own_page = viewer.open(league.url("player", player(league, "Ben").pk))
    assert "Played 3 Average place 2.3 First places 0" in own_page.text
    scores = "Played 2 times. High score 90 by Ana Average 50.0 Average to win 80.0"
    assert scores in page.follow("High scores").text
    assert scores in page.follow("Azul").text


def test_a_sport_without_draws_has_no_column_for_them_until_there_is_one(league, actor, viewer):
    change_settings(league, actor, sport="pool")
    play(league, "Ana", "Ben")
    assert "D" not in viewer.open(league.get_absolute_url()).rows("#table table")[0]
    play(league, "Ana", "Ben", places=[1, 1])
    assert viewer.open(league.get_absolute_url()).rows("#table table")[0]["D"] == "1"


@pytest.mark.parametrize(
    ("sport", "words"),
    [("chess", "Board 1"), ("squash", "Court 1"), ("other", "Table 1"), ("football", "Pitch 1")],
)
def test_tonight_uses_the_sports_word_for_a_table(league, actor, viewer, sport, words):
    change_settings(league, actor, sport=sport)
    page = viewer.open(league.url("tonight")).press("Make the round", {"Ana": True, "Ben": True})
    assert words in page.text
    assert ("White" in page.text) == (sport == "chess")


def test_scores_with_no_game_are_asked_about_where_the_game_says_who_wins(league, actor, olga):
    change_settings(league, actor, sport="board_games")
    save_game(league, actor, None, "No Thanks!", lowest_wins=True)
    scores = {"p0_0": "Ana", "p1_0": "Ben", "score0": 20, "score1": 35}
    asked = olga.open(league.url("log")).press("Save", scores)
    assert "No game is chosen, so the highest score wins." in asked.text
    assert not league.matches.exists()
