"""A box match from two phones, with a dispute."""

import re

from playwright.sync_api import expect

from leagues.competitions.services.entrants import NewEntrant
from leagues.competitions.services.setting_up import create_competition, start_competition
from leagues.settings.services.leagues import change_settings
from tests.browser.conftest import check, sign_in
from tests.browser.test_every_page import LONG, layout_faults
from tests.browser.thumb import Thumb
from tests.helpers import play, player, ratings
from tests.own_links import add_results_in_review, new_code


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_box_match_from_two_phones_with_a_dispute(
    open_page, live_server, signed_in, league, actor
):
    change_settings(league, actor, sport="squash")
    entrants = [NewEntrant((each.pk,)) for each in league.players.order_by("name")]
    boxes = create_competition(league, actor, "Boxes", "boxes", entrants, by_rating=False)
    start_competition(boxes, actor)
    organiser = open_page("laptop")
    sign_in(organiser, live_server, signed_in)
    organiser.goto(live_server.url + league.url("player_links"))
    organiser.get_by_label("An opponent confirms").check()
    button(organiser, "Save").click()
    button(organiser, "Make cards for 4 players with no link").click()
    check(organiser)
    anas_link, bens_link, *_ = organiser.locator(".link-cards small").all_inner_texts()

    ana, ben = open_page("phone"), open_page("phone")
    seen_by_server = []
    ana.on("request", lambda sent: seen_by_server.append(f"{sent.url} {sent.headers}"))
    ana.goto(anas_link)
    expect(ana.get_by_role("heading", level=1)).to_have_text("Ana")
    assert not any(anas_link.split("#")[1] in each for each in seen_by_server)
    ana.get_by_label(re.compile("^Log (Ana v Ben|Ben v Ana)")).tap()
    anas_side = int(ana.locator("[name=p1_0]").input_value() == "Ana")
    ana.locator(f"[name=score{anas_side}]").fill("3")
    ana.locator(f"[name=score{1 - anas_side}]").fill("0")
    button(ana, "Save").tap()
    expect(ana.get_by_role("status")).to_contain_text("waits for an opponent")
    ana.get_by_role("link", name="Back to Boxes").tap()
    expect(ana.locator(".box-grid td strong")).to_have_text(["0"] * 4)

    ben.goto(bens_link)
    expect(ben.locator("#to-confirm")).to_contain_text("Ana beat Ben 3–0")
    ben.get_by_text("That is not right").tap()
    ben.get_by_label("What is wrong?").fill("It was 3–2")
    button(ben, "Dispute it").tap()
    expect(ben.locator("#results")).to_contain_text("waits until an organiser decides")

    organiser.goto(live_server.url + league.get_absolute_url())
    organiser.get_by_role("link", name="1 result needs your decision").click()
    expect(organiser.locator(".reviews")).to_contain_text("Disputed by Ben: It was 3–2")
    organiser.get_by_label("Ana beat Ben").check()
    button(organiser, "Correct").click()
    organiser.locator(f"[name=score{1 - anas_side}]").fill("2")
    button(organiser, "Preview the change").click()
    button(organiser, "Save the correction").click()
    expect(organiser.locator("main")).to_contain_text("Nothing needs you")

    ben.reload()
    expect(ben.locator("#results")).to_contain_text("Ana beat Ben 3–2")
    ana.reload()
    expect(ana.locator(".box-grid td strong")).to_have_text(["5", "3", "0", "0"])
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_a_match_against_a_regular_is_three_taps(open_page, live_server, league):
    play(league, "Ana", "Dev")
    page = open_page("phone")
    page.goto(f"{live_server.url}/player/#{new_code(league, 'Ana')}")
    page.get_by_role("link", name="Log my match").tap()
    thumb = Thumb(page)
    thumb.tap("option", "Dev")
    thumb.tap("radio", "Ana won")
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Saved.")
    assert (thumb.taps, league.matches.count()) == (3, 2)


def test_a_result_that_never_left_the_phone_is_offered_again(open_page, live_server, league):
    page = open_page("phone")
    page.goto(f"{live_server.url}/player/#{new_code(league, 'Ana')}")
    page.get_by_role("link", name="Log my match").tap()
    page.get_by_role("option", name="Ben").tap()
    page.get_by_role("radio", name="Ben won").tap()
    page.route("**/log/", lambda route: route.abort(), times=1)
    button(page, "Save").tap()
    expect(page.locator(".entry-status")).to_contain_text("may not be saved yet")
    page.errors.clear()
    page.reload()
    expect(page.locator("#entry")).to_contain_text("has not been saved yet")
    button(page, "Save").tap()
    expect(page.get_by_role("status")).to_contain_text("Saved.")
    assert ratings(league) == {"Ana": 1484, "Ben": 1516}


def test_a_players_pages_fit_and_are_accessible(open_page, live_server, league):
    play(league, "Ana", LONG)
    add_results_in_review(league, player(league, LONG).pk, player(league, "Ana").pk, LONG)
    page = open_page("phone", color_scheme="dark")
    page.goto(f"{live_server.url}/player/#{new_code(league, 'Ana')}")
    page.wait_for_url("**/me/")
    urls = [league.url("match", match.pk) for match in league.matches.all()]
    for url in [league.url("my_page"), league.url("log"), "/player/", *urls]:
        page.goto(live_server.url + url)
        check(page)
        assert layout_faults(page) == []
