import pytest
from playwright.sync_api import expect

from leagues.queries import log
from tests.browser.conftest import check, sign_in
from tests.helpers import play, ratings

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
    expect(page.get_by_label("Regular 5 won")).to_be_checked()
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
