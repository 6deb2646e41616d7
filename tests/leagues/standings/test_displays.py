"""The table on paper, on a TV and in the list of seasons. Between equals a win is worth 16."""

import pytest

from leagues.boards.services.boards import save_game
from leagues.players.services.roster import edit_player
from leagues.seasons.services import save_season
from tests.helpers import day, play, player
from tests.reading import ranks, rows_by_name


@pytest.fixture
def darts(league, actor):
    """The game's id."""
    save_game(league, actor, None, "Darts", lowest_wins=False)
    return league.boards.get(name="Darts").pk


@pytest.fixture
def two_seasons(league, actor, darts):
    """Spring resets the ratings."""
    play(league, "Ana", "Ben", "Cat", "Dev")  # +16, +5.3, −5.3 and −16
    play(league, "Dev", "Cat", game=darts, on=10)
    save_season(league, actor, None, "Spring", day(10), pull=100, earlier="Winter")
    return league


def leaderboard(browser, league):
    return browser.open(league.get_absolute_url())


def test_the_printout_has_each_ranked_players_rating_and_record(league, actor, viewer):
    for _ in range(2):
        play(league, "Ana", "Ben", places=[1, 1])
    play(league, "Ana", "Ben")
    play(league, "Cat", "Dev", weight=2)
    edit_player(league, actor, player(league, "Cat").pk, is_guest=True)
    page = leaderboard(viewer, league).follow("Print or copy")
    assert page.heading == "Tuesday Club"
    assert page.rows() == [
        {"Rank": "1", "Player": "Ana", "Rating": "1516 ?", "W–D–L": "1–2–0"},
        {"Rank": "2", "Player": "Ben", "Rating": "1484 ?", "W–D–L": "0–2–1"},
        {"Rank": "3", "Player": "Dev", "Rating": "1468 ?", "W–D–L": "0–0–1"},
    ]
    as_text = page.html.textarea.text.splitlines()
    assert as_text[1:] == ["1. Ana 1516?", "2. Ben 1484?", "3. Dev 1468?"]


def test_the_printout_says_when_nobody_is_ranked(league, viewer):
    page = viewer.open(league.url("printout"))
    assert "Nobody is ranked here yet." in page.text
    assert page.texts("th") == []


def test_the_printout_is_of_the_board_in_view(two_seasons, viewer):
    page = leaderboard(viewer, two_seasons).follow("Darts").follow("Print or copy")
    assert page.heading == "Tuesday Club: Darts"
    assert page.texts("tbody tr") == ["1 Dev 1516 ? 1–0–0", "2 Cat 1484 ? 0–0–1"]


def test_the_printout_is_of_the_day_in_view(two_seasons, viewer):
    winter = leaderboard(viewer, two_seasons).press("Show", {"As of": "2025-03-12"})
    page = winter.follow("Print or copy")
    assert "Winter, 12 March 2025" in page.text
    assert page.texts("tbody th") == ["Ana", "Ben", "Cat", "Dev"]


@pytest.mark.parametrize("display", ["Print or copy", "TV view"])
def test_a_display_rates_by_its_own_board(league, darts, viewer, display):
    play(league, "Ana", "Ben", weight=3)
    play(league, "Ben", "Ana", game=darts)
    page = leaderboard(viewer, league).follow("Darts").follow(display)
    assert page.texts("tbody th bdi") == ["Ben", "Ana"]
    assert [row["Rating"] for row in page.rows()] == ["1516 ?", "1484 ?"]


def refreshed(wall):
    """What the TV view asks for when its time is up."""
    asking = wall.html.select_one("[hx-get]")
    sent = wall.html.select_one(asking["hx-include"])
    joiner = "&" if "?" in asking["hx-get"] else "?"
    return wall.browser.open(f"{asking['hx-get']}{joiner}{sent['name']}={sent['value']}")


