from playwright.sync_api import expect

from tests.browser.conftest import check, sign_in
from tests.helpers import ratings, run
from tests.leagues.transfer.test_importing_again import SHEET, edited, text_of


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


def test_a_sheet_is_imported_again(page, live_server, league, signed_in, tmp_path):
    sheet = tmp_path / "sheet.csv"
    rows = [*SHEET, "2025-03-12,Ana,Dev,11,1", "2025-03-13,Cat,Eli,11,2"]
    for version, options in (rows, []), (edited(rows, r7="2025-03-14,Cat,Eli,11,2"), ["keep"]):
        sheet.write_text(text_of(version))
        run("import_matches", league.name, sheet, *(f"--changed={each}" for each in options))
    changed = edited(version, r1=None, r3="2025-03-11,Eli,Anna,11,3", r4=rows[5], r5=rows[4])
    sheet.write_text(text_of(changed))
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("import"))
    page.get_by_label("Choose a file").set_input_files(sheet)
    page.get_by_role("button", name="Preview").click()
    check(page)
    for label in (
        "Anna is the same person as Ana",
        "Void Cat beat Dev",
        "Follow row 8",
        "file’s order",
    ):
        with page.expect_navigation():
            page.get_by_label(label).click()
    page.get_by_role("button", name="Import the changes").click()
    done = "Corrected 1 match. Put 1 match in the file’s order. Voided 1 match."
    expect(page.get_by_text(done)).to_be_visible()
