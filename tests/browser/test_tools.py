import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAYOUT_FAULTS, check


def test_the_converter_follows_whichever_box_is_typed_in(page, live_server):
    page.goto(f"{live_server.url}/converter/")
    page.get_by_label("Odds to 1").fill("10")
    expect(page.get_by_label("Rating lead")).to_have_value("400")
    page.get_by_label("Rating lead").fill("0")
    expect(page.get_by_label("Odds to 1")).to_have_value("1")
    page.get_by_label("US Chess").fill("2570")
    expect(page.get_by_label("FIDE")).to_have_value("2500")
    assert page.url.endswith("?gap=0&uscf=2570")
    check(page)


def test_a_log_is_rated_from_the_docs_page_which_loads_nothing_from_outside(open_page, live_server):
    page, fetched = open_page("laptop"), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{live_server.url}/api/public/v1/docs")
    page.get_by_role("button", name="Execute").first.click()
    expect(page.locator(".live-responses-table")).to_contain_text("1499.2636")
    assert all(url.startswith((live_server.url, "data:", "blob:")) for url in fetched)


def test_ticking_fide_rewords_the_whole_calculator(page, live_server):
    page.goto(f"{live_server.url}/calculator/?a=2700&b=2100")
    expect(page.locator("main")).to_contain_text("Chance by rating gap")
    page.get_by_label("Use FIDE’s table").check()
    expect(page.locator("#answer")).to_contain_text("0.98 A’s expected score")
    expect(page.locator("main")).not_to_contain_text("chance", ignore_case=True)
    check(page)


@pytest.mark.parametrize("query", ["a=2700&b=2100&fide=on", "a=-20000&b=20000&k=10000"])
def test_the_calculator_fits_the_smallest_phone(open_page, live_server, query):
    page = open_page("phone")
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(f"{live_server.url}/calculator/?{query}")
    expect(page.locator("#answer")).to_contain_text("A wins")
    assert page.evaluate(LAYOUT_FAULTS) == []
