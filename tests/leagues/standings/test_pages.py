"""The leaderboard, the match list, and the pages of a match and a player.

Ratings are Elo with K 32, worked out by hand. Between equals a win is worth 16. A lead of 16 points
expects 0.523, and a lead of 32 expects 0.546.
"""

import datetime as dt
import re

import pytest

from leagues.boards.services.boards import save_game, set_shape_boards
from leagues.core.change import COMMAND
from leagues.matches.services.corrections import correct_match, set_void
from leagues.players.services.identity import merge_players
from leagues.players.services.roster import add_players, edit_player
from leagues.settings.services.leagues import change_settings, create_league
from tests.helpers import play, player, result
from tests.reading import figures, listed_matches, ranks, rows_by_name


@pytest.fixture
def darts(league, actor):
    """Overall, Ana leads. At darts, Dev beat Ana and nobody else has played."""
    set_shape_boards(league, actor, ["doubles"])
    save_game(league, actor, None, "Darts", lowest_wins=False)
    play(league, "Ana", "Ben")
    play(league, "Dev", "Ana", game=league.boards.get(name="Darts").pk, on=1)
    play(league, "Ana+Cat", "Ben+Dev", weight=3, on=2)
    return league


def leaderboard(browser, league):
    return browser.open(league.get_absolute_url())


def match_list(browser, league):
    return leaderboard(browser, league).follow("Matches")


def players_page(browser, league, name):
    return leaderboard(browser, league).follow(name, within="#table")


def test_equal_ratings_share_a_rank(league, viewer):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Dev")
    page = leaderboard(viewer, league)
    assert ranks(page) == [("1", "Ana"), ("1", "Cat"), ("3", "Ben"), ("3", "Dev")]
    assert "4 players · 2 matches" in page.text


def test_a_row_shows_the_week_the_record_and_the_last_five(league, viewer):
    play(league, "Ana", "Ben", on=0)  # 1516, before the week begins
    for _ in range(3):
        play(league, "Ana", "Cat", places=[1, 1], on=1)  # 1515.26, 1514.59, 1513.99
    play(league, "Cat", "Ana", on=6)  # 1497.44
    play(league, "Ana", "Dev", on=7)  # 1513.55
    assert rows_by_name(leaderboard(viewer, league))["Ana"] == {
        "#": "2",
        "Player": "Ana D D D L W 2W 3D 1L",  # a phone shows the record under the name
        "Rating": "1514 ?",
        "Week": "−2.4",
        "W": "2",
        "D": "3",
        "L": "1",
        "Last five": "D D D L W",
    }


def test_a_rating_is_provisional_until_the_tenth_match(league, viewer):
    for _ in range(9):
        play(league, "Ana", "Ben", places=[1, 1])
    play(league, "Ana", "Cat", places=[1, 1])
    rows = rows_by_name(leaderboard(viewer, league))
    assert rows["Ana"]["Rating"] == "1500"
    assert rows["Ben"]["Rating"] == "1500 ?"


def test_search_and_paging_keep_true_ranks(league, viewer):
    play(league, *(f"Runner {number}" for number in range(1, 61)))
    first = leaderboard(viewer, league)
    second = first.follow("Next")
    assert ranks(first) == [(str(rank), f"Runner {rank}") for rank in range(1, 51)]
    assert ranks(second) == [(str(rank), f"Runner {rank}") for rank in range(51, 61)]
    assert "51–60 of 60" in second.text
    assert ranks(second.follow("Previous")) == ranks(first)
    assert ranks(search(first, "ner 57")) == [("57", "Runner 57")]


def search(page, name):
    [form] = [form for form in page.forms if form.field("Find a player")]
    return form.fill({"Find a player": name}).press()


