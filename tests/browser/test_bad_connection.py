"""A result is stored once, and the phone knows it, whatever the network does."""

import datetime as dt

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.browser.thumb import Thumb, choose
from tests.helpers import day, play, ratings


def test_a_reply_lost_on_the_way_back_is_said_and_saved_once(at_the_table, league):
    page, thumb = at_the_table, Thumb(at_the_table)
    choose(thumb, "Regular 0", "Regular 5")
    page.route("**/log/", lambda route: (route.fetch(), route.abort()), times=1)
    thumb.tap("button", "Save")
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    expect(page.get_by_label("Regular 0 won")).to_be_checked()
    page.errors.clear()  # the browser reports the dropped request
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert league.matches.count() == 7


def drop_the_request(page):
    page.route("**/log/", lambda route: route.abort(), times=1)


def drop_the_reply(page):
    page.route("**/log/", lambda route: (route.fetch(), route.abort()), times=1)


def save_without_a_reply(page, drop):
    thumb = Thumb(page)
    choose(thumb, "Regular 0", "Regular 5")
    drop(page)
    thumb.tap("button", "Save")
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    expect(page.get_by_label("Your last entry")).to_contain_text("may not be saved yet")
    page.errors.clear()  # the browser reports the dropped request


def test_a_result_that_never_arrived_is_back_after_a_reload(at_the_table, league):
    page = at_the_table
    save_without_a_reply(page, drop_the_request)
    for _ in range(2):
        page.reload()
        expect(page.get_by_text("This result has not been saved yet")).to_be_visible()
    expect(page.get_by_label("Regular 0 won")).to_be_checked()
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_role("status")).to_contain_text("Regular 0 1532")
    page.reload(wait_until="networkidle")
    expect(page.get_by_label("Player 1")).to_have_value("")
    assert league.matches.count() == 7


def test_a_result_that_never_arrived_can_be_discarded(at_the_table, league):
    page = at_the_table
    save_without_a_reply(page, drop_the_request)
    page.reload()
    page.get_by_role("link", name="Discard it").tap()
    expect(page.get_by_label("Player 1")).to_have_value("")
    page.reload(wait_until="networkidle")
    expect(page.get_by_label("Player 1")).to_have_value("")
    assert league.matches.count() == 6


def test_a_result_sent_days_late_keeps_its_day_and_the_next_is_for_today(
    clock, open_page, live_server, league, phone
):
    play(league, "Regular 0", "Regular 5")
    page = open_page("phone")
    page.clock.set_system_time(dt.datetime.now(dt.UTC))
    page.goto(live_server.url + league.url("scorekeeper", league.scorekeeper_token))
    save_without_a_reply(page, drop_the_request)
    clock.shift(dt.timedelta(days=3))
    page.clock.set_system_time(dt.datetime.now(dt.UTC))
    page.reload()
    expect(page.get_by_label("Date", exact=True)).to_have_value(str(day(0)))
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    expect(page.get_by_label("Date", exact=True)).to_have_value(str(day(3)))
    assert league.matches.latest("id").date == day(0)


def test_a_result_whose_reply_was_lost_shows_as_saved_after_a_reload(at_the_table, league):
    page = at_the_table
    save_without_a_reply(page, drop_the_reply)
    page.reload(wait_until="networkidle")
    expect(page.get_by_role("status")).to_contain_text("Saved. Regular 0 1532")
    expect(page.get_by_label("Player 1")).to_have_value("")
    assert league.matches.count() == 7


def test_an_edit_after_a_lost_reply_replaces_what_was_saved(at_the_table, league):
    page = at_the_table
    save_without_a_reply(page, drop_the_reply)
    page.get_by_label("Regular 5 won").tap()
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_text("already saved Regular 0 beat Regular 5")).to_be_in_viewport()
    page.get_by_role("button", name="Replace it with this").tap()
    expect(page.get_by_role("status")).to_contain_text("Regular 5 1532")
    assert league.matches.count() == 7


def test_a_double_tap_and_a_reload_after_a_rematch_store_nothing_twice(at_the_table, league):
    page, thumb = at_the_table, Thumb(at_the_table)
    choose(thumb, "Regular 0", "Regular 5")
    thumb.tap("button", "Save")
    thumb.tap("link", "Rematch: Regular 5 won")
    expect(page.get_by_role("radio", name="Regular 5 won")).to_be_checked()
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Regular 5 1517")
    with page.expect_response("**/log/"):
        thumb.tap("button", "Save")
    page.reload(wait_until="networkidle")
    expect(page.get_by_role("status")).to_contain_text("Regular 5 1517")
    expect(page.get_by_label("Player 1")).to_have_value("")
    assert league.matches.count() == 8


@pytest.mark.parametrize(("role", "name"), [("link", "Rematch: Regular 5 won"), ("button", "Undo")])
def test_with_no_network_the_page_stays_and_says_so(at_the_table, role, name):
    page, thumb = at_the_table, Thumb(at_the_table)
    choose(thumb, "Regular 0", "Regular 5")
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    page.context.set_offline(True)
    thumb.tap(role, name)
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    page.errors.clear()  # the browser reports the dropped request


def type_over_with(page, winner, loser):
    page.get_by_label("Player 1").fill(winner)
    page.get_by_label("Player 2").fill(loser)
    page.get_by_role("button", name="Save", exact=True).tap()


