"""Tonight, as several phones use it."""

import datetime as dt
from urllib.parse import urljoin

import pytest

from leagues.boards.services.boards import save_game
from leagues.matches.services.scorekeeping import RATE_LIMITS
from leagues.models import Via
from leagues.players.services.roster import add_players, edit_player
from leagues.settings.services.leagues import change_settings
from tests.browsing import Browser, words
from tests.helpers import play, player

FIVE = ["Ana", "Ben", "Cat", "Dev", "Eli"]


@pytest.fixture
def club(clock, league, actor):
    add_players(league, actor, [{"name": name} for name in ("Eli", "Fay", "Gus")])
    return league


@pytest.fixture
def start(club, scan_poster):
    """Gives the page of the scorekeeper who started it."""

    def start(names=FIVE, **fields):
        form = scan_poster().follow("On now").follow("Tonight")
        return form.press("Start the evening", dict.fromkeys(names, True) | fields)

    return start


def games(page, part="#playing"):
    return [
        [words(name) for name in game.select(".match-side")]
        for game in page.html.select(f"{part} li")
    ]


def waiting(page):
    return page.texts("#next bdi")[0].split(", ")


def open_form(page, table=0):
    return page.browser.open(
        urljoin(page.url, page.html.select(".fixtures .button")[table]["href"])
    )


def log(page, table=0, **fields):
    return open_form(page, table).press("Save", {"winner": "0"} | fields).follow("Back to Tonight")


def open_game(page, table=0):
    return page.browser.open(page.html.select(".fixtures li > a:first-child")[table]["href"])


def test_every_visitor_sees_the_same_evening_and_only_scorekeepers_can_log(
    club, start, viewer, olga
):
    assert "No evening is on" in viewer.open(club.url("tonight")).text
    page = start()
    assert sorted([*games(page)[0], *games(page)[1], *waiting(page)]) == FIVE
    page = log(page)
    for browser, buttons in (viewer, 0), (olga, 1):
        seen = browser.open(club.url("tonight"))
        assert (games(seen), waiting(seen)) == (games(page), waiting(page))
        assert len(seen.texts("#results li")) == 1
        assert len(seen.html.select(".fixtures .button")) == buttons
    assert "Competitions" not in dict(viewer.open(club.url("on_now")).links())


def test_the_next_round_comes_with_the_last_result_and_takes_whoever_sat_out(start):
    page = start()
    [rested], second = waiting(page), games(page)[1]
    page = log(page)
    assert games(page) == [second]
    page = log(page)
    assert page.texts("#playing h2") == ["Round 2"]
    assert any(rested in game for game in games(page))


def test_a_latecomer_leaves_the_games_in_play_alone(start):
    page = start()
    before, [rested] = games(page), waiting(page)
    page = page.follow("Who is here").press("Save", {"Fay": True})
    assert games(page)[:2] == before
    assert set(games(page)[2]) == {rested, "Fay"}


def test_two_phones_do_not_undo_each_others_ticks(club, start, olga):
    mine = start().follow("Who is here")
    olga.open(club.url("tonight")).follow("Who is here").press("Save", {"Fay": True, "Tables": 2})
    page = mine.press("Save", {"Gus": True, "Someone new": "Zed"})
    assert "8 here" in page.text
    assert page.follow("Who is here").form("Save").value("Tables") == "2"


def test_a_second_start_joins_the_evening_that_is_on(club, start, olga):
    late = olga.open(club.url("tonight"))
    before = games(start())
    page = late.press("Start the evening", {"Ana": True, "Fay": True})
    assert (games(page)[:2], club.competitions.count()) == (before, 1)
    assert "6 here" in page.text


@pytest.mark.parametrize("stand_in", ["whoever waits", "Gus"])
def test_a_game_with_a_substitute_counts_as_logged(start, stand_in):
    page = start()
    (first, _), other = games(page)
    stand_in = waiting(page)[0] if stand_in == "whoever waits" else stand_in
    page = log(page, p1_0=stand_in)
    assert other in games(page)
    assert not any(first in game for game in games(page))
    table = page.follow("Tonight’s table")
    assert stand_in in table.texts(".points-table tbody bdi")
    assert f"{first} won {stand_in}" in table.follow("Rounds").text


def test_a_result_that_is_logged_the_usual_way_counts_and_a_stand_in_is_asked_about(club, start):
    page = start()
    (first, second), (third, _) = games(page)
    form = {"p0_0": second, "p1_0": first, "winner": "0"}
    saved = page.follow("Log a match").press("Save", form)
    assert len(games(saved.follow("Back to Tonight"))) == 1
    asked = page.follow("Log a match").press("Save", form | {"p0_0": third, "p1_0": "Gus"})
    page = asked.press("Yes: Club night, 10 Mar 2025, Table 2").follow("Back to Tonight")
    assert page.texts("#playing h2") == ["Round 2"]


def test_an_archived_player_has_left(club, actor, start):
    page = start()
    form, before = page.follow("Who is here"), games(page)
    leaver = before[0][0]
    edit_player(club, actor, player(club, leaver).pk, archived=True)
    page = form.press("Save")
    assert games(page) == before
    assert f"{leaver} left" in page.text
    [rested] = waiting(page)
    assert set(games(page.press("Call it off"))[0]) == {before[0][1], rested}


def test_two_can_be_swapped(club, start):
    page = start()
    (first, second), other = games(page)
    [rested] = waiting(page)
    page = open_game(page).press("Swap them", {"Swap": first, "With": f"{rested} (not playing)"})
    assert (games(page), waiting(page)) == ([[rested, second], other], [first])
    page = open_game(page).press("Swap them", {"Swap": second, "With": f"{other[0]} (Table 2)"})
    assert games(page) == [[rested, other[0]], [second, other[1]]]


