"""A page sends again, by itself, what a busy server has turned away."""

import pytest
from playwright.sync_api import expect

from tests.benchmarks.club import Club
from tests.elo_site.conftest import install  # noqa: F401
from tests.elo_site.test_crowds import a_long_change


@pytest.fixture
def club(install):  # noqa: F811
    return Club(install(), 60).start()


@pytest.fixture
def organisers_phone(open_page, club):
    page = open_page("phone")
    cookies = [{"name": c.name, "value": c.value, "url": club.site.url} for c in club.owner.cookies]
    page.context.add_cookies(cookies)
    return page


def test_a_result_is_saved_once_when_the_wait_is_over(organisers_phone, club):
    page = organisers_phone
    page.goto(f"{club.site.url}{club.home}log/?side=1&side=2&winner=0")
    with a_long_change(club.site):
        page.get_by_role("button", name="Save and add another").tap()
        expect(page.get_by_label("Your last entry")).to_contain_text("Busy", timeout=15_000)
        expect(page.locator("#match-form")).to_have_js_property("inert", True)
        expect(page.locator("#trouble")).to_be_empty()
    expect(page.get_by_label("Your last entry")).to_contain_text("Saved.", timeout=15_000)
    expect(page.locator("#trouble")).to_be_empty()
    page.errors.clear()  # the browser reports the refusal
    assert club.notes() == {"": 61}


def test_so_is_an_ordinary_form(organisers_phone, club):
    page = organisers_phone
    page.goto(f"{club.site.url}{club.home}players/")
    page.locator("textarea").first.evaluate(
        "box => box.closest('details')?.setAttribute('open', '')"
    )
    page.locator("textarea").first.fill("Zoe One\nZed Two")
    with a_long_change(club.site):
        page.get_by_role("button", name="Add").first.tap()
        expect(page.get_by_role("heading", name="Busy, trying again")).to_be_visible(timeout=15_000)
    expect(page.get_by_role("status")).to_contain_text("Added 2 players", timeout=15_000)
    page.errors.clear()


def test_a_long_list_of_the_unranked_comes_when_its_fold_is_opened(open_page, club):
    page = open_page("phone")
    page.goto(club.site.url + club.home)
    expect(page.locator("details table")).to_have_count(0)
    page.get_by_text("Not ranked:").tap()
    expect(page.locator("details tbody tr")).to_have_count(50)


def test_a_second_tap_on_save_follows_no_link_beneath_it(organisers_phone, club):
    page = organisers_phone
    page.goto(f"{club.site.url}{club.home}log/?side=1&side=2&winner=0")
    with a_long_change(club.site):
        page.get_by_role("button", name="Save and add another").tap()
        expect(page.locator("#entry")).to_have_js_property("inert", True)
        link = page.locator("footer a").first
        link.scroll_into_view_if_needed()
        box = link.bounding_box()
        page.mouse.click(box["x"] + 5, box["y"] + 5)
    expect(page.get_by_label("Your last entry")).to_contain_text("Saved.", timeout=15_000)
    page.errors.clear()  # the browser reports any refusal
    assert club.notes() == {"": 61}
