"""A row of the leaderboard leads to its player."""

import pytest
from playwright.sync_api import expect

from tests.helpers import play


@pytest.fixture
def leaderboard(live_server, league):
    """Cat is in the middle of three, so neither the first link nor the last will do."""
    play(league, "Ana", "Ben")
    play(league, "Cat", "Ben", places=[1, 1])
    return live_server.url + league.url("leaderboard")


def row_of(page, name):
    return page.locator(".standings tr", has_text=name)


def test_a_click_on_the_rating_opens_the_player(page, leaderboard):
    page.goto(leaderboard)
    row_of(page, "Cat").locator(".rating").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Cat")


def test_with_control_held_it_opens_a_new_tab(open_page, leaderboard):
    page = open_page("laptop")
    page.goto(leaderboard)
    with page.context.expect_page() as opened:
        row_of(page, "Cat").locator(".rating").click(modifiers=["ControlOrMeta"])
    expect(opened.value.get_by_role("heading", level=1)).to_have_text("Cat")
    assert page.url == leaderboard


def test_without_javascript_the_whole_cell_is_the_link(open_page, leaderboard):
    page = open_page("laptop", java_script_enabled=False)
    page.goto(leaderboard)
    cell = row_of(page, "Cat").get_by_role("rowheader").bounding_box()
    page.mouse.click(cell["x"] + cell["width"] - 3, cell["y"] + 3)
    expect(page.get_by_role("heading", level=1)).to_have_text("Cat")


def test_a_row_without_a_link_is_as_tall_as_the_others(open_page, leaderboard):
    page = open_page("laptop")
    page.goto(leaderboard)
    row_of(page, "Cat").get_by_role("link").evaluate("link => link.replaceWith(link.firstChild)")
    row_of(page, "Cat").click()
    heights = [row_of(page, name).bounding_box()["height"] for name in ("Ana", "Cat")]
    assert heights == [44, 44]