def test_midnight_and_a_new_time_zone_change_nothing(club, actor, start, clock):
    page = log(start())
    shown = games(page), page.texts("#results li")
    clock.shift(dt.timedelta(hours=5))
    for zone in "UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago":
        change_settings(club, actor, time_zone=zone)
        assert (games(page.reload()), page.reload().texts("#results li")) == shown
    assert log(page.reload()).texts("#playing h2") == ["Round 2"]


def test_an_evening_keeps_its_game(club, actor, olga):
    save_game(club, actor, None, "Darts", lowest_wins=False, sport="darts")
    darts = club.boards.get(name="Darts")
    form = olga.open(club.url("tonight"), board=darts.pk)
    page = form.press("Start the evening", {"Ana": True, "Ben": True})
    for _ in range(2):
        assert "Board 1" in page.text
        page = open_form(Browser(actor.user).open(club.url("tonight"))).press(
            "Save", {"winner": "0"}
        )
    assert list(club.matches.values_list("game", flat=True)) == [darts.pk] * 2


def test_an_evening_is_ended_carried_on_or_left_to_lapse(club, start, clock, viewer):
    page = log(start())
    stale, before = page.follow("Who is here"), games(page)
    ended = page.press("End the evening")
    assert "That evening has ended" in stale.press("Save", {"Fay": True}).text
    assert games(ended.press("Carry on with it")) == before
    clock.shift(dt.timedelta(hours=8, minutes=1))
    assert "No evening is on" in viewer.open(club.url("tonight")).text
    start(["Ana", "Ben"]).press("End the evening")  # in which nothing is played
    earlier = start(["Cat", "Dev"]).follow("All evenings")
    assert earlier.texts("main li") == ["Tue 11 Mar 2025 0 results", "Mon 10 Mar 2025 1 result"]


def test_a_page_that_is_up_to_date_is_told_so_briefly(club, start, viewer):
    def ask(page):
        address = page.html.select_one("main [hx-get]")["hx-get"]
        return viewer.client.get(address, headers={"HX-Request": "true"})

    before = viewer.open(club.url("tonight"))
    assert ask(before).status_code == 204
    page = start()
    assert ask(before)["HX-Refresh"] == "true"
    during = viewer.open(club.url("tonight"))
    assert ask(during).status_code == 204
    page = log(page)
    assert b'id="evening"' in ask(during).content
    page.press("End the evening")
    assert ask(during)["HX-Refresh"] == "true"


def test_too_few_for_doubles_are_refused_and_stay_ticked(start, club):
    page = start(["Ana", "Ben", "Cat"], Kind="Doubles", newcomer="")
    assert "Tick from 4 to 100 people." in page.text
    assert len(page.html.select("[name=here][checked]")) == 3
    assert not club.competitions.exists()


def test_a_scorekeeper_cannot_find_a_hidden_name_by_adding_it(club, actor, start):
    edit_player(club, actor, player(club, "Gus").pk, name="Gus Lind", public_name="Tiger")
    page = start().follow("Who is here").press("Save", {"Someone new": "Gus Lind"})
    assert "Pick the player by the name that the list shows." in page.text


def test_a_scorekeeper_cannot_change_an_evening_without_end(start):
    page = start()
    for turn in range(RATE_LIMITS[Via.SCOREKEEPER][0].most_entries):
        page = page.follow("Who is here").press("Save", {"Tables": 2 + turn % 2})
    assert "entries a minute" in page.text


def test_a_viewer_works_out_fair_games_and_nothing_is_saved(club, start, viewer):
    start()
    entries = club.audit.count()
    form = viewer.open(club.url("tonight")).follow("Just work out fair games")
    page = form.press("Make the round", {"Ana": True, "Ben": True, "Gus": True})
    first, second = page.texts("main ol bdi")
    assert page.texts("main ol li") == [f"Table 1 {first} 50% {second} 50%"]
    assert "Sitting out" in page.text
    teams = page.press("Make a new round", {"Kind": "Two teams"})
    assert sorted(teams.texts("main ol bdi")) == ["Ana", "Ben", "Gus"]
    assert "Tick from 4" in page.press("Make a new round", {"Kind": "Doubles"}).text
    assert club.audit.count() == entries


def test_a_leaver_who_is_typed_in_as_new_is_named(club, actor, start):
    edit_player(club, actor, player(club, "Gus").pk, archived=True)
    assert "Gus has left the league." in start(["Ana"], newcomer="gus").text


def test_a_game_that_outlasts_its_evening_is_still_saved(club, start):
    page = start()
    form = open_form(page)
    page.press("End the evening")
    assert "Saved." in form.press("Save", {"winner": "0"}).text
    assert club.competitions.get().fixtures.exclude(match=None).count() == 1


def test_a_game_of_singles_is_offered_only_that_evenings_singles(club, start, olga):
    page = start(["Ana", "Ben"])
    play(club, "Ana", "Ben", on=-1)
    play(club, "Ana+Cat", "Ben+Dev")
    play(club, "Ben", "Ana")
    game = open_game(olga.open(page.url))
    assert game.texts(".list li") == ["Ben beat Ana 10 Mar 2025 Count it"]


def test_a_right_to_left_name_turns_no_sentence_or_queue_round(club, actor, start):
    page = start()
    leaver = player(club, games(page)[0][0])
    edit_player(club, actor, leaver.pk, name="דוד")
    page = page.follow("Who is here").press("Save", {"דוד": False})
    notice = page.html.select_one("#playing .notice span")
    assert notice.decode_contents().startswith("Table 1: \u2068דוד\u2069 left. Log the game")
    assert page.html.select_one("#next bdi")["dir"] == "ltr"