def test_the_tv_view_turns_its_pages_and_begins_again_on_the_same_board(league, darts, viewer):
    play(league, "Ana", "Ben", weight=3)
    play(league, *(f"Runner {number}" for number in range(1, 13)), game=darts)
    first = leaderboard(viewer, league).follow("Darts").follow("TV view")
    second = refreshed(first)
    assert ranks(first, "table") == [(str(rank), f"Runner {rank}") for rank in range(1, 11)]
    assert ranks(second, "table") == [("11", "Runner 11"), ("12", "Runner 12")]
    assert second.texts("h1 bdi") == ["Tuesday Club", "Darts"]
    assert "2 of 2" in second.text
    assert ranks(refreshed(second), "table") == ranks(first, "table")


def test_those_who_are_level_are_listed_by_name_whatever_its_accents(league, viewer):
    play(league, "zoe", "Øystein")
    play(league, "Émile", "Yan")
    expected = [("1", "Émile"), ("1", "zoe"), ("3", "Øystein"), ("3", "Yan")]
    assert ranks(leaderboard(viewer, league), "#table") == expected


def test_the_tv_view_shows_the_week_and_only_ranked_players(league, actor, viewer):
    play(league, "Ana", "Ben")
    edit_player(league, actor, player(league, "Ana").pk, is_guest=True)
    rows = rows_by_name(leaderboard(viewer, league).follow("TV view"), "table")
    assert list(rows) == ["Ben"]
    assert rows["Ben"]["Week"] == "−16.0"


def test_each_season_has_its_dates_and_its_podium(two_seasons, viewer):
    page = leaderboard(viewer, two_seasons).follow("Seasons")
    assert page.texts("main section") == [
        "Spring 20 Mar 2025 to now 1 Dev 1516 2 Cat 1484"
        " Most improved Dev +16.0 Most active Cat, Dev (1 match) Current table",
        "Winter 10 Mar 2025 to 19 Mar 2025 1 Ana champion 1516 2 Ben 1505 3 Cat 1495"
        " Most improved Ana +16.0 Most active Ana, Ben, Cat and 1 more (1 match) Final table",
    ]


def test_a_seasons_podium_is_that_of_the_board_in_view(two_seasons, viewer):
    page = leaderboard(viewer, two_seasons).follow("Seasons").follow("Darts")
    assert page.texts("main section")[1] == (
        "Winter 10 Mar 2025 to 19 Mar 2025 No matches. Final table"
    )


def test_many_seasons_are_paged_newest_first(league, actor, viewer):
    play(league, "Ana", "Ben")
    for number in range(1, 9):
        save_season(league, actor, None, f"Week {number}", day(7 * number), pull=0)
    first = leaderboard(viewer, league).follow("Seasons")
    second = first.follow("Next")
    assert first.texts("main h2") == [f"Week {number}" for number in range(8, 2, -1)]
    assert second.texts("main h2") == ["Week 2", "Week 1", "Before the first season"]
    assert second.follow("Final table", within="section:nth-of-type(2)").heading == "Week 1"


def test_a_final_table_is_that_of_the_seasons_last_day(two_seasons, viewer):
    page = leaderboard(viewer, two_seasons).follow("Seasons").follow("Final table")
    assert "Winter As of 19 March 2025" in page.text
    assert ranks(page) == [("1", "Ana"), ("2", "Ben"), ("3", "Cat"), ("4", "Dev")]


def test_the_current_table_counts_only_the_seasons_results(two_seasons, viewer):
    page = leaderboard(viewer, two_seasons)
    assert "Spring Since 20 Mar 2025" in page.text
    assert ranks(page) == [("1", "Dev"), ("2", "Cat")]
    dev = rows_by_name(page)["Dev"]
    assert (dev["W"], dev["D"], dev["L"], dev["Last five"]) == ("1", "0", "0", "W")


def test_a_season_of_guests_is_not_said_to_have_no_matches(league, actor, viewer):
    play(league, "Ana", "Ben")
    save_season(league, actor, None, "Spring", day(0), 0)
    for name in "Ana", "Ben":
        edit_player(league, actor, player(league, name).pk, is_guest=True)
    assert "Nobody who played is ranked." in leaderboard(viewer, league).follow("Seasons").text
