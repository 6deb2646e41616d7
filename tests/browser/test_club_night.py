import datetime as dt
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from leagues.boards.services.boards import save_game
from leagues.core import log
from leagues.matches.forms import lineup
from leagues.players.services.roster import add_players
from leagues.settings.services.leagues import change_settings
from tests.browser.conftest import check, sign_in
from tests.browser.thumb import Thumb, choose
from tests.helpers import play, player, ratings


def test_a_result_takes_four_taps_a_rematch_two_and_the_next_result_four(at_the_table, league):
    page, thumb = at_the_table, Thumb(at_the_table)
    check(page)
    choose(thumb, "Regular 0", "Regular 5")
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Regular 0 1532 +16.0")
    assert thumb.taps == 4
    check(page)

    thumb.tap("link", "Rematch: Regular 5 won")
    expect(page.get_by_role("radio", name="Regular 5 won")).to_be_checked()
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Regular 5 1517 +17.5")
    assert thumb.taps == 6

    choose(thumb, "Rival 0", "Rival 1")
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Rival 0 1500 +16.0")
    assert thumb.taps == 10
    thumb.tap("button", "Undo")
    expect(page.get_by_text("That entry is undone")).to_be_visible()
    assert ratings(league)["Rival 0"] == 1484


def test_a_newcomer_is_added_in_the_form_after_a_warning(at_the_table, league):
    page = at_the_table
    page.get_by_label("Player 1").fill("Anna")
    expect(page.locator("#option-new")).to_contain_text("close to Ana")
    page.locator("#option-new").tap()
    page.get_by_role("option", name="Rival 5").tap()
    page.get_by_label("Sets").fill("11-7 9-11 11-5")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("status")).to_contain_text("Anna 1515")
    assert log.result_of(league.matches.latest("id")).sets == ((11, 7), (9, 11), (11, 5))


def test_an_old_match_is_corrected_after_a_preview(page, live_server, league, signed_in):
    old = play(league, "Ana", "Ben")
    play(league, "Ben", "Cat", on=300)
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("match", old.pk))
    page.get_by_role("link", name="Correct", exact=True).click()
    page.get_by_label("Ben won").check()
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_role("heading", name="This changes 3 players")).to_be_in_viewport()
    check(page)
    page.get_by_role("button", name="Save the correction").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ben beat Ana")


PLACES = """() => [...document.querySelectorAll(
    ".match-form :is(button:not([hidden]), input:not([type=hidden]), summary)"
)].filter((each) => each.checkVisibility())
  .map((each) => each.getBoundingClientRect())
  .map((box) => [box.x, box.y + scrollY])"""


def test_no_control_moves_while_a_result_is_entered(page, live_server, league, signed_in):
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("log"), wait_until="networkidle")
    at_first = page.evaluate(PLACES)
    page.get_by_label("Player 1").press_sequentially("An")
    expect(page.locator("#option-new")).to_be_visible()
    assert page.evaluate(PLACES) == at_first
    page.get_by_role("option", name="Ana", exact=True).click()
    page.get_by_role("option", name="Ben").click()
    expect(page.locator("#stakes")).to_contain_text("50%")
    assert page.evaluate(PLACES) == at_first
    page.get_by_label("Ana won").click()
    page.get_by_role("button", name="Save and add another").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    expect(page.locator(".seat.next")).to_be_visible()  # so the new form has settled
    assert page.evaluate(PLACES) == at_first


def test_enter_does_not_turn_a_newcomer_into_someone_else(at_the_table, league):
    page = at_the_table
    play(league, "Samantha Jones", "Ana")
    page.get_by_label("Player 1").press_sequentially("Sam")
    expect(page.get_by_role("option", name="Samantha Jones", exact=True)).to_be_visible()
    expect(page.locator("#option-new")).to_contain_text("Add Sam as")
    page.keyboard.press("Enter")
    page.wait_for_load_state("networkidle")
    expect(page.get_by_label("Player 1")).to_have_value("Sam")
    page.locator("#option-new").tap()
    page.get_by_role("option", name="Rival 5").tap()
    page.get_by_label("Sam won").tap()
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("status")).to_contain_text("Sam 1515")


def test_a_preview_is_withdrawn_when_a_field_changes(page, live_server, league, signed_in):
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("correct", play(league, "Ana", "Ben").pk))
    page.get_by_label("Ben won").check()
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_role("button", name="Save the correction")).to_be_visible()
    page.get_by_label("Draw").check()
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_text("Ana drew with Ben")).to_be_in_viewport()
    assert ratings(league)["Ana"] == 1516


def test_a_half_typed_field_is_not_sent_as_empty(open_page, live_server, league, signed_in):
    match = play(league, "Ana", "Ben", time=dt.time(19, 30))
    page = open_page("laptop")
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("correct", match.pk))
    page.get_by_label("Time").press("Backspace")
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_label("Time")).to_be_focused()
    expect(page.get_by_role("button", name="Save the correction")).to_have_count(0)


def test_a_refused_form_shows_its_error_on_a_phone(open_page, live_server, league, signed_in):
    page = open_page("phone")
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("sharing"))
    page.get_by_label("Listed: everyone").check()
    page.get_by_label("The plain address").fill("not an address")
    page.get_by_role("button", name="Save").tap()
    expect(page.locator(".errorlist")).to_be_in_viewport(ratio=1)