def test_a_search_stays_on_its_board_and_its_day(darts, viewer):
    on_darts = leaderboard(viewer, darts).follow("Darts")
    assert rows_by_name(search(on_darts, "ana"))["Ana"]["Rating"] == "1484 ?"
    assert search(on_darts, "Ben").texts("#table") == ["Ben no rated match yet"]
    assert "No player matches “Zed”." in search(on_darts, "Zed").text

    first_day = leaderboard(viewer, darts).press("Show", {"As of": "2025-03-10"})
    assert rows_by_name(search(first_day, "ana"))["Ana"]["Rating"] == "1516 ?"


def test_a_boards_table_counts_only_its_own_matches(darts, viewer):
    page = leaderboard(viewer, darts).follow("Darts")
    assert ranks(page) == [("1", "Dev"), ("2", "Ana")]
    assert listed_matches(page) == ["Dev +16.0 won Ana −16.0"]


def test_the_table_as_of_a_day_stays_on_its_board(darts, viewer):
    on_darts = leaderboard(viewer, darts).follow("Darts")
    before = on_darts.press("Show", {"As of": "2025-03-10"})
    assert "As of 10 March 2025" in before.text
    assert "Nobody is ranked here yet." in before.text
    assert ranks(before.follow("Today")) == [("1", "Dev"), ("2", "Ana")]


def test_guests_and_leavers_are_folded_below_the_table(league, actor, viewer):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Dev")
    edit_player(league, actor, player(league, "Ana").pk, is_guest=True)
    edit_player(league, actor, player(league, "Dev").pk, archived=True)
    page = leaderboard(viewer, league)
    assert ranks(page) == [("1", "Cat"), ("2", "Ben")]
    assert "Not ranked: 2 players" in page.text
    assert ranks(page, "#table details table") == [("–", "Ana"), ("–", "Dev")]
    assert page.texts("#table details .tag") == ["guest", "left"]
    assert ranks(search(page, "Ana")) == [("–", "Ana")]
    assert figures(page.follow("Ben", within="#table"))["Rank"] == "2 of 2"

    guest = page.follow("Ana", within="#table")
    assert guest.heading == "Ana guest"
    assert figures(guest)["Rank"] == "–"


def test_many_unranked_players_are_paged_too(league, actor, viewer):
    guests = [f"Guest {number}" for number in range(1, 53)]
    add_players(league, actor, [{"name": name, "is_guest": True} for name in guests])
    play(league, "Ana", *guests)
    page = leaderboard(viewer, league).follow("Show them").follow("More")
    assert ranks(page) == [("1", "Ana")]
    assert ranks(page, "#table details[open] table") == [("–", "Guest 51"), ("–", "Guest 52")]


def test_the_match_list_shortens_a_large_free_for_all(league, viewer):
    play(league, *(f"Runner {number}" for number in range(1, 9)))
    page = match_list(viewer, league)
    assert page.texts(".matches bdi") == [f"Runner {number}" for number in range(1, 6)]
    assert listed_matches(page)[0].endswith("and 3 more")


def test_the_match_list_pages_through_every_match_once(league, viewer):
    played = [play(league, "Ana", "Ben", on=number % 3) for number in range(25)]
    addresses = [league.url("match", match.pk) for match in played]
    first = match_list(viewer, league)
    second = first.follow("Older")
    listed = [url for _, url in first.links(".matches") + second.links(".matches")]
    assert listed[::-1] == addresses[0::3] + addresses[1::3] + addresses[2::3]
    assert second.texts(".paging a") == ["Newest"]
    assert listed_matches(second.follow("Newest")) == listed_matches(first)


def test_the_match_list_shows_days_results_and_changes(league, viewer):
    play(league, "Ana", "Ben", places=[2, 1], scores=[7, 11])
    play(league, "Cat", "Dev", places=[1, 1])
    play(league, "Ana+Ben", "Cat+Dev", on=1)
    set_void(league, COMMAND, [play(league, "Dev", "Ana", on=1).pk], True)
    page = match_list(viewer, league)
    assert page.texts(".matches .won bdi") == ["Dev", "Ana", "Ben", "Ben"]
    assert page.texts(".matches li") == [
        "Tue 11 Mar 2025 Dev won Ana void",
        "Ana +16.0 & Ben +16.0 won Cat −16.0 & Dev −16.0",
        "Mon 10 Mar 2025 Cat 0.0 draw Dev 0.0 draw",
        "Ben +16.0 11 Ana −16.0 7",
    ]


