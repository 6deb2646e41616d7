"""What a player sees, and what they may log."""

import datetime as dt

import pytest

from leagues.competitions.services.entrants import NewEntrant
from leagues.competitions.services.setting_up import (
    create_competition,
    set_cut_short,
    start_competition,
)
from leagues.players.services.roster import add_players, edit_player
from leagues.settings.services.leagues import change_settings
from tests.helpers import day, entry, play, player, ratings
from tests.own_links import phone_of

CONTACT = "Your phone number or e-mail address"


def form_of(page):
    return page.follow("Log my match", "header")


def test_it_has_their_rating_and_rank(league, ana):
    assert ana.texts(".figures div") == ["Starts at 1500", "Rank –", "Played 0"]
    play(league, "Ben", "Ana")
    page = ana.reload()
    assert page.texts(".figures dd") == ["1484", "2 of 2", "1"]
    assert page.texts("#results li p")[0] == "Ben beat Ana −16.0"


def test_the_form_has_their_name_and_offers_their_own_opponents_first(league, ana):
    play(league, "Ana", "Dev")
    play(league, "Ben", "Cat")
    form = form_of(ana)
    assert form.form("Save").value("Player 1") == "Ana"
    assert form.texts("#picker bdi")[0] == "Dev"
    saved = form.press("Save", {"Player 2": "Dev", "winner": "1"})
    assert "Saved." in saved.text
    assert saved.form("Save").value("Player 1") == "Ana"
    assert not saved.press("Save").html.select(".errorlist")  # a second tap
    assert league.matches.count() == 3
    saved.press("Undo")
    assert ratings(league)["Ana"] == 1516


def test_a_regular_opponent_is_two_taps_but_not_in_chess(league, actor, ana):
    for opponent in "Cat", "Ben", "Ben", "Dev":
        play(league, "Ana", opponent)
    edit_player(league, actor, player(league, "Dev").pk, archived=True)
    page = ana.reload()
    assert page.texts("#regulars bdi") == ["Ben", "Cat"]
    page.follow("I lost", "#regulars li:first-child").press("Save")
    assert page.reload().texts("#results strong")[0] == "Ben beat Ana"

    change_settings(league, actor, sport="chess")
    assert not ana.reload().texts("#regulars")
    swapped = form_of(ana).press("Swap the colours").form("Save")
    assert (swapped.value("White"), swapped.value("Black")) == ("", "Ana")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        (entry("Ben", "Cat"), "only matches that you played"),
        (entry(Date=day(-15)), "from the last two weeks"),
        (entry("Ana", "Zed"), "Nobody here is called Zed"),
    ],
)
def test_what_a_player_may_not_log(league, ana, fields, said):
    page = form_of(ana).press("Save", fields)
    assert said in page.text
    assert "as a new player" not in page.text
    assert not league.matches.exists()


def test_a_match_of_two_weeks_ago_is_taken(league, ana):
    form_of(ana).press("Save", entry(Date=day(-14)))
    assert league.matches.get().date == day(-14)


def test_a_player_cannot_add_anyone_with_a_form_of_their_own_making(league, ana):
    form = form_of(ana).form("Save").fill(entry("Ana", "Zed"))
    reply = ana.browser.client.post(form.action, dict(form.data()) | {"new": "Zed"})
    assert b"Only an organiser or a scorekeeper adds players" in reply.content
    assert league.players.count() == 4


def test_only_organisers_set_weights(league, ana, scan_poster, olga):
    assert olga.open(league.url("log")).form("Save").field("Weight")
    for page in form_of(ana), scan_poster():
        form = page.form("Save").fill(entry())
        assert not form.field("Weight")
        reply = page.browser.client.post(form.action, dict(form.data()) | {"weight": 3})
        assert b"Only organisers set weights" in reply.content
    assert not league.matches.exists()


def test_each_player_has_an_allowance_of_their_own(league, ana, ben, clock):
    page = form_of(ana)
    for _ in range(21):
        page = page.press("Save", entry("Ana", "Cat"))
    assert "takes 20 entries a minute" in page.text
    assert "Saved." in form_of(ben).press("Save", entry("Ben", "Dev")).text
    clock.shift(dt.timedelta(seconds=61))
    page.press("Save")
    assert league.matches.count() == 22


def test_this_is_me_puts_a_scorekeeper_first_in_the_form(league, scan_poster):
    play(league, "Ana", "Ben")
    form = scan_poster()
    form.browser.open(league.url("player", player(league, "Dev").pk)).press("This is me")
    assert form.reload().texts("#picker bdi") == ["Dev", "Ana", "Ben", "Cat"]


@pytest.fixture
def boxes(league, actor):
    """Ana is in a box with Ben, Cat and Dev."""
    add_players(league, actor, [{"name": name} for name in ("Eli", "Fay", "Gus", "Hal")])
    entrants = [NewEntrant((each.pk,)) for each in league.players.order_by("name")]
    competition = create_competition(league, actor, "Boxes", "boxes", entrants, by_rating=False)
    start_competition(competition, actor)
    return competition


def test_a_contact_is_for_organisers_and_those_in_the_same_box(league, actor, boxes, viewer, olga):
    ana, ben, eli = (phone_of(league, name) for name in ("Ana", "Ben", "Eli"))
    assert "Give one phone number" in ana.press("Save", {CONTACT: "javascript:alert(1)"}).text
    ana.press("Save", {CONTACT: "+44 (0)7700 900123"})
    assert ben.reload().links("#contacts") == [("Ana +44 (0)7700 900123", "tel:+447700900123")]

    public = [boxes.get_absolute_url(), league.url("player", player(league, "Ana").pk), eli.url]
    for browser in eli.browser, viewer:
        assert not any(b"900123" in browser.open(url).body for url in public)
    assert b"900123" in olga.open(league.url("roster")).follow("Ana").body

    set_cut_short(boxes, actor, True)
    assert b"900123" not in ben.reload().body


def test_only_their_own_fixtures_are_offered(league, boxes, ana):
    page = ana.reload()
    assert len(page.html.select("#fixtures .button")) == 3
    grid = page.browser.open(boxes.get_absolute_url())
    offered = [link["aria-label"] for link in grid.html.select(".to-log")]
    assert len(offered) == 6
    assert all("Ana" in label for label in offered)
