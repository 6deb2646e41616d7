"""`make screenshots`: the docs' pictures, taken of the demo league in Chromium."""

import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tests.elo_site.server import Installation

FOLDER = Path(__file__).parent / "images"


def open_page(browser: Browser, url: str, width: int, height: int, scheme: str = "light") -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
    page.goto(url)
    return page


def leaderboard_and_tv(browser: Browser, home: str) -> None:
    open_page(browser, home, 1000, 664).screenshot(path=FOLDER / "leaderboard.png")
    open_page(browser, f"{home}wall/", 1280, 720).screenshot(path=FOLDER / "tv.png")


def bracket(browser: Browser, home: str) -> None:
    page = open_page(browser, f"{home}competitions/", 760, 664)
    page.get_by_role("link", name="Riverside Cup").click()
    page.locator(".bracket").evaluate("bracket => bracket.scrollIntoView({block: 'end'})")
    page.screenshot(path=FOLDER / "bracket.png")


def phone(browser: Browser, scorekeeper_link: str) -> None:
    page = open_page(browser, scorekeeper_link, 390, 664, "dark")
    for name in "Priya Nair", "Mei Tanaka":
        page.locator(".seat.next").fill(name)
        page.get_by_role("option", name=name, exact=True).click()
    page.get_by_label("Priya Nair won").check()
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Saved.").wait_for()
    page.screenshot(path=FOLDER / "phone.png")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder, "data")) as site,
        sync_playwright() as playwright,
    ):
        owner = site.owner()
        home = owner.post("/new/demo/").url
        sharing = owner.post(f"{home.removeprefix(site.url)}sharing/new-link/")
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        leaderboard_and_tv(browser, home)
        bracket(browser, home)
        phone(browser, re.findall(r"http://\S+/score/\w+/", sharing.text)[0])


if __name__ == "__main__":
    main()