def test_the_match_list_shows_only_its_boards_matches_and_changes(darts, viewer):
    overall = match_list(viewer, darts)
    assert len(listed_matches(overall)) == 3
    assert listed_matches(overall)[1] == "Dev +16.7 won Ana −16.7 Darts"
    assert listed_matches(overall.follow("Darts")) == ["Dev +16.0 won Ana −16.0"]
    assert listed_matches(overall.follow("Doubles")) == [
        "Ana +48.0 & Cat +48.0 won Ben −48.0 & Dev −48.0"
    ]


def test_going_to_a_date_lists_that_day_and_those_before_on_the_same_board(darts, viewer):
    overall = match_list(viewer, darts)
    second_day = {"Go to a date": "2025-03-11"}
    assert overall.press("Go", second_day).texts(".day") == ["Tue 11 Mar 2025", "Mon 10 Mar 2025"]
    assert "No matches up to that date." in overall.follow("Doubles").press("Go", second_day).text


def test_a_players_page_has_a_chart_a_peak_and_a_record(league, viewer):
    play(league, "Ana", "Ben")
    play(league, "Ben", "Ana", on=1)
    page = players_page(viewer, league, "Ana")
    assert page.heading == "Ana"
    assert "Rating, provisional 1499 Rank 2 of 2 Peak 1516 W–D–L 1–0–1" in page.text
    assert "Why the last rated match moved it by −17.5" in page.text
    [line] = page.html.select(".chart polyline")
    assert line["data-labels"] == "Start: 1500|10 Mar 2025: 1516|11 Mar 2025: 1499"
    assert listed_matches(page) == ["Ben +17.5 won Ana −17.5", "Ana +16.0 won Ben −16.0"]


def test_a_players_page_on_a_board_has_only_that_boards_figures(darts, viewer):
    page = players_page(viewer, darts, "Ana").follow("Darts")
    assert "Rating, provisional 1484 Rank 2 of 2" in page.text
    assert figures(page)["W–D–L"] == "0–0–1"
    assert page.html.select_one(".chart polyline")["data-labels"] == "Start: 1500|11 Mar 2025: 1484"
    assert listed_matches(page) == ["Dev +16.0 won Ana −16.0"]
    assert [row["Opponent"] for row in page.rows("#opponents table")] == ["Dev"]
    assert "No matches here yet." in players_page(viewer, darts, "Ben").follow("Darts").text


def test_a_merged_players_old_address_leads_to_the_one_who_was_kept(league, actor, viewer):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Dev")
    bookmarked = players_page(viewer, league, "Cat")
    merge_players(league, actor, player(league, "Cat").pk, player(league, "Ana").pk)
    assert bookmarked.reload().heading == "Ana"


@pytest.mark.parametrize("sides", [("Ben", "Ana"), ("Ben+Cat", "Ana"), ("Ben", "Ana+Dev")])
def test_a_matchs_calculator_link_gives_the_same_change(league, viewer, actor, sides):
    change_settings(league, actor, parameters={"elo": {"home_advantage": 50}})
    play(league, "Ana", "Ben")
    page = viewer.open(league.url("match", play(league, *sides, weight=2, home=1).pk))
    change = re.search(r"= (\+\d+\.\d)\.", page.text)[1]
    assert page.texts(".rating-move")[0].endswith(f" {change}")
    calculator = page.follow("Try these numbers", within="main section:first-of-type")
    assert f"A wins {change}" in calculator.text


