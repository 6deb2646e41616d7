"""One evening on three phones and a TV, none of which is ever reloaded by hand."""

import re

from playwright.sync_api import expect

from leagues.competitions.services.entrants import NewEntrant
from leagues.competitions.services.rounds import pair_round
from leagues.competitions.services.setting_up import create_competition, start_competition
from leagues.players.services.roster import add_players
from tests.browser.conftest import check, sign_in

CATCHING_UP = 15_000  # milliseconds


def open_log(page, table):
    page.get_by_role("link", name=re.compile("^Log .* v ")).nth(table).tap()
    page.locator("[name=winner][value='0']").tap()
    page.get_by_role("button", name="Save", exact=True).tap()


def all_show_what(source, others, results):
    """Returns the players, table by table."""
    expect(source.locator("#results li")).to_have_count(results)
    playing = source.locator("#playing .match-side bdi").all_inner_texts()
    waiting = source.locator("#next bdi").all_inner_texts()
    for page in others:
        expect(page.locator("#playing .match-side bdi")).to_have_text(playing, timeout=CATCHING_UP)
        expect(page.locator("#next bdi")).to_have_text(waiting, timeout=CATCHING_UP)
        expect(page.locator("#results :is(li, h2 ~ p:not(.empty-state))")).to_have_count(
            results, timeout=CATCHING_UP
        )
    return playing


def test_three_phones_and_a_tv_show_one_state_throughout(
    open_page, live_server, signed_in, league, actor, phone
):
    add_players(league, actor, [{"name": name} for name in ("Eli", "Fay", "Gus")])
    organiser, keeper, viewer = (open_page("phone") for _ in range(3))
    tv = open_page("laptop")
    sign_in(organiser, live_server, signed_in)
    keeper.goto(live_server.url + league.url("scorekeeper", league.scorekeeper_token))
    tv.goto(live_server.url + league.url("tonight_wall"))
    for page in organiser, keeper, viewer:
        page.goto(live_server.url + league.url("tonight"))

    for name in "Ana", "Ben", "Cat", "Dev", "Eli":
        keeper.get_by_label(name).tap()
    keeper.get_by_label("Tables").fill("2")
    keeper.get_by_label("As soon as a table is free").tap()
    keeper.get_by_role("button", name="Start the evening").tap()
    expect(keeper.get_by_text("5 here")).to_be_visible()
    first = all_show_what(keeper, [organiser, viewer, tv], results=0)
    assert len(first) == 4

    open_log(organiser, table=0)
    expect(organiser.get_by_text("Saved:")).to_be_visible()
    second = all_show_what(organiser, [keeper, viewer, tv], results=1)
    assert (second[2:], second[:2] != first[:2]) == (first[2:], True)

    keeper.get_by_role("link", name="Who is here").tap()
    keeper.get_by_label("Fay").tap()
    keeper.get_by_role("button", name="Save").tap()
    expect(keeper.get_by_text("6 here")).to_be_visible()
    assert all_show_what(keeper, [organiser, viewer, tv], results=1) == second

    open_log(keeper, table=1)
    keeper.get_by_role("link", name="Back to Tonight").tap()
    third = all_show_what(keeper, [organiser, viewer, tv], results=2)
    assert (third[:2], "Fay" in third) == (second[:2], True)
    check(viewer)

    organiser.once("dialog", lambda dialog: dialog.accept())
    organiser.get_by_role("button", name="End the evening").tap()
    for page in viewer, tv:
        expect(page.get_by_text("No evening is on")).to_be_visible(timeout=CATCHING_UP)
    expect(keeper.get_by_role("button", name="Carry on")).to_be_visible(timeout=CATCHING_UP)


def test_typing_one_score_of_an_americano_fills_in_the_other(
    open_page, live_server, signed_in, league, actor
):
    entrants = [NewEntrant((each.pk,)) for each in league.players.all()]
    americano = create_competition(league, actor, "Friday", "americano", entrants)
    start_competition(americano, actor)
    pair_round(americano, actor, 1)
    page = open_page("phone")
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + americano.get_absolute_url())
    page.get_by_role("link", name=re.compile("^Log .* v ")).tap()
    page.get_by_label("Points of side 2").press_sequentially("15")
    expect(page.get_by_label("Points of side 1")).to_have_value("9")
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.locator(".points-table .rating")).to_have_text(["15", "15", "9", "9"])
