import datetime as dt

import pytest
from playwright.sync_api import expect

from leagues.core import log
from tests.browser.conftest import check, sign_in
from tests.helpers import day, play, ratings

IS_ON_TOP = """(element, [x, y]) => {
    const hit = document.elementFromPoint(x, y);
    return element.contains(hit) || hit?.contains(element);
}"""


class Thumb:
    """Taps only what is on the screen without scrolling, and counts."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, role, name):
        target = self.page.get_by_role(role, name=name, exact=True)
        self.page.wait_for_load_state("networkidle")
        box = target.bounding_box()
        middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        assert self.page.evaluate("scrollY") == 0
        assert box["y"] + box["height"] <= self.page.viewport_size["height"]
        assert box["height"] >= 44
        assert target.evaluate(IS_ON_TOP, middle)
        self.page.touchscreen.tap(*middle)
        self.taps += 1


@pytest.fixture
def at_the_table(open_page, live_server, league, phone):
    for number in range(6):
        play(league, f"Regular {number}", f"Rival {number}", on=number)
    page = open_page("phone")
    page.goto(live_server.url + league.url("scorekeeper", league.scorekeeper_token))
    return page


def choose(thumb, winner, loser):
    thumb.tap("option", winner)
    thumb.tap("option", loser)
    thumb.tap("radio", f"{winner} won")


def test_a_result_takes_four_taps_a_rematch_two_and_the_next_result_four(at_the_table, league):
    page, thumb = at_the_table, Thumb(at_the_table)
    check(page)
    choose(thumb, "Regular 0", "Regular 5")
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Regular 0 1532 +16.0")
    assert thumb.taps == 4
    check(page)

    thumb.tap("link", "Rematch: Regular 5 won")
    expect(page.get_by_role("radio", name="Regular 5 won")).to_be_checked()
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Regular 5 1517 +17.5")
    assert thumb.taps == 6

    choose(thumb, "Rival 0", "Rival 1")
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Rival 0 1500 +16.0")
    assert thumb.taps == 10
    thumb.tap("button", "Undo")
    expect(page.get_by_text("That entry is undone")).to_be_visible()
    assert ratings(league)["Rival 0"] == 1484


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


def test_a_newcomer_is_added_in_the_form_after_a_warning(at_the_table, league):
    page = at_the_table
    page.get_by_label("Player 1").fill("Anna")
    expect(page.locator("#option-new")).to_contain_text("close to Ana")
    page.locator("#option-new").tap()
    page.get_by_role("option", name="Rival 5").tap()
    page.get_by_label("Sets").fill("11-7 9-11 11-5")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("status")).to_contain_text("Anna 1515")
    assert log.result_of(league.matches.latest("id")).sets == ((11, 7), (9, 11), (11, 5))


def test_an_old_match_is_corrected_after_a_preview(page, live_server, league, signed_in):
    old = play(league, "Ana", "Ben")
    play(league, "Ben", "Cat", on=300)
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("match", old.pk))
    page.get_by_role("link", name="Correct", exact=True).click()
    page.get_by_label("Ben won").check()
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_role("heading", name="This changes 3 players")).to_be_in_viewport()
    check(page)
    page.get_by_role("button", name="Save the correction").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ben beat Ana")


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


PLACES = """() => [...document.querySelectorAll(
    ".match-form :is(button:not([hidden]), input:not([type=hidden]), summary)"
)].filter((each) => each.checkVisibility())
  .map((each) => each.getBoundingClientRect())
  .map((box) => [box.x, box.y + scrollY])"""


def test_no_control_moves_while_a_result_is_entered(page, live_server, league, signed_in):
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("log"), wait_until="networkidle")
    at_first = page.evaluate(PLACES)
    page.get_by_label("Player 1").press_sequentially("An")
    expect(page.locator("#option-new")).to_be_visible()
    assert page.evaluate(PLACES) == at_first
    page.get_by_role("option", name="Ana", exact=True).click()
    page.get_by_role("option", name="Ben").click()
    expect(page.locator("#stakes")).to_contain_text("50%")
    assert page.evaluate(PLACES) == at_first
    page.get_by_label("Ana won").click()
    page.get_by_role("button", name="Save and add another").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert page.evaluate(PLACES) == at_first


def test_enter_does_not_turn_a_newcomer_into_someone_else(at_the_table, league):
    page = at_the_table
    play(league, "Samantha Jones", "Ana")
    page.get_by_label("Player 1").press_sequentially("Sam")
    expect(page.get_by_role("option", name="Samantha Jones", exact=True)).to_be_visible()
    expect(page.locator("#option-new")).to_contain_text("Add Sam as")
    page.keyboard.press("Enter")
    page.wait_for_load_state("networkidle")
    expect(page.get_by_label("Player 1")).to_have_value("Sam")
    page.locator("#option-new").tap()
    page.get_by_role("option", name="Rival 5").tap()
    page.get_by_label("Sam won").tap()
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("status")).to_contain_text("Sam 1515")


def test_a_preview_is_withdrawn_when_a_field_changes(page, live_server, league, signed_in):
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("correct", play(league, "Ana", "Ben").pk))
    page.get_by_label("Ben won").check()
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_role("button", name="Save the correction")).to_be_visible()
    page.get_by_label("Draw").check()
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_text("Ana drew with Ben")).to_be_in_viewport()
    assert ratings(league)["Ana"] == 1516


def test_a_half_typed_field_is_not_sent_as_empty(open_page, live_server, league, signed_in):
    match = play(league, "Ana", "Ben", time=dt.time(19, 30))
    page = open_page("laptop")
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("correct", match.pk))
    page.get_by_label("Time").press("Backspace")
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_label("Time")).to_be_focused()
    expect(page.get_by_role("button", name="Save the correction")).to_have_count(0)


def test_a_refused_form_shows_its_error_on_a_phone(open_page, live_server, league, signed_in):
    page = open_page("phone")
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("sharing"))
    page.get_by_label("Listed: everyone").check()
    page.get_by_label("The plain address").fill("not an address")
    page.get_by_role("button", name="Save").tap()
    expect(page.locator(".errorlist")).to_be_in_viewport(ratio=1)


def type_over_with(page, winner, loser):
    page.get_by_label("Player 1").fill(winner)
    page.get_by_label("Player 2").fill(loser)
    page.get_by_role("button", name="Save", exact=True).tap()


def test_a_result_that_is_typed_over_before_it_arrives_is_asked_about(at_the_table, league):
    page = at_the_table
    save_without_a_reply(page, drop_the_request)
    type_over_with(page, "Regular 0", "Rival 1")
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
    expect(page.get_by_text("It was typed over")).to_be_visible()
    page.get_by_role("button", name="Save and add another").click()
    expect(page.get_by_role("status")).to_contain_text("Saved. Ana")
    assert ratings(league) == {"Ana": 1516, "Cat": 1516, "Ben": 1484, "Dev": 1484}
    page.errors.clear()  # the browser reports the dropped requests


def test_stakes_never_stand_beside_other_players(at_the_table):
    page = at_the_table
    choose(Thumb(page), "Regular 5", "Rival 5")
    expect(page.locator("#stakes")).to_contain_text("Regular 5")
    seat = page.locator(".seat").first
    seat.fill("Regular 5x")
    expect(page.locator("#stakes")).to_be_hidden()
    seat.fill("Regular 5")
    seat.blur()
    page.get_by_role("heading", level=1).dispatch_event("click")
    expect(page.locator("#stakes table")).to_be_visible()

    page.context.set_offline(True)
    seat.fill("Regular 4")
    seat.blur()
    expect(page.locator("#stakes")).to_be_empty()
    page.context.set_offline(False)
    expect(page.locator("#stakes")).to_contain_text("Regular 4")
    page.errors.clear()  # the browser reports the dropped requests


def test_the_old_winner_stops_looking_chosen_when_the_scores_turn(
    page, live_server, league, signed_in
):
    match = play(league, "Ana", "Ben", scores=[11, 4])
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("correct", match.pk))
    ana, ben = (page.locator("label", has_text=f"{name} won") for name in ("Ana", "Ben"))
    unchosen = ben.evaluate("label => getComputedStyle(label).backgroundColor")
    page.locator("[name=score1]").fill("9")
    expect(ana).not_to_have_css("background-color", unchosen)
    page.locator("[name=score1]").fill("13")
    expect(ana).to_have_css("background-color", unchosen)
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_label("Ben won")).to_be_checked()


def test_a_winner_who_is_chosen_against_the_new_scores_is_refused(
    page, live_server, league, signed_in
):
    match = play(league, "Ana", "Ben", scores=[11, 4])
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("correct", match.pk))
    page.locator("[name=score1]").fill("13")
    page.get_by_label("Ana won").click()
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_text("The result contradicts the scores")).to_be_visible()
