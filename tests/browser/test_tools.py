from playwright.sync_api import expect

from tests.browser.conftest import check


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