def test_stakes_never_stand_beside_other_players(at_the_table):
    page = at_the_table
    choose(Thumb(page), "Regular 5", "Rival 5")
    expect(page.locator("#stakes")).to_contain_text("Regular 5")
    seat = page.locator(".seat").first
    seat.fill("Regular 5x")
    expect(page.locator("#stakes")).to_be_hidden()
    seat.fill("Regular 5")
    seat.blur()
    page.get_by_role("heading", level=1).dispatch_event("click")
    expect(page.locator("#stakes table")).to_be_visible()

    page.context.set_offline(True)
    seat.fill("Regular 4")
    seat.blur()
    expect(page.locator("#stakes")).to_be_empty()
    page.context.set_offline(False)
    expect(page.locator("#stakes")).to_contain_text("Regular 4")
    page.errors.clear()  # the browser reports the dropped requests


def test_the_old_winner_stops_looking_chosen_when_the_scores_turn(
    page, live_server, league, signed_in
):
    match = play(league, "Ana", "Ben", scores=[11, 4])
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("correct", match.pk))
    ana, ben = (page.locator("label", has_text=f"{name} won") for name in ("Ana", "Ben"))
    unchosen = ben.evaluate("label => getComputedStyle(label).backgroundColor")
    page.locator("[name=score1]").fill("9")
    expect(ana).not_to_have_css("background-color", unchosen)
    page.locator("[name=score1]").fill("13")
    expect(ana).to_have_css("background-color", unchosen)
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_label("Ben won")).to_be_checked()


def test_a_winner_who_is_chosen_against_the_new_scores_is_refused(
    page, live_server, league, signed_in
):
    match = play(league, "Ana", "Ben", scores=[11, 4])
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("correct", match.pk))
    page.locator("[name=score1]").fill("13")
    page.get_by_label("Ana won").click()
    page.get_by_role("button", name="Preview the change").click()
    expect(page.get_by_text("The result contradicts the scores")).to_be_visible()


@pytest.mark.parametrize(("sport", "won"), [("squash", "{} won"), ("chess", "1–0 {} won")])
def test_a_sports_own_form_takes_four_taps_too(at_the_table, league, actor, sport, won):
    change_settings(league, actor, sport=sport)
    page, thumb = at_the_table, Thumb(at_the_table)
    page.reload()
    check(page)
    thumb.tap("option", "Regular 0")
    thumb.tap("option", "Regular 5")
    thumb.tap("radio", won.format("Regular 0"))
    thumb.tap("button", "Save")
    expect(page.get_by_role("status")).to_contain_text("Regular 0 1532 +16.0")


def test_an_unlikely_score_is_asked_about_in_view_and_kept(at_the_table, league, actor):
    change_settings(league, actor, sport="table_tennis")
    page = at_the_table
    page.reload()
    for name in "Regular 0", "Rival 5":
        page.get_by_role("option", name=name).tap()
    page.get_by_label("Game 1, side 1").tap()
    for points in "11", "10", "99", "0":
        page.keyboard.type(points)
        page.keyboard.press("Tab")
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_text("Is that right?")).to_be_in_viewport()
    check(page)
    page.get_by_role("button", name="Yes, it is right").tap()
    expect(page.get_by_role("status")).to_contain_text("Saved.")
    assert league.matches.latest("id").sets == "11-10 99-0"


def test_choosing_a_game_brings_its_sports_form_and_keeps_the_players(at_the_table, league, actor):
    save_game(league, actor, None, "Blitz", False, sport="chess")
    page = at_the_table
    page.reload()
    page.get_by_role("option", name="Rival 5").tap()
    page.get_by_label("Game").select_option("Blitz")
    expect(page.get_by_role("combobox", name="White")).to_have_value("Rival 5")


def test_a_board_game_host_adds_a_game_and_taps_in_a_fifth_player(
    page, live_server, signed_in, league, actor
):
    change_settings(league, actor, sport="board_games")
    add_players(league, actor, [{"name": "Eli"}])
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("log"))
    for name in "Ana", "Ben", "Cat", "Dev", "Eli":
        page.get_by_role("option", name=name).click()
    expect(page.get_by_role("combobox", name="Player 5")).to_have_value("Eli")
    page.get_by_text("Add a game").click()
    page.get_by_label("Name of the game").fill("Azul")
    page.keyboard.press("Enter")
    expect(page.locator("[name=game] :checked")).to_have_text("Azul")
    expect(page.get_by_role("combobox", name="Player 5")).to_have_value("Eli")
    check(page)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        *[(typed, "Ana 1516") for typed in ("1", "1-0")],
        *[(typed, "Ben 1516") for typed in ("0", "0-1")],
        *[(typed, "Ana 1500") for typed in ("=", "1/2-1/2", "0.5")],
        *[(typed, "Choose the result") for typed in ("0-0", "1-0 ff")],
    ],
)
def test_a_chess_result_is_typed_from_a_sheet(
    open_page, live_server, signed_in, league, actor, typed, shown
):
    change_settings(league, actor, sport="chess")
    page = open_page("laptop")
    sign_in(page, live_server, signed_in)
    page.goto(live_server.url + league.url("log"))
    page.get_by_role("combobox", name="White").focus()
    for name in "Ana", "Ben":
        page.keyboard.type(name)
        page.keyboard.press("Tab")
    page.keyboard.type(f"{typed}\n")
    expect(page.locator("#entry")).to_contain_text(shown)


def test_a_chess_result_is_typed_again_in_a_form_that_opened_filled_in(
    open_page, live_server, signed_in, league, actor
):
    change_settings(league, actor, sport="chess")
    page = open_page("laptop")
    sign_in(page, live_server, signed_in)
    sides = [[player(league, name).pk] for name in ("Ana", "Ben")]
    page.goto(f"{live_server.url}{league.url('log')}?{urlencode(lineup.as_query(sides))}")
    page.keyboard.type("1-0")
    expect(page.locator("[name=winner][value='0']")).to_be_checked()
    page.wait_for_timeout(1000)
    page.keyboard.type("0-1\n")
    expect(page.locator("#entry")).to_contain_text("Ben 1516")
