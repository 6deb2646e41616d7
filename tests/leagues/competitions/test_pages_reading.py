"""Following a competition, with no account."""

import re

import pytest

from leagues.settings.services.leagues import change_settings
from tests.browsing import Browser
from tests.crawling import crawl, kind_of
from tests.full_competitions import add_competitions
from tests.helpers import force, player
from tests.leagues.competitions.following import open_form, points, win


def scored(page, meeting, first, second):
    return open_form(page, meeting).press("Save", {"score0": first, "score1": second})


@pytest.fixture
def three_way_tie(club, actor, start):
    """Ana beats Ben 3–0, Ben beats Cat 3–2, and Cat beats Ana 3–1."""
    change_settings(club, actor, sport="table_tennis")
    page = scored(start("round_robin", 3), "Ben v Cat", 3, 2)
    return scored(scored(page, "Ana v Ben", 3, 0), "Cat v Ana", 3, 1)


def test_each_tie_says_what_broke_it(three_way_tie, viewer):
    assert viewer.open(three_way_tie.url).texts(".points-table tbody th") == [
        "Ana ahead of Cat on games won ÷ lost between those level (1.333 to 1.25)",
        "Cat ahead of Ben on games won ÷ lost between those level (1.25 to 0.6)",
        "Ben",
    ]


def test_the_crosstable_has_each_result_from_both_sides(three_way_tie, viewer):
    page = viewer.open(three_way_tie.url).follow("Crosstable")
    assert page.texts(".crosstable tbody tr") == [
        "1 Ana 3 1–3 3–0",
        "2 Cat 3 3–1 2–3",
        "3 Ben 3 0–3 3–2",
    ]


def test_a_swiss_crosstable_has_each_round(club, actor, start):
    change_settings(club, actor, sport="chess")
    page = win(start("swiss", 5), "Ana v Cat")
    page = win(page, "Dev v Ben", ending="walkover")
    rows = page.follow("Crosstable").rows(".crosstable table")
    by_name = {row["Entrant"].split()[1]: row["R1"] for row in rows}
    assert re.fullmatch(r"\dw 1", by_name["Ana"])
    assert re.fullmatch(r"\db −", by_name["Ben"])
    assert by_name["Eli"] == "bye"


def test_an_entrants_name_leads_to_their_fixtures(start, viewer):
    page = viewer.open(start("round_robin", 3).url)
    assert "Not playing: Ana." in page.follow("Rounds", within="nav").text
    ben = page.follow("Ben", within=".points-table")
    assert ben.texts(".fixtures li") == ["Round 1 Ben Cat", "Round 2 Ana Ben"]


def test_a_large_bracket_can_be_shown_from_a_later_round(club, start, viewer):
    page = viewer.open(start("double_elimination", 8).url)
    assert page.texts(".bracket-round > p")[:3] == [
        *("Winners’ round 1", "Winners’ round 2", "Winners’ final")
    ]
    assert "Loser of match 1" in page.text
    later = viewer.open(page.url, last=4)
    assert later.texts(".bracket-round > p")[0] == "Winners’ round 2"


def test_a_players_page_shows_their_next_fixture(club, start, viewer):
    page = start("knockout")
    url = club.url("player", player(club, "Ana").pk)
    assert viewer.open(url).texts(".fixtures li") == ["Cup · Semi-final Ana Dev"]
    win(page, "Ana v Dev")
    assert viewer.open(url).texts(".fixtures li") == ["Cup · Final Ana Winner of match 2"]


def test_chances_follow_the_ratings_and_the_results(start, viewer):
    page = start("knockout")
    chances = viewer.open(page.url).follow("Chances")
    assert {row["Chance"] for row in chances.rows()} == {"25%"}
    win(page, "Ana v Dev")
    # 1516 beats 1500 with a chance of 52.3%.
    shown = {row["Entrant"]: row["Chance"] for row in chances.reload().rows()}
    assert shown == {"Ana": "52%", "Ben": "24%", "Cat": "24%"}


def test_the_tv_view_turns_from_what_is_on_to_the_table(start, viewer):
    page = viewer.open(start("round_robin").url).follow("TV view")
    assert page.texts(".fixtures .match-side") == ["Ana", "Dev", "Ben", "Cat"]
    following = page.html.select_one("[name=page]")["value"]
    assert list(points(viewer.open(page.url, page=following))) == ["Ana", "Ben", "Cat", "Dev"]


def test_pairings_tables_and_brackets_are_printed(club, actor, start, viewer):
    change_settings(club, actor, sport="squash")
    page = scored(start("groups_knockout", 4), "Ana v Dev", 3, 1)
    sheet = viewer.open(page.url).follow("Print")
    assert sheet.texts(".printed-pairings tbody tr") == ["Group A Ana 3–1 Dev", "Group A Ben Cat"]
    assert len(sheet.follow("All rounds").texts(".printed-pairings")) == 4
    assert "3–1" in sheet.follow("Crosstable").text
    assert "1st in Group A" in sheet.follow("Bracket").text


def test_an_embed_has_its_own_address_which_leads_nowhere_and_can_be_revoked(club, start, viewer):
    organise = start("knockout").follow("Organise").press("Create the code to embed")
    code = organise.html.select_one(".copy-box input")["value"]
    url = re.search(r'src="http://[^/]+([^"]+)"', code)[1]
    embedded = viewer.open(url)
    assert "Semi-final Match 1 Ana Dev" in embedded.text
    assert club.secret not in embedded.body.decode()
    assert "X-Frame-Options" not in embedded.response
    force(club, closed=True)
    assert viewer.open(url).status == 404
    force(club, closed=False)
    organise.press("Revoke the code")
    assert viewer.open(url).status == 404


def test_a_league_that_shows_only_its_top_does_so_here_too(club, actor, three_way_tie, viewer):
    change_settings(club, actor, top_shown=1)
    page = viewer.open(three_way_tie.url)
    assert "Cat" not in page.text
    assert "there is no crosstable" in page.follow("Crosstable").text
    assert len(points(three_way_tie.reload())) == 3


@pytest.mark.parametrize("format_key", ["round_robin", "double_elimination", "swiss"])
def test_its_page_takes_few_queries(start, client, django_assert_max_num_queries, format_key):
    url = start(format_key, 8).url
    with django_assert_max_num_queries(12):
        assert client.get(url).status_code == 200


@pytest.mark.parametrize("role", ["viewer", "scorekeeper", "organiser"])
def test_no_link_is_dead_or_turns_its_reader_away(club, actor, scan_poster, role):
    add_competitions(club, actor)
    browser = Browser(actor.user if role == "organiser" else None)
    if role == "scorekeeper":
        browser = scan_poster().browser
    links = crawl(browser, [browser.open(club.url("competitions"))], variant_of=competition_in)
    astray = [link for link in links if link.target.status != 200 or "sign-in" in link.target.path]
    assert [str(link) for link in astray if "sign-in" not in link.path] == []
    reached = {kind_of(link.target.path) for link in links}
    assert reached >= {"competition", "rounds", "crosstable", "chances", "fixture"}
    assert ("draft" in reached, "log" in reached) == (role == "organiser", role != "viewer")


def competition_in(page):
    found = re.search(r"/competitions/(\d+)/", page.path)
    return found and found[1]
