"""`make screenshots`: the README's pictures, taken of the demo league in Chromium."""

import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.elo_site.server import Installation

FOLDER = Path(__file__).parent / "images"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder, "data")) as site,
        sync_playwright() as playwright,
    ):
        owner = site.owner()
        home = owner.post("/new/demo/").url
        sharing = owner.post(f"{home.removeprefix(site.url)}sharing/new-link/").url
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        laptop = browser.new_page(viewport={"width": 1080, "height": 664})
        laptop.goto(home)
        laptop.screenshot(path=FOLDER / "leaderboard.png")

        phone = browser.new_page(viewport={"width": 390, "height": 664}, color_scheme="dark")
        link = re.search(r"http://\S+/score/\w+/", owner.get(sharing.removeprefix(site.url)).text)
        phone.goto(link[0])
        for name in "Priya Nair", "Mei Tanaka":
            phone.locator(".seat.next").fill(name)
            phone.get_by_role("option", name=name, exact=True).click()
        phone.get_by_label("Priya Nair won").check()
        phone.get_by_role("button", name="Save").click()
        phone.get_by_text("Saved.").wait_for()
        phone.screenshot(path=FOLDER / "phone.png")


if __name__ == "__main__":
    main()
