"""Giving, using and ending a link of one's own."""

import pytest
from django.apps import apps

from leagues.audit.services import undo_audit_entry
from leagues.core.events import Event
from leagues.models import PlayerLink
from leagues.personal.views import links as links_views
from leagues.players.services.identity import anonymise_player, merge_players
from leagues.players.services.roster import add_players, edit_player
from leagues.settings.services.leagues import create_league
from leagues.sharing.services.sharing import replace_address, set_archived, set_visibility
from tests.browsing import Browser
from tests.helpers import player
from tests.own_links import new_code, open_link, phone_of

SIGNED_OUT = "Your own page"


def link_on(page):
    return page.html.select_one("[aria-label='Their link']")["value"]


def cards_on(page):
    return dict(zip(page.texts(".link-cards strong"), page.texts(".link-cards small"), strict=True))


def test_a_link_signs_any_number_of_phones_in_as_its_player(links):
    shown = links.press("Make a link for Ana")
    assert "no-store" in shown.response["Cache-Control"]
    assert "Ana Not opened yet" in links.reload().text
    assert [open_link(link_on(shown)).heading for _ in range(2)] == ["Ana", "Ana"]
    assert "Ana Opened 10 Mar 2025" in links.reload().text


def test_the_code_is_in_no_address_that_a_server_sees_and_in_no_table(links):
    link = link_on(links.press("Make a link for Ana"))
    address, code = link.split("#")
    assert address == "http://testserver/player/"
    assert "Tuesday" not in Browser().open(address).text  # all that a chat's preview gets
    page = open_link(link)
    assert code not in page.url
    for model in apps.get_models():
        assert code not in str(list(model._base_manager.values()))


@pytest.mark.parametrize("typed", [" {} ", "{}.", "Your link: http://club/player/#{})"])
def test_a_link_can_be_pasted_carelessly(league, typed):
    assert open_link(typed.format(new_code(league, "Ana").upper())).heading == "Ana"


def test_a_link_that_is_cut_short_says_so(league):
    page = open_link(new_code(league, "Ana")[:-1])
    assert "cut short, revoked or replaced" in page.form("Open my page").error("Your link")


def test_revoking_or_replacing_shuts_out_that_player_alone(links, ana, ben, cat):
    links.reload().press("Revoke the link of Ana")
    new_link = link_on(links.reload().press("Replace the link of Ben"))
    assert [page.reload().heading for page in (ana, ben, cat)] == [SIGNED_OUT, SIGNED_OUT, "Cat"]
    assert "Ana Revoked" in links.reload().text
    assert "Make cards for 1 player with no link" in links.reload().text  # Dev
    assert "no-store" in cat.response["Cache-Control"]
    assert open_link(new_link, ben.browser).heading == "Ben"


def test_a_reload_or_an_old_page_cannot_end_a_newer_link(links):
    link = link_on(links.press("Make a link for Ana"))
    assert "Nothing was changed" in links.press("Make a link for Ana").text
    assert "Nothing was changed" in links.press("Make cards for 4 players with no link").text
    before_replacing = links.reload()
    link = link_on(before_replacing.press("Replace the link of Ana"))
    assert "Nothing was changed" in before_replacing.press("Revoke the link of Ana").text
    assert open_link(link).heading == "Ana"


def test_cards_are_for_those_with_no_link_and_a_lost_sheet_can_be_made_again(links, ana):
    lost = cards_on(links.reload().press("Make cards for 3 players with no link"))
    assert list(lost) == ["Ben", "Cat", "Dev"]
    ben = open_link(lost["Ben"])
    again = cards_on(links.reload().press("Replace the 2 not yet opened"))
    assert [open_link(again[name]).heading for name in again] == ["Cat", "Dev"]
    assert open_link(lost["Cat"]).heading == SIGNED_OUT
    assert (ana.reload().heading, ben.reload().heading) == ("Ana", "Ben")


def test_cards_can_be_for_one_tag_and_come_in_batches(league, actor, links, monkeypatch):
    monkeypatch.setattr(links_views, "MOST_CARDS", 2)
    add_players(league, actor, [{"name": name, "tags": "Juniors"} for name in "XYZ"])
    juniors = links.browser.open(links.path, q="juniors")
    assert list(cards_on(juniors.press("Make cards for 2 players with no link"))) == ["X", "Y"]
    assert list(cards_on(juniors.reload().press("Make cards for 1 player with no link"))) == ["Z"]


def test_a_link_opens_a_closed_league_and_outlasts_its_address(league, actor, viewer):
    set_visibility(league, actor, "closed")
    page = phone_of(league, "Ana")
    assert page.follow("Leaderboard").heading == "No matches yet"
    assert viewer.open(league.get_absolute_url()).heading == "Sign in"
    replace_address(league, actor)
    assert page.browser.open("/").heading == "Ana"


def test_one_phone_keeps_a_player_for_each_league(league, actor, ana):
    other = create_league(actor, name="Other")
    add_players(other, actor, [{"name": "Zed"}])
    zed = open_link(new_code(other, "Zed"), ana.browser)
    assert zed.browser.open("/").texts(".tiles strong") == ["Other", "Tuesday Club"]
    assert "signed out" in zed.press("Not you? Sign this device out").text
    assert (ana.reload().heading, zed.reload().heading) == ("Ana", SIGNED_OUT)


def test_a_duplicates_link_is_the_kept_players_until_the_merge_is_undone(league, actor, ana, ben):
    edit_player(league, actor, player(league, "Ben").pk, contact="ben@example.org")
    merge_players(league, actor, player(league, "Ben").pk, player(league, "Ana").pk)
    assert (ana.reload().heading, ben.reload().heading) == ("Ana", "Ana")
    assert player(league, "Ana").contact == "ben@example.org"
    undo_audit_entry(league, actor, league.audit.get(event=Event.PLAYER_MERGED))
    assert (ana.reload().heading, ben.reload().heading) == ("Ana", "Ben")
    assert player(league, "Ana").contact == ""


@pytest.mark.parametrize("button", ["Revoke the link of Ana", "Replace the link of Ana"])
def test_ending_a_link_ends_a_merged_duplicates_too(league, actor, links, ben, button):
    merge_players(league, actor, player(league, "Ben").pk, player(league, "Ana").pk)
    links.reload().press(button)
    assert ben.reload().heading == SIGNED_OUT


def test_a_leavers_link_works_again_when_they_come_back(league, actor, links):
    code = new_code(league, "Ana")
    page = open_link(code)
    edit_player(league, actor, player(league, "Ana").pk, archived=True)
    assert page.reload().heading == SIGNED_OUT
    assert "has left the league" in open_link(code).text
    assert "has left" in links.press("Make a link for Ana").text
    edit_player(league, actor, player(league, "Ana").pk, archived=False)
    assert page.reload().heading == "Ana"


def test_anonymising_deletes_the_link_and_the_contact(league, actor, ana):
    ana.press("Save", {"Your phone number or e-mail address": "07700 900123"})
    assert "900123" not in str(list(league.audit.values()))
    anonymise_player(league, actor, player(league, "Ana").pk)
    assert ana.reload().heading == SIGNED_OUT
    assert not PlayerLink.objects.exists()
    assert not league.players.exclude(contact="").exists()


def test_in_an_archived_league_a_player_only_reads(league, actor, ana):
    ana.follow("Log my match", "header").press("Save", {"Player 2": "Ben", "winner": "0"})
    set_archived(league, actor, True)
    page = ana.reload()
    assert "Ana beat Ben" in page.text
    assert page.texts("main button, a.button") == ["Not you? Sign this device out"]
