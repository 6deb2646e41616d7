"""Tags, the top that viewers see, the matches that a rank needs, and players yet to play."""

import pytest

from leagues.seasons.services import save_season
from leagues.settings.services.leagues import change_settings
from tests.browsing import Browser
from tests.helpers import day, play, player, standings


@pytest.fixture
def played(league):
    """Ana, Cat, Dev and Ben, in that order."""
    play(league, "Ana", "Ben")
    play(league, "Cat", "Dev")
    play(league, "Ana", "Ben")
    return league


def names(page):
    return page.texts("table.standings bdi")


def test_a_tag_from_the_roster_form_filters_the_leaderboard_and_the_tv(played, olga, viewer):
    roster = olga.open(played.url("roster"))
    roster.press("Add", {"Add players": "Eli\nFay", "tags": "Juniors"})
    roster.follow("Ben").press("Save", {"Tags": "5B; juniors"})
    play(played, "Eli", "Dev")
    page = viewer.open(played.get_absolute_url())
    assert page.texts("[aria-label=Groups] a") == ["Everyone", "5B", "Juniors"]
    juniors = page.follow("Juniors")
    assert standings(juniors) == {"Eli": ("1", 1515), "Ben": ("2", 1469)}
    wall = juniors.follow("TV view")
    assert names(wall) == ["Eli", "Ben"]
    assert names(viewer.open(wall.html.select_one("[hx-get]")["hx-get"])) == ["Eli", "Ben"]
    assert "Tuesday Club (Juniors)" in juniors.follow("Print or copy").text
    assert len(names(juniors.follow("Everyone"))) == 5


def test_too_long_a_tag_is_refused_beside_its_field(league, olga):
    page = olga.open(league.url("roster")).press("Add", {"Add players": "Eli", "tags": "x" * 41})
    assert page.form("Add").error("tags") == "A tag has at most 40 characters."


def test_viewers_see_only_the_top(played, olga, viewer):
    olga.open(played.url("settings")).press("Save settings", {"Show viewers only the top": 2})
    page = viewer.open(played.get_absolute_url())
    assert names(page) == names(page.follow("TV view")) == ["Ana", "Cat"]
    assert "Ben" not in page.follow("Print or copy").text
    assert viewer.open(played.get_absolute_url(), q="Ben").texts("#table") == ["Ben"]
    ben = viewer.open(played.url("player", player(played, "Ben").pk))
    assert "Rank –" in ben.text
    assert standings(ben.press("This is me"))["Ben"] == ("–", 1469)
    assert names(olga.open(played.get_absolute_url())) == ["Ana", "Cat", "Dev", "Ben"]
    assert names(olga.open(played.url("wall"))) == ["Ana", "Cat"]


def test_a_rank_can_need_some_matches(played, olga, viewer):
    olga.open(played.url("settings")).press("Save settings", {"Matches needed to be ranked": 2})
    page = viewer.open(played.get_absolute_url())
    ranks = {name: rank for name, (rank, _) in standings(page).items()}
    assert ranks == {"Ana": "1", "Ben": "2", "Cat": "–", "Dev": "–"}
    assert "Cat needs 1 more match" in page.text


def test_needing_more_matches_takes_no_title_away(played, actor, viewer):
    save_season(played, actor, None, "Spring", day(5), 0, earlier="Winter")
    change_settings(played, actor, fewest_matches=10)
    assert "1 Ana champion" in viewer.open(played.url("seasons")).text


def test_a_league_with_no_matches_shows_its_roster(league, viewer):
    page = viewer.open(league.get_absolute_url())
    assert page.texts("#table li") == ["Ana", "Ben", "Cat", "Dev"]
    assert "starts from a rating of 1500" in page.follow("Cat").text


def test_search_finds_those_who_have_not_played(league, viewer):
    play(league, "Ana", "Ben")
    found = viewer.open(league.get_absolute_url(), q="a")
    assert (names(found), found.texts("#table li")) == (["Ana"], ["Cat no rated match yet"])


def test_tonights_tables_are_not_in_order_of_rank_when_ranks_are_hidden(league, actor):
    for winner, loser in ("Cat", "Ana"), ("Dev", "Ben"):
        play(league, winner, loser)
    everyone = dict.fromkeys(["Ana", "Ben", "Cat", "Dev"], True)

    def first_table():
        page = Browser().open(league.url("tonight")).press("Make the round", everyone)
        return set(page.texts("li:first-child .pairing bdi"))

    assert first_table() == {"Cat", "Dev"}
    change_settings(league, actor, top_shown=1)
    assert first_table() == {"Ana", "Ben"}
