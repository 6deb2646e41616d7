"""An Americano, through its pages."""

import pytest

from leagues.settings.services.leagues import change_settings
from tests.leagues.competitions.following import open_form, points, to_play


@pytest.fixture
def set_up(club, actor, olga):
    change_settings(club, actor, sport="padel")
    return olga.open(club.url("new_competition"))


@pytest.fixture
def page(set_up):
    fields = {"Name": "Friday", "format": "americano", "Courts": 1, "Points a match": 32}
    draft = set_up.press("See the draw", fields | dict.fromkeys(["Ana", "Ben", "Cat", "Dev"], True))
    assert "4 entrants: 3 rounds and 3 matches." in draft.text
    return draft.press("Start it and pair round 1")


def score(page, **fields):
    return open_form(page, to_play(page)[0]).press("Save", fields)


def test_one_score_gives_the_other_and_each_player_banks_their_sides(page):
    assert to_play(page) == ["Ben & Cat v Dev & Ana"]
    page = score(page, score1=12)
    assert points(page) == {"Ben": "20", "Cat": "20", "Ana": "12", "Dev": "12"}
    page = score(page.press("Pair round 2"), score0=16)
    page = score(page.press("Pair round 3"), score0=0)
    assert sorted(points(page).values()) == ["28", "36", "60", "68"]
    assert "champion" in page.text


def test_scores_that_miss_the_total_are_asked_about_and_none_is_refused(page):
    assert (
        "The scores come to 31, and this match is to 32." in score(page, score0=20, score1=11).text
    )
    assert "Type either side’s score, from 0 to 32." in score(page, score0=51).text


def test_a_correction_is_not_taken_for_a_score_in_sets(page):
    page = score(page, score0=20)
    form = page.browser.open(page.follow("Matches").html.select_one(".matches a")["href"])
    preview = form.follow("Correct").press("Preview the change", {"score0": 14, "score1": 18})
    preview.press("Save the correction")
    assert points(page.reload())["Ana"] == "18"


def test_people_come_and_go_between_rounds_and_the_table_goes_by_average(club, page):
    page = score(page, score0=20).follow("who has come or gone")
    page = page.press("Save", {"Eli": True, "Ben": False}).press("Pair round 2")
    [meeting] = to_play(page)
    assert ("Eli" in meeting, "Ben" in meeting) == (True, False)
    page = score(page, score0=16)
    assert points(page) == {"Ben": "20", "Cat": "18", "Eli": "16", "Ana": "14", "Dev": "14"}
    assert "Ben left" in page.text


def test_a_stand_in_from_outside_earns_nobody_points(club, page):
    page = score(page, score0=20, p0_0="Hal")
    assert points(page) == {"Cat": "20", "Ana": "12", "Dev": "12", "Ben": "0"}
    assert "Hal & Cat 20" in page.text


def test_pairs_cannot_enter(club, set_up):
    fields = {"Name": "Friday", "format": "mexicano", "teams": "Ana & Ben"}
    page = set_up.press("See the draw", fields | dict.fromkeys(["Cat", "Dev", "Eli"], True))
    assert "Partners change in this format" in page.text
