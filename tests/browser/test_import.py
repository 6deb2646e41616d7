from playwright.sync_api import expect

from tests.browser.conftest import check, sign_in
from tests.helpers import ratings


def test_pasted_cells_are_previewed_remapped_and_imported(page, live_server, league, signed_in):
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("import"))
    page.get_by_label("Or paste").fill("Date\tA\tB\tScore\n03/04/2025\tAna\tBenn\t11-7")
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("4 March 2025").check()
    check(page)
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("Ana beat Benn 11–7")).to_be_visible()
    page.get_by_label("Who Benn means").fill("Ben")
    page.locator("[name=role]").nth(1).select_option("player2")
    page.locator("[name=role]").nth(2).select_option("player1")
    check(page)
    page.locator("#confirm").get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("Ben beat Ana 11–7")).to_be_visible()
    page.get_by_role("button", name="Import 1 match").click()
    expect(page.get_by_text("Imported 1 match")).to_be_visible()
    assert (ratings(league), league.matches.get().date.month) == ({"Ben": 1516, "Ana": 1484}, 3)
