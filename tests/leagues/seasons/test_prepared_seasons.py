"""A season that is prepared before it starts, a season's honours, and the play before the first."""

import datetime as dt

import pytest

from leagues.players.services.roster import edit_player
from leagues.seasons.services import save_season
from tests.helpers import DAY, day, entry, play, player, ratings, standings


@pytest.fixture
def prepared(clock, league, olga):
    play(league, "Ana", "Ben")
    typed = {"Name": "Summer", "First day": day(3), "ratings": "reset", "earlier": "Spring"}
    page = olga.open(league.url("manage_seasons")).press("Save the season", typed)
    assert "Summer is saved. It starts by itself on 13 March 2025." in page.text
    return league


def test_nothing_changes_until_its_first_day(prepared, olga, viewer, clock):
    ana, ben = player(prepared, "Ana").pk, player(prepared, "Ben").pk
    saved = olga.open(prepared.url("log")).press("Save", entry())
    assert ratings(prepared, digits=0) == {"Ana": 1531, "Ben": 1469}
    assert viewer.open(prepared.get_absolute_url()).heading == "Spring"
    assert "went from 1500 to 1531" in viewer.open(prepared.url("player", ana)).body.decode()
    assert "Ana 59%" in viewer.open(prepared.url("versus"), a=ana, b=ben).text
    preview = saved.follow("Void")
    assert "Ana 1531 → 1516" in preview.text
    seasons = viewer.open(prepared.url("seasons"))
    assert "Summer From 13 Mar 2025 It has not started. When it does, ratings are reset." in (
        seasons.text
    )
    assert "champion" not in seasons.text

    clock.shift(dt.timedelta(days=3))
    assert viewer.open(prepared.get_absolute_url()).heading == "Summer"
    assert ratings(prepared) == {"Ana": 1500, "Ben": 1500}
    assert "1 Ana champion 1531" in seasons.reload().text


def test_a_correction_changes_no_title_of_a_season_that_is_still_running(prepared, olga):
    form = olga.open(prepared.url("correct", prepared.matches.get().pk))
    assert "champion" not in form.press("Preview the change", {"winner": "1"}).text


def test_it_can_be_removed_before_it_starts(prepared, olga):
    page = olga.open(prepared.url("manage_seasons")).follow("Summer").follow("Remove it")
    assert "No rating or rank" in page.text
    page.press("Remove the season")
    assert ratings(prepared, on=day(9)) == {"Ana": 1516, "Ben": 1484}


def test_improvement_counts_from_the_seasons_start_or_the_players_own(league, actor, viewer):
    edit_player(league, actor, player(league, "Dev").pk, starting_rating=1100)
    for _ in range(5):
        play(league, "Ana", "Ben")
    save_season(league, actor, None, "Spring", day(5), 0)
    play(league, "Dev", "Cat", on=5)
    play(league, "Ana", "Cat", on=6)
    spring = viewer.open(league.url("seasons")).texts("main section")[0]
    assert "Most improved Dev +29.1 Most active Cat (2 matches)" in spring  # 32 × 10/11


def test_the_matches_before_the_first_season_have_a_table(league, actor, viewer):
    play(league, "Ana", "Ben")
    save_season(league, actor, None, "Spring", day(5), 100)
    page = viewer.open(league.get_absolute_url()).follow("Seasons")
    assert "Before the first season Up to 14 Mar 2025 1 Ana 1516" in page.text
    assert standings(page.follow("Final table")) == {"Ana": ("1", 1516), "Ben": ("2", 1484)}


def test_a_name_for_earlier_matches_is_refused_if_there_are_none(league, olga, clock):
    play(league, "Ana", "Ben", on=(league.today() - DAY).days)
    fields = {"Name": "Spring", "earlier": "Winter"}
    refused = olga.open(league.url("manage_seasons")).press("Save the season", fields)
    assert "start tomorrow" in refused.form("Save the season").error("earlier")
    assert not league.seasons.exists()