def test_a_match_is_explained_with_its_numbers(league, viewer):
    play(league, "Ana", "Ben")
    play(league, "Ben", "Ana")
    page = match_list(viewer, league).follow("Ben +17.5 won")
    assert page.heading == "Ben beat Ana"
    assert page.texts("main section h2") == ["Ben", "Ana"]
    assert page.texts(".rating-move") == ["1484.0 → 1501.5 +17.5", "1516.0 → 1498.5 −17.5"]
    assert page.texts(".steps li") == [
        "A rating of 1484.0 against 1516.0 is expected to score 0.454.",
        "A win scores 1.",
        "K 32 × (1 − 0.454) = +17.5.",
        "A rating of 1516.0 against 1484.0 is expected to score 0.546.",
        "A loss scores 0.",
        "K 32 × (0 − 0.546) = −17.5.",
    ]


def test_a_match_is_explained_on_each_board_that_rates_it(darts, viewer):
    overall = match_list(viewer, darts).follow("Dev +16.7 won")
    assert overall.texts("[aria-label=Boards] a") == ["Overall", "Darts"]
    assert "Tuesday 11 March 2025 · Darts" in overall.text
    assert overall.texts(".rating-move") == ["1500.0 → 1516.7 +16.7", "1516.0 → 1499.3 −16.7"]
    on_darts = overall.follow("Darts")
    assert on_darts.texts(".rating-move") == ["1500.0 → 1516.0 +16.0", "1500.0 → 1484.0 −16.0"]


def test_a_match_shows_its_score_time_weight_and_note(league, viewer):
    play(league, "Ana", "Ben", scores=[11, 7], weight=2, note="The final", time=dt.time(19, 30))
    page = match_list(viewer, league).follow("Ana +32.0")
    assert "Ana beat Ben 11–7 Monday 10 March 2025, 19:30 · weight 2 The final Ana" in page.text


def test_a_free_for_all_shows_each_place_and_score(league, viewer):
    play(league, "Ana", "Ben", "Cat", places=[3, 1, 2], scores=[10, 30, 20])
    listed = match_list(viewer, league)
    assert listed_matches(listed) == ["1. Ben +16.0 30 2. Cat 0.0 20 3. Ana −16.0 10"]
    assert listed.follow("1. Ben").texts("main section h2") == [
        "Ben place 1, scored 30",
        "Cat place 2, scored 20",
        "Ana place 3, scored 10",
    ]


def test_a_match_says_when_it_has_been_corrected_or_is_void(league, actor, viewer):
    match = play(league, "Ana", "Ben")
    page = match_list(viewer, league).follow("Ana +16.0")
    assert "corrected" not in page.text
    assert "void" not in page.text

    correct_match(league, actor, match.pk, 1, result("Ben", "Ana"))
    corrections = page.reload().follow("corrected")
    assert "Before: Ana beat Ben, 10 Mar 2025 After: Ben beat Ana, 10 Mar 2025" in corrections.text

    set_void(league, actor, [match.pk], True)
    assert "This match is void, and counts for nothing." in page.reload().text
    assert page.reload().texts(".rating-move") == []


def test_ids_are_looked_up_within_the_league(league, viewer, actor):
    match = play(league, "Ana", "Ben")
    other = create_league(actor, name="Other")
    assert viewer.open(league.url("match", match.pk)).heading == "Ana beat Ben"
    for url in other.url("match", match.pk), other.url("player", player(league, "Ana").pk):
        page = viewer.open(url)
        assert page.status == 404
        assert "Ana" not in page.text


@pytest.mark.parametrize(
    "query", ["page=x", "before=" + "9" * 30, "on=9999-12-31", "on=x", "before=²"]
)
@pytest.mark.parametrize("page", ["leaderboard", "matches"])
def test_a_mangled_address_still_shows_the_page(league, viewer, page, query):
    play(league, "Ana", "Ben")
    shown = viewer.open(f"{league.url(page)}?{query}")
    assert shown.heading.lower() == page
    assert listed_matches(shown) == ["Ana +16.0 won Ben −16.0"]