def test_a_result_that_is_typed_over_before_it_arrives_is_asked_about(at_the_table, league):
    page = at_the_table
    save_without_a_reply(page, drop_the_request)
    type_over_with(page, "Regular 0", "Rival 1")
    expect(page.get_by_role("status")).to_contain_text("Saved.")
    page.get_by_role("link", name="An earlier result").tap()
    expect(page.get_by_text("It was typed over")).to_be_visible()
    expect(page.get_by_label("Player 2")).to_have_value("Regular 5")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    assert league.matches.count() == 7
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_role("status")).to_contain_text("Regular 5")
    page.reload(wait_until="networkidle")
    expect(page.get_by_label("Player 1")).to_have_value("")
    assert league.matches.count() == 8


def test_a_result_that_was_replaced_is_not_offered_again(at_the_table, league):
    page = at_the_table
    save_without_a_reply(page, drop_the_reply)
    type_over_with(page, "Regular 0", "Rival 1")
    page.get_by_role("button", name="Replace it with this").tap()
    expect(page.get_by_role("status")).to_contain_text("Rival 1")
    page.reload(wait_until="networkidle")
    expect(page.get_by_label("Player 1")).to_have_value("")
    assert league.matches.count() == 7


def test_nothing_can_be_typed_into_a_form_that_is_being_saved(at_the_table):
    page, thumb, held = at_the_table, Thumb(at_the_table), []
    choose(thumb, "Regular 0", "Regular 5")
    box = page.get_by_label("Player 1").bounding_box()
    page.route("**/log/", lambda route: held.append(route), times=1)
    with page.expect_request("**/log/"):
        thumb.tap("button", "Save")
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    page.keyboard.type("Cat")
    expect(page.locator("[name=p0_0]")).to_have_value("Regular 0")
    held[0].continue_()
    expect(page.get_by_role("status")).to_contain_text("Saved")


def test_a_result_that_is_being_asked_about_outlasts_a_reload(at_the_table, league):
    page = at_the_table
    save_without_a_reply(page, drop_the_reply)
    type_over_with(page, "Rival 0", "Rival 1")
    expect(page.get_by_text("This form has already saved")).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    page.reload()
    expect(page.get_by_label("Player 1")).to_have_value("Rival 0")
    page.get_by_label("Player 1").fill("Rival 2")
    page.get_by_role("button", name="Save this as another match").tap()
    page.get_by_role("link", name="An earlier result").click()
    expect(page.get_by_text("It was typed over")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_role("status")).to_contain_text("Saved. Rival 0")
    page.reload(wait_until="networkidle")
    expect(page.get_by_label("Player 1")).to_have_value("")
    assert league.matches.count() == 9


def test_an_unsent_result_never_stands_under_the_last_ones_saved(at_the_table):
    page, thumb = at_the_table, Thumb(at_the_table)
    choose(thumb, "Rival 0", "Rival 1")
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Saved.")
    save_without_a_reply(page, drop_the_request)
    page.reload()
    expect(page.get_by_text("This result has not been saved yet")).to_be_in_viewport()
    expect(page.get_by_role("status")).to_contain_text("Last entry: Rival 0")


def test_a_sheet_typed_in_with_no_network_loses_no_line(open_page, live_server, league, signed_in):
    page = open_page("laptop")
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("log"), wait_until="networkidle")
    page.get_by_label("Player 1").focus()
    page.context.set_offline(True)
    for line in "Ana\t11\tBen\t7\n", "Cat\t11\tDev\t3\n":
        for key in line:
            page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))
        expect(page.get_by_label("Player 1")).to_be_focused()
    expect(page.get_by_label("Your last entry")).to_contain_text("waiting on this device: 1")
    page.context.set_offline(False)
    page.get_by_role("button", name="Save and add another").click()
    page.get_by_role("link", name="An earlier result").click()
    expect(page.get_by_text("It was typed over")).to_be_visible()
    page.get_by_role("button", name="Save and add another").click()
    expect(page.get_by_role("status")).to_contain_text("Saved. Ana")
    assert ratings(league) == {"Ana": 1516, "Cat": 1516, "Ben": 1484, "Dev": 1484}
    page.errors.clear()  # the browser reports the dropped requests


def test_back_from_the_form_shows_the_result_that_was_saved(at_the_table, league):
    page, thumb = at_the_table, Thumb(at_the_table)
    page.get_by_role("link", name="Leaderboard").tap()
    expect(page.get_by_role("main")).to_contain_text("6 matches")
    page.get_by_role("link", name="Log a match").tap()
    choose(thumb, "Regular 0", "Regular 5")
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    page.go_back(wait_until="commit")
    expect(page.get_by_role("main")).to_contain_text("7 matches")


def test_back_to_a_saved_form_shows_an_empty_one(open_page, live_server, league, signed_in):
    play(league, "Ana", "Ben")
    page = open_page("phone")
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("log"), wait_until="networkidle")
    choose(Thumb(page), "Ana", "Ben")
    # An empty reply leaves the page as the browser would keep it for Back.
    page.route(lambda url: "/log/" not in url, lambda route: route.fulfill(status=204), times=1)
    with page.expect_response(lambda response: response.status == 204):
        page.get_by_role("button", name="Save", exact=True).tap()
    assert "not be saved" not in page.get_by_role("main").inner_text()
    # Afterwards, or the reload could cut off the script's own answer.
    shown_again = "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"
    page.evaluate(f"setTimeout(() => {shown_again}, 100)")
    expect(page.get_by_label("Player 1")).to_have_value("")
    assert league.matches.count() == 2


def test_the_form_leads_to_what_is_on_in_one_tap(at_the_table):
    at_the_table.get_by_role("link", name="On now").tap()
    expect(at_the_table.get_by_role("main")).to_contain_text("No club night or competition")
