"""A cup and a Swiss, from setting up to their champions."""

import re

import pytest
from playwright.sync_api import expect

from leagues.players.services.roster import add_players
from leagues.settings.services.leagues import change_settings
from tests.browser.conftest import check, sign_in
from tests.helpers import ratings


@pytest.fixture
def set_up(open_page, live_server, signed_in, league, actor):
    def set_up(format_name, count, size):
        add_players(league, actor, [{"name": f"Player {n:02}"} for n in range(5, count + 1)])
        page = open_page("phone")
        sign_in(page, live_server, signed_in)
        page.goto(live_server.url + league.url("roster"))
        page.get_by_role("link", name="On now").tap()
        page.get_by_role("link", name="Competitions").tap()
        page.get_by_role("link", name="New competition").tap()
        page.get_by_label("Name", exact=True).fill("Club title")
        page.get_by_role("button", name="Everyone").tap()
        page.get_by_role("radio", name=re.compile(f"^{format_name}")).tap()
        expect(page.locator("#summary")).to_have_text(size)
        page.get_by_role("button", name="See the draw").tap()
        page.get_by_role("button", name="Start it").tap()
        expect(page.get_by_text("It has started.")).to_be_visible()
        return page

    return set_up


def log_next(page):
    """Whoever comes first in the alphabet wins."""
    link = page.get_by_role("link", name=re.compile("^Log .* v ")).first
    names = link.get_attribute("aria-label").removeprefix("Log ").split(" v ")
    link.tap()
    page.get_by_role("radio", name=f"{min(names)} won").tap()
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_text("Saved:")).to_be_visible()


def test_a_cup_is_run_to_its_end_on_a_phone(set_up, league):
    page = set_up("Knockout", 11, "11 entrants: 4 rounds and 10 matches.")
    check(page)
    for _ in range(10):
        log_next(page)
    expect(page.get_by_label("Final places")).to_contain_text(re.compile(r"1\s+Ana\s+champion"))
    check(page)
    final = page.locator(".bracket-round:last-child .bracket-card")
    final.scroll_into_view_if_needed()
    expect(final).to_be_in_viewport(ratio=0.99)
    assert (league.matches.rated().count(), len(ratings(league))) == (10, 11)


def test_a_swiss_is_run_to_its_end_on_a_phone(set_up, league, actor):
    change_settings(league, actor, sport="chess")
    page = set_up("Swiss", 7, "7 entrants: 3 rounds and 9 matches.")
    for number in 1, 2, 3:
        if number > 1:
            page.get_by_role("button", name=f"Pair round {number}").tap()
        expect(page.get_by_role("heading", name=f"Round {number}")).to_be_visible()
        for _ in range(3):
            log_next(page)
    expect(page.get_by_label("Final places")).to_contain_text(re.compile(r"1\s+Ana\s+champion"))
    expect(page.locator(".points-table .rating").first).to_have_text("3")
    check(page)
    assert league.matches.rated().count() == 9


def test_a_result_left_waiting_does_not_take_over_another_fixtures_form(set_up, league):
    page = set_up("Knockout", 4, "4 entrants: 2 rounds and 3 matches.")
    overview = page.url
    page.get_by_role("link", name="Log a match").tap()
    for name in "Ana", "Dev":
        page.get_by_role("option", name=name).tap()
    page.get_by_role("radio", name="Ana won").tap()
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_text("Does this count for it?")).to_be_visible()

    page.goto(overview)
    page.get_by_role("link", name="Log Ben v Cat").tap()
    reminder = page.get_by_role("link", name="An earlier result on this device is not saved yet.")
    expect(reminder).to_be_visible()
    page.wait_for_load_state("networkidle")
    expect(page.get_by_role("combobox", name="Player 1")).to_have_value("Ben")
    reminder.tap()
    page.get_by_text("This result has not been saved yet.").wait_for()
    page.get_by_role("button", name="Save", exact=True).tap()
    page.get_by_role("button", name="Yes: Club title, Semi-final").tap()
    expect(page.get_by_role("status")).to_contain_text("Ana 1516")
