"""Retirements, walkovers, matches with no result and friendlies."""

from itertools import permutations

import pytest

from leagues.core.endings import Ending, split_ending
from leagues.settings.services.leagues import change_settings
from tests.helpers import entry, play, player, ratings

ANA_WON = {"Ana": 1516, "Ben": 1484}
SHOWN = {
    "played": ("Ana beat Ben", "Ana +16.0 won Ben −16.0", ANA_WON),
    "retired": ("Ana beat Ben (Ben retired)", "Ana +16.0 won Ben −16.0 ret. retired", ANA_WON),
    "walkover": ("Ana beat Ben (walkover)", "Ana won Ben walkover", {}),
    "no_result": ("Ana v Ben (no result)", "Ana Ben no result", {}),
    "friendly": ("Ana beat Ben (friendly)", "Ana won Ben friendly", {}),
}


@pytest.mark.parametrize("ending", SHOWN)
def test_an_ending_shows_as_what_it_is_everywhere(league, olga, owner, ending):
    sentence, listed, rated = SHOWN[ending]
    saved = olga.open(league.url("log")).press("Save", entry(ending=ending))
    assert (saved.heading, ratings(league)) == (sentence, rated)
    ana, ben = player(league, "Ana").pk, player(league, "Ben").pk
    for page in (
        saved.follow("Matches"),
        saved.follow("Leaderboard"),
        olga.open(league.url("player", ben)),
        olga.open(league.url("versus"), a=ana, b=ben),
    ):
        assert page.texts(".matches a") == [listed]
    assert sentence in saved.follow("History").text
    assert sentence in owner.open("/admin/leagues/match/").text


@pytest.mark.parametrize(("first", "second"), list(permutations(SHOWN, 2)))
def test_any_ending_can_be_corrected_to_any_other_and_back(league, olga, first, second):
    saved = olga.open(league.url("log")).press("Save", entry(ending=first))
    preview = saved.follow("Correct").press("Preview the change", {"ending": second, "winner": "0"})
    corrected = preview.press("Save the correction")
    assert (corrected.heading, ratings(league)) == (SHOWN[second][0], SHOWN[second][2])
    corrected.follow("History").follow("Undo", within="li:first-child").press("Undo it")
    assert (corrected.reload().heading, ratings(league)) == (SHOWN[first][0], SHOWN[first][2])


def test_no_result_does_not_become_a_draw_unasked(league, olga):
    match = play(league, "Ana", "Ben", places=[1, 1], ending=Ending.NO_RESULT)
    form = olga.open(league.url("correct", match.pk))
    assert "Say who won" in form.press("Preview the change", {"ending": "played"}).text


@pytest.mark.parametrize("sport", ["other", "tennis"])
def test_a_retirement_can_be_typed_and_whoever_was_ahead_can_lose(league, actor, olga, sport):
    change_settings(league, actor, sport=sport, parameters={"elo": {"margin": 1}})
    typed = {"Player 1": "Ana", "Player 2": "Ben", "sets": "6-4 2-1 ret."}
    asked = olga.open(league.url("log")).press("Save", typed)
    assert "Say who won. The score cannot tell" in asked.text
    saved = asked.press("Save", {"winner": "1"})
    assert saved.heading == "Ben beat Ana 4–6 1–2 (Ana retired)"
    assert ratings(league) == {"Ben": 1516, "Ana": 1484}

    correction = saved.follow("Correct")
    assert "After The same" in correction.press("Preview the change").text
    played_out = correction.press("Preview the change", {"ending": "played"})
    assert "The result contradicts the" in played_out.text


@pytest.fixture
def retired_while_ahead(league, actor, olga):
    change_settings(league, actor, sport="squash")
    sets = ((11, 5), (11, 6), (3, 2))
    match = play(league, "Ana", "Ben", places=[2, 1], sets=sets, ending=Ending.RETIRED)
    return olga.open(league.url("correct", match.pk))


def test_a_walkover_drops_a_score_after_asking(retired_while_ahead):
    asked = retired_while_ahead.press("Preview the change", {"ending": "walkover"})
    assert "A walkover was not played, so its score will be dropped." in asked.text
    saved = asked.press("Yes, it is right").press("Save the correction")
    assert saved.heading == "Ben beat Ana (walkover)"
    scored = saved.follow("Correct").press("Preview the change", {"score0": 0, "score1": 3})
    assert "its score will be dropped" in scored.text


def test_the_winner_follows_the_score_of_a_match_that_was_finished_after_all(retired_while_ahead):
    preview = retired_while_ahead.press("Preview the change", {"ending": "played", "set2_0": 11})
    assert preview.press("Save the correction").heading == "Ana beat Ben 11–5 11–6 11–2"


def test_the_rematch_of_a_friendly_is_a_friendly(league, scan_poster):
    scan_poster().press("Save", entry(ending="friendly")).follow("Ben won").press("Save")
    assert (league.matches.count(), ratings(league)) == (2, {})


def test_a_walkover_can_be_typed_and_says_that_nothing_moved(league, scan_poster):
    saved = scan_poster().press("Save", entry(sets="W/O"))
    assert "Saved. Ana beat Ben (walkover). No rating moves." in saved.text
    saved.press("Undo")
    assert not league.matches.counting().exists()


def test_two_endings_at_once_are_refused(league, olga):
    refused = olga.open(league.url("log")).press("Save", entry(sets="w/o", ending="friendly"))
    assert "ends in another way" in refused.text


def test_unrated_matches_are_in_nobodys_record(league, viewer):
    play(league, "Ana", "Ben")
    for ending in (Ending.WALKOVER, Ending.FRIENDLY):
        play(league, "Ben", "Ana", ending=ending, on=400)
    ana = viewer.open(league.get_absolute_url()).rows("#table table")[0]
    assert (ana["Player"], ana["Rating"]) == ("Ana W 1W 0D 0L", "1516 ?")


def test_a_players_rated_and_unrated_matches_are_paged_together(league, viewer):
    for number in range(23):
        ending = Ending.FRIENDLY if number % 3 else Ending.PLAYED
        play(league, "Ana", "Ben", scores=[100 + number, 0], ending=ending)
    page = viewer.open(league.url("player", player(league, "Ana").pk))
    pages = [page, page.follow("Older"), page.follow("Older").follow("Older")]
    scores = [score for each in pages for score in each.texts(".won .score")]
    assert scores == [str(score) for score in range(122, 99, -1)]


@pytest.mark.parametrize(
    ("typed", "score", "ending"),
    [
        ("6-4 2-1 ret.", "6-4 2-1", Ending.RETIRED),
        ("6-4, 2-1 (RET)", "6-4, 2-1", Ending.RETIRED),
        ("6-4 2-1ret", "6-4 2-1", Ending.RETIRED),
        ("w/o", "", Ending.WALKOVER),
        ("W.O.", "", Ending.WALKOVER),
        ("3-3 abandoned", "3-3", Ending.NO_RESULT),
        ("6-4 6-1", "6-4 6-1", None),
        ("two", "two", None),
    ],
)
def test_an_ending_is_read_from_the_end_of_a_score(typed, score, ending):
    assert split_ending(typed) == (score, ending)
