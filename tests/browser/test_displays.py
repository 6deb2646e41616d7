from itertools import pairwise

import pytest
from playwright.sync_api import expect

from leagues.settings.services.demo import create_demo
from leagues.settings.services.leagues import change_settings
from tests.benchmarks.club import Club
from tests.elo_site.server import Installation
from tests.helpers import force, play, player


def test_the_tv_view_pages_on_and_survives_a_restart(open_page, tmp_path):
    club = Club(Installation(tmp_path / "data"), 600)
    page = open_page("laptop")
    page.clock.install()
    with club.site:
        page.goto(f"{club.site.url}{club.home}wall/")
        expect(page.locator("tbody tr").last).to_be_in_viewport(ratio=1)
        page.clock.run_for(12_500)
        expect(page.get_by_text("2 of")).to_be_visible()
    with page.expect_event("requestfailed"):
        page.clock.run_for(12_000)
    expect(page.locator("#wall-trouble")).to_contain_text("There is no connection")
    with club.site:
        page.errors.clear()  # the browser reports the refused connection
        page.clock.run_for(12_000)
        expect(page.get_by_text("3 of")).to_be_visible()
        expect(page.locator("#wall-trouble")).to_be_empty()


@pytest.mark.parametrize(
    ("change", "said"), [({"closed": True}, "has been closed"), ({"secret": "new"}, "has changed")]
)
def test_the_tv_view_says_why_it_has_stopped(open_page, live_server, league, change, said):
    play(league, "Ana", "Ben")
    page = open_page("laptop")
    page.clock.install()
    page.goto(live_server.url + league.url("wall"))
    force(league, **change)
    page.clock.run_for(12_500)
    expect(page.locator("#wall-trouble")).to_contain_text(said)
    expect(page.get_by_text("1516")).to_be_visible()
    page.errors.clear()  # the browser reports the refusal


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 800), (1024, 768), (1080, 1920)])
def test_a_tv_of_any_shape_has_room_for_ten_whole_names(open_page, live_server, actor, size):
    demo = create_demo(actor)
    change_settings(demo, actor, system="openskill")
    page = open_page("laptop")
    page.set_viewport_size(dict(zip(["width", "height"], size, strict=True)))
    page.goto(live_server.url + demo.url("wall"))
    spare_room = page.locator("tbody th").evaluate_all(
        "cells => cells.map((cell) => cell.clientWidth - cell.scrollWidth)"
    )
    assert spare_room == [0] * 10
    expect(page.locator(".wall-key")).to_be_in_viewport(ratio=1)
    expect(page.locator("#latest li").first).to_be_in_viewport(ratio=0.99)


def test_a_charts_dates_stand_apart_on_the_smallest_phone(open_page, live_server, league):
    play(league, "Ana", "Ben", on=-400)
    play(league, "Ben", "Ana")
    page = open_page("phone")
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(live_server.url + league.url("player", player(league, "Ana").pk))
    dates = [label.bounding_box() for label in page.locator(".chart text:not(.y)").all()]
    assert len(dates) == 3
    for left, right in pairwise(dates):
        assert left["x"] + left["width"] < right["x"]


def test_a_chart_names_the_point_under_the_pointer(page, screen, live_server, league):
    play(league, "Ana", "Ben")
    play(league, "Ben", "Ana", on=30)
    page.goto(live_server.url + league.url("player", player(league, "Ana").pk))
    chart = page.locator(".chart > svg")
    right_edge = {"x": chart.bounding_box()["width"] - 3, "y": 100}
    (chart.tap if screen == "phone" else chart.hover)(position=right_edge)
    expect(page.locator(".chart output")).to_have_text("9 Apr 2025: 1499")
    page.locator(".chart").press("ArrowLeft")
    expect(page.locator(".chart output")).to_have_text("10 Mar 2025: 1516")
