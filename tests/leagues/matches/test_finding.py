"""The match list, by player."""

from leagues.core.endings import Ending
from leagues.matches.services.corrections import set_void
from tests.browsing import words
from tests.helpers import play


def test_the_list_filters_by_player_on_every_page(league, viewer):
    for number in range(22):
        play(league, "Ana", "Ben", on=number)
        play(league, "Cat+Dev", "Ben", on=number)
    page = viewer.open(league.url("matches")).press("Go", {"Player": "dev"})
    assert page.heading == "Matches of Dev"
    listed = page.texts(".matches a") + page.follow("Older").texts(".matches a")
    assert len(listed) == 22
    assert all("Dev" in match for match in listed)
    assert "Ana" in page.follow("Show everyone’s").text


def test_a_name_that_fits_several_is_asked_about(league, viewer):
    play(league, "Sam Young", "Ana")
    play(league, "Sam Yates", "Ben")
    page = viewer.open(league.url("matches")).press("Go", {"Player": "sam"})
    assert (page.texts("#matches li"), page.texts(".matches")) == (["Sam Yates", "Sam Young"], [])
    assert page.follow("Sam Young").texts(".matches bdi") == ["Sam Young", "Ana"]
    assert "No player here has that name." in page.press("Go", {"Player": "Zed"}).text


def test_a_players_pages_have_their_void_and_unrated_matches_in_order(league, actor, viewer):
    kinds = ["void", "friendly", ""] * 9
    for number, kind in enumerate(kinds):
        ending = Ending.FRIENDLY if kind == "friendly" else Ending.PLAYED
        match = play(league, "Ana", "Ben", on=number, ending=ending)
        set_void(league, actor, [match.pk], kind == "void")
    page = viewer.open(league.url("matches")).press("Go", {"Player": "Ana"})
    listed = page.html.select(".matches a") + page.follow("Older").html.select(".matches a")
    assert ["".join(map(words, each.select(".tag"))).lower() for each in listed] == kinds[::-1]
