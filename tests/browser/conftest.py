import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.helpers import play

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True},
    "laptop": {"viewport": {"width": 1280, "height": 800}},
}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on PATH")
    return browser_type_launch_args | {"executable_path": chromium, "args": QUIET}


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest.fixture
def open_page(new_context):
    """Opens a browser of its own. Any error in its console fails the test."""
    pages = []

    def open_page(screen, **options):
        page = new_context(**SCREENS[screen], **options).new_page()
        page.set_default_timeout(15_000)
        page.errors = []
        page.on("console", lambda said: said.type == "error" and page.errors.append(said.text))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        pages.append(page)
        return page

    yield open_page
    assert [error for page in pages for error in page.errors] == []


@pytest.fixture
def page(open_page, screen):
    return open_page(screen, timezone_id="Europe/Lisbon")


def check(page):
    """The page is accessible, and does not scroll sideways."""
    page.wait_for_load_state()
    found = Axe().run(page)
    assert found.violations_count == 0, f"{page.url}\n{found.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], (
        page.url
    )


def sign_in(page, live_server, client):
    cookie = {
        "name": "sessionid",
        "value": client.cookies["sessionid"].value,
        "url": live_server.url,
    }
    page.context.add_cookies([cookie])


@pytest.fixture
def at_the_table(open_page, live_server, league, phone):
    for number in range(6):
        play(league, f"Regular {number}", f"Rival {number}", on=number)
    page = open_page("phone")
    page.goto(live_server.url + league.url("scorekeeper", league.scorekeeper_token))
    return page
