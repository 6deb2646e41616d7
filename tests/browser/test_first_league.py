from playwright.sync_api import expect

from tests.browser.conftest import check, sign_in
from tests.elo_site.server import PASSWORD, Installation
from tests.helpers import DAY, ratings


def test_from_set_up_to_a_correction_on_the_admin_site(page, tmp_path):
    with Installation(tmp_path / "data") as site:
        page.goto(site.url + site.setup_path)
        check(page)
        page.get_by_label("Username").fill("olga")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password confirmation").fill(PASSWORD)
        page.get_by_role("button", name="Create the account").click()
        page.get_by_role("link", name="Create a league").click()
        expect(page.get_by_label("Time zone")).to_have_value("Europe/Lisbon")
        check(page)
        page.get_by_label("Name", exact=True).fill("Tuesday Club")
        page.get_by_role("button", name="Create the league").click()
        page.get_by_role("link", name="Add players").click()
        page.get_by_label("Add players").fill("Ana Silva\nBen Okoro, 1700")
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.get_by_text("Added 2 players")).to_be_visible()
        check(page)

        page.get_by_role("link", name="Log a match").click()
        page.get_by_label("Player 1").press_sequentially("sil")
        expect(page.get_by_role("option", name="Ben Okoro")).to_have_count(0)
        page.get_by_role("option", name="Ana Silva", exact=True).click()
        page.get_by_role("option", name="Ben Okoro").click()
        expect(page.locator("#stakes")).to_contain_text("24%+24.3")
        page.get_by_label("Ana Silva won").check()
        check(page)
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.get_by_text("1500.0 → 1524.3")).to_be_visible()
        check(page)
        match_page = page.url

        page.get_by_role("link", name="Admin site").click()
        check(page)
        page.get_by_role("link", name="Matches", exact=True).click()
        check(page)
        page.get_by_role("link", name="Ana Silva beat Ben Okoro").click()
        page.get_by_label("Draw").check()
        check(page)
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("ratings are up to date")).to_be_visible()
        page.goto(match_page)
        expect(page.get_by_text("1500.0 → 1508.3")).to_be_visible()


def test_a_paper_sheet_is_typed_in_by_keyboard_alone(open_page, live_server, league, signed_in):
    page = open_page("laptop")
    sign_in(page, live_server, signed_in)
    page.goto(f"{live_server.url}{league.url('log')}?date={DAY}")
    page.get_by_label("Player 1").focus()
    for keys, shown in ("an\t11\tbe\t7\n", "Ana 1516"), ("d\t3\tCat\n11\n", "Cat 1516"):
        for key in keys:
            page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))
        expect(page.get_by_role("status")).to_contain_text(shown)
        expect(page.get_by_label("Player 1")).to_be_focused()
    assert ratings(league) == {"Ana": 1516, "Cat": 1516, "Ben": 1484, "Dev": 1484}
    assert set(league.matches.values_list("date", flat=True)) == {DAY}


def test_doubles_are_logged_without_javascript(open_page, live_server, league, signed_in):
    page = open_page("phone", java_script_enabled=False)
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("log"))
    page.get_by_role("button", name="Doubles").click()
    page.get_by_label("Side 2, player 2").wait_for()
    for box, name in zip(page.locator(".seat").all(), ["Ana", "Ben", "Cat", "Dev"], strict=True):
        box.fill(name)
    page.get_by_label("Side 2 won").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Cat & Dev beat Ana & Ben")


def test_the_calculator_answers_as_you_type(page, live_server):
    page.goto(f"{live_server.url}/calculator/")
    page.get_by_label("Player A’s rating").fill("1700")
    expect(page.locator("#answer")).to_contain_text("1716.0")
    expect(page.locator("#working")).to_contain_text("1716.0")
    assert "a=1700&b=1700&k=32" in page.url
    check(page)
    page.get_by_label("Player B’s rating").fill("lots")
    expect(page.locator("#answer")).to_contain_text("Enter a number")
    check(page)
