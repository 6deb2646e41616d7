"""Each role follows the links of a full league, and each link must land where it says."""

import re
from dataclasses import dataclass
from functools import cache

import pytest
from django.contrib.auth.models import Permission, User
from django.db import transaction

from leagues.core.change import Actor
from leagues.models import League
from tests.browsing import Browser, words
from tests.crawling import Link, crawl, kind_of, query_of
from tests.full_league import DUPLICATE, NAMES, build_full_league

pytestmark = pytest.mark.django_db

# The kinds of page that each role must reach by links, at the least.
VIEWERS_PAGES = {
    "api:openapi-view",
    "about",
    "calculator",
    "converter",
    "corrections",
    "high_scores",
    "home",
    "leaderboard",
    "match",
    "matches",
    "on_now",
    "player",
    "printout",
    "seasons",
    "earlier_evenings",
    "tonight",
    "tonight_wall",
    "versus",
    "wall",
}
ORGANISERS_PAGES = VIEWERS_PAGES | {
    "add_game",
    "anonymise",
    "audit",
    "boards",
    "compare",
    "correct",
    "create_league",
    "delete_league",
    "edit_game",
    "edit_player",
    "edit_season",
    "export",
    "import",
    "log",
    "look",
    "manage",
    "manage_seasons",
    "merge",
    "organisers",
    "password",
    "poster",
    "remove_season",
    "roster",
    "settings",
    "sharing",
    "undo",
    "void",
}
OWNERS_PAGES = ORGANISERS_PAGES | {
    "admin:auth_user_change",
    "admin:auth_user_changelist",
    "admin:index",
    "admin:leagues_league_change",
    "admin:leagues_league_changelist",
    "admin:leagues_match_add",
    "admin:leagues_match_change",
    "admin:leagues_match_changelist",
    "admin:leagues_player_change",
    "admin:leagues_player_changelist",
    "people",
}
PAGES_OF = {
    "viewer": VIEWERS_PAGES | {"sign_in"},
    "scorekeeper": VIEWERS_PAGES | {"sign_in", "log"},
    "organiser": ORGANISERS_PAGES,
    "owner": OWNERS_PAGES,
}

MATCH_PAGES = {"match", "correct", "void", "undo", "admin:leagues_match_change"}
PLAYER_PAGES = {"player", "edit_player", "anonymise", "admin:leagues_player_change"}
BOARD_PAGES = {
    "leaderboard",
    "match",
    "matches",
    "player",
    "printout",
    "seasons",
    "tonight",
    "versus",
    "wall",
}

# The kinds of page that these words promise, outside the admin site.
PROMISES = {
    "Add a game": {"add_game"},
    "Admin site": {"admin:index"},
    "All evenings": {"earlier_evenings"},
    "Anonymise": {"anonymise"},
    "API": {"api_docs"},
    "Audit trail": {"audit"},
    "Back to sharing": {"sharing"},
    "Boards": {"boards"},
    "Calculator": {"calculator"},
    "Converter": {"converter"},
    "Correct": {"correct"},
    "corrected": {"corrections"},
    "Corrections": {"corrections"},
    "Corrections to earlier results": {"corrections"},
    "Create a league": {"create_league"},
    "Current table": {"leaderboard"},
    "Delete": {"delete_league"},
    "Edit": {"edit_player"},
    "Final table": {"leaderboard"},
    "Full House": {"leaderboard"},
    "Head to head": {"versus"},
    "High scores": {"high_scores"},
    "History": {"audit"},
    "Import, export": {"import"},
    "Just work out fair games": {"tonight"},
    "Leaderboard": {"leaderboard"},
    "Log": {"log"},
    "Log a match": {"log"},
    "Log it": {"log"},
    "Manage": {"manage"},
    "Matches": {"matches"},
    "Merge duplicates": {"merge"},
    "On now": {"on_now"},
    "Organisers": {"organisers"},
    "Organisers sign in": {"sign_in"},
    "Password": {"password"},
    "People": {"people"},
    "Players": {"roster"},
    "Print or copy": {"printout"},
    "Rating moved without a game? See the corrections": {"corrections"},
    "Restore": {"void"},
    "Seasons": {"seasons", "manage_seasons"},
    "Settings": {"settings"},
    "Sharing": {"sharing"},
    "Sign in": {"sign_in"},
    "Start a season": {"manage_seasons"},
    "Today": {"leaderboard"},
    "Tonight": {"tonight"},
    "Try these numbers in the calculator": {"calculator"},
    "TV view": {"wall", "tonight_wall"},
    "Undo": {"undo"},
    "Void": {"void"},
    "Which system fits us?": {"compare"},
}

A_NAME = re.compile(rf"\b(?:{'|'.join(NAMES)})\b")


@dataclass
class Tour:
    role: str
    league: League
    links: list[Link]

    @property
    def working_links(self):
        """The others fail one test, and need not fail the rest."""
        return [link for link in self.links if link.target.status == 200]

    def links_to(self, kinds):
        return [link for link in self.working_links if kind(link.target) in kinds]


@pytest.fixture(scope="module", params=PAGES_OF)
def tour(request, django_db_setup, django_db_blocker):
    """One role's crawl. It is made once for all the tests, and leaves nothing in the database."""
    with django_db_blocker.unblock(), transaction.atomic():
        organiser = User.objects.create_user("olga")
        organiser.user_permissions.add(Permission.objects.get(codename="add_league"))
        league = build_full_league(Actor(organiser))
        browser = browser_of(request.param, league, organiser)
        links = crawl(browser, first_pages(browser, league), variant_of=is_on_a_games_board)
        transaction.set_rollback(True)
    yield Tour(request.param, league, links)
    for remembering in match_of, players_of, board_of:
        remembering.cache_clear()


def browser_of(role, league, organiser):
    owner = User.objects.create_superuser("admin")
    browser = Browser({"organiser": organiser, "owner": owner}.get(role))
    if role == "scorekeeper":
        browser.open(league.url("scorekeeper", league.scorekeeper_token))
    return browser


def first_pages(browser, league):
    """Where a visitor begins, and pages that only a form leads to."""
    leaderboard = browser.open(league.get_absolute_url())
    tonight = browser.open(league.url("tonight"), fair="").follow("Darts")
    here = dict.fromkeys(["Ana", "Ben", "Cat", "Dev"], True)
    boards = [browser.open(url) for _, url in leaderboard.links("[aria-label=Boards]")]
    return [
        leaderboard,
        *boards,
        leaderboard.follow("Darts").press("Show", {"As of": "2025-03-20"}),
        tonight.press("Make the round", here),
    ]


def kind(page):
    return kind_of(page.path)


def names_in(text):
    return A_NAME.findall(text)


def match_in(text):
    """In the full league, a match is told by its three best-placed players."""
    text = text.replace(DUPLICATE, "Ben")  # the audit trail keeps the name from before the merge
    return set(names_in(text)[:3])


@cache
def match_of(page):
    """The match that a page is about, which it names before any other."""
    content = page.html.select_one("#content, main")
    if kind(page) == "admin:leagues_match_change":
        return match_in(" ".join(players_in_the_form(page)))
    for element in content.select("h1, p, li"):
        if match := match_in(words(element)):
            return match
    return None


def players_in_the_form(page):
    seats = page.html.select(".match-form .seats input")
    return [seat["value"] for seat in seats if seat.get("value")]


@cache
def players_of(page):
    """Whom a page is about."""
    if kind(page) == "versus":
        return names_in(" ".join(page.texts("main option[selected]")))
    return names_in(words(page.html.title)) or names_in(" ".join(page.texts("h1")))


@cache
def board_of(page):
    """The board that a page says it shows."""
    if chosen := page.texts("nav[aria-label=Boards] [aria-current]"):
        return chosen[0]
    if kind(page) in ("wall", "printout"):
        return page.heading.partition(": ")[2] or "Overall"
    return "Overall"


def is_on_a_games_board(page):
    return board_of(page) in ("Darts", "Golf")


def row_of(link):
    """The words of the list item or table row in which a link stands."""
    row = link.anchor.find_parent(["li", "tr"])
    return words(row) if row else ""


def is_a_board_pill(link):
    return link.anchor.parent.get("aria-label") == "Boards"


def assert_all(links, lands_well):
    """It takes at least one link to pass."""
    assert links, "the crawl met no such link"
    astray = sorted({str(link) for link in links if not lands_well(link)})
    if astray:
        pytest.fail("\n".join([f"{len(astray)} links go astray:", *astray[:10]]))


def test_the_crawl_reaches_every_kind_of_page(tour):
    reached = {kind(link.target) for link in tour.working_links}
    assert PAGES_OF[tour.role] - reached == set()


def test_the_crawl_reaches_every_match_player_and_board(tour):
    matches = {frozenset(match_of(link.target)) for link in tour.links_to({"match"})}
    players = {players_of(link.target)[0] for link in tour.links_to({"player"})}
    assert len(matches) == 25
    assert players >= {"Ana", "Ben", "Cat", "Dev", "Eli", "Gus", "Ivo", "Lea"}
    boards = {board_of(link.target) for link in tour.links_to({"leaderboard"})}
    assert boards == {"Overall", "Singles", "Doubles", "Darts", "Golf"}


def test_no_link_is_dead_or_turns_its_reader_away(tour):
    def opens(link):
        is_sent_to_sign_in = kind(link.target) in ("sign_in", "admin:login")
        is_turned_away = is_sent_to_sign_in and link.target.path != link.path
        return link.target.status == 200 and not is_turned_away

    assert_all(tour.links, opens)


def test_a_link_to_part_of_a_page_finds_that_part(tour):
    links = [link for link in tour.working_links if link.fragment]
    assert {"main", "matches"} <= {link.fragment for link in links}
    assert_all(links, lambda link: link.target.html.find(id=link.fragment))


def test_a_link_leads_to_the_kind_of_page_that_its_words_promise(tour):
    links = [
        link
        for link in tour.working_links
        if link.text in PROMISES and not kind(link.source).startswith("admin:")
    ]
    assert_all(links, lambda link: kind(link.target) in PROMISES[link.text])


def test_a_link_with_a_players_name_lands_on_that_player(tour):
    def lands_on_the_player(link):
        named = names_in(link.text)
        if kind(link.target) == "versus":
            return players_of(link.target) == players_of(link.source) + named
        if kind(link.target) == "merge":
            kept = re.search(r"go to (\w+)", link.target.text)
            return kept and [kept[1]] == named
        return players_of(link.target) == named

    links = [link for link in tour.working_links if len(names_in(link.text)) == 1]
    assert {"leaderboard", "match", "player", "wall"} <= {kind(link.source) for link in links}
    assert_all(links, lands_on_the_player)


def test_a_name_in_a_table_or_on_a_match_opens_the_players_own_page(tour):
    links = [
        link
        for link in tour.working_links
        if kind(link.source) in ("leaderboard", "wall", "match") and len(names_in(link.text)) == 1
    ]
    assert_all(links, lambda link: kind(link.target) == "player")


def test_a_link_that_tells_of_a_match_lands_on_that_match(tour):
    def lands_on_the_match(link):
        is_a_match = kind(link.target) in ("match", "admin:leagues_match_change")
        return is_a_match and match_of(link.target) == match_in(link.text)

    links = [
        link
        for link in tour.working_links
        if len(names_in(link.text)) > 1 and kind(link.source) != "merge"
    ]
    listing = {"corrections", "leaderboard", "matches", "player", "versus"}
    assert listing <= {kind(link.source) for link in links}
    assert_all(links, lands_on_the_match)


def test_what_beating_the_leader_would_earn_leads_to_their_head_to_head(tour):
    links = [link for link in tour.working_links if link.text.startswith("What would beating")]
    assert_all(links, lambda link: kind(link.target) == "versus")


def test_a_players_last_rated_match_is_the_newest_such_in_their_list(tour):
    def lands_on_the_newest(link):
        newest = link.source.texts("#matches li:has(.gain, .fall, .level)")[0]
        change = link.text.split()[-1]
        return match_of(link.target) == match_in(newest) and change in link.target.text

    links = [
        link
        for link in tour.working_links
        if link.text.startswith("Why the last rated") and "before" not in query_of(link.source.url)
    ]
    assert_all(links, lands_on_the_newest)


def test_an_action_on_a_match_is_for_the_match_beside_it(tour):
    """Such as Correct, Void, Undo and Cancel, and the pills of its boards."""

    def keeps_the_match(link):
        beside = match_in(row_of(link)) or match_of(link.source)
        return match_of(link.target) == beside

    links = [
        link
        for link in tour.links_to(MATCH_PAGES)
        if not names_in(link.text) and (kind(link.source) in MATCH_PAGES or names_in(row_of(link)))
    ]
    assert_all(links, keeps_the_match)


def test_an_action_on_a_players_page_is_for_that_player(tour):
    """Such as Edit, Anonymise, Cancel and Older, and the pills of the boards."""
    links = [link for link in tour.links_to(PLAYER_PAGES) if kind(link.source) in PLAYER_PAGES]
    assert_all(links, lambda link: players_of(link.target) == players_of(link.source))


def test_a_boards_pill_shows_the_same_page_for_that_board(tour):
    def changes_only_the_board(link):
        is_same_page = link.target.path == link.source.path
        has_same_players = players_of(link.target) == players_of(link.source)
        has_same_day = query_of(link.target.url).get("on") == query_of(link.source.url).get("on")
        is_on_the_board = board_of(link.target) == link.text
        return is_same_page and has_same_players and has_same_day and is_on_the_board

    assert_all(list(filter(is_a_board_pill, tour.working_links)), changes_only_the_board)


def test_a_link_on_a_boards_page_stays_on_that_board(tour):
    """Only the pills leave it, and the league's own name and navigation."""
    links = [
        link
        for link in tour.links_to(BOARD_PAGES)
        if board_of(link.source) != "Overall"
        and not is_a_board_pill(link)
        and link.text != tour.league.name
        and link.stands_in("main")
    ]
    assert {kind(link.target) for link in links} >= BOARD_PAGES - {"matches", "tonight"}
    assert_all(links, lambda link: board_of(link.target) == board_of(link.source))


def test_older_and_newest_turn_the_pages_of_the_same_list(tour):
    def turns_the_page(link):
        here = set(link.source.texts("main li"))
        there = set(link.target.texts("main li"))
        is_newest = "before" not in query_of(link.target.url)
        is_same_list = link.target.path == link.source.path
        return is_same_list and there - here and is_newest == (link.text == "Newest")

    links = [link for link in tour.working_links if link.text in ("Older", "Newest")]
    assert {"matches", "player"} <= {kind(link.source) for link in links}
    assert_all(links, turns_the_page)


def test_a_season_leads_to_its_own_table(tour):
    def lands_on_the_season(link):
        season = link.anchor.find_parent("section").h2
        return link.target.heading == words(season)

    links = [link for link in tour.working_links if link.text in ("Final table", "Current table")]
    assert {link.text for link in links} == {"Final table", "Current table"}
    assert_all(links, lands_on_the_season)


writers = pytest.mark.parametrize("tour", ["scorekeeper", "organiser", "owner"], indirect=True)
organisers = pytest.mark.parametrize("tour", ["organiser", "owner"], indirect=True)


@writers
def test_a_link_to_log_a_pairing_fills_in_its_players(tour):
    def fills_in_the_players(link):
        pairing = names_in(row_of(link)) or players_of(link.source)
        return players_in_the_form(link.target) == pairing

    links = [link for link in tour.working_links if link.text in ("Log", "Log it")]
    assert {kind(link.source) for link in links} == {"tonight", "versus"}
    assert_all(links, fills_in_the_players)


@writers
def test_a_link_to_log_from_a_games_board_chooses_that_game(tour):
    def chooses_the_game(link):
        chosen = link.target.texts("select[name=game] option[selected]")
        return chosen and chosen[0].startswith(board_of(link.source))

    links = [link for link in tour.links_to({"log"}) if is_on_a_games_board(link.source)]
    assert {link.text for link in links} >= {"Log", "Log it", "Log a match"}
    assert_all(links, chooses_the_game)


@organisers
def test_a_game_or_season_in_a_list_opens_its_own_form(tour):
    links = [
        link
        for link in tour.links_to({"edit_game", "edit_season"})
        if link.text.endswith("Edit") and link.stands_in("li")
    ]
    assert {link.target.heading for link in links} == {"Darts", "Golf", "Winter", "Spring"}
    assert_all(links, lambda link: link.text.startswith(link.target.heading))


@organisers
def test_a_suggested_merge_previews_those_two_players(tour):
    def previews_them(link):
        previewed = link.target.texts("main form p strong")
        return previewed == names_in(link.text)

    links = [link for link in tour.links_to({"merge"}) if len(names_in(link.text)) == 2]
    assert_all(links, previews_them)


def history_links(tour):
    return [link for link in tour.links_to({"audit"}) if link.text == "History"]


@organisers
def test_history_lists_only_the_changes_to_that_match_or_player(tour):
    def is_about_the_same(link):
        changes = link.target.texts("main li")
        if kind(link.source) in MATCH_PAGES:
            match = match_of(link.source)
            merges = [change for change in changes if change.startswith("Players merged")]
            told = [change for change in changes if names_in(change) and change not in merges]
            are_of_its_players = all(match_in(merge) <= match for merge in merges)
            return are_of_its_players and all(match_in(change) == match for change in told)
        about = set(players_of(link.source))
        return all(about <= set(names_in(change)) for change in changes if names_in(change))

    links = history_links(tour)
    assert any(names_in(link.target.text) for link in links)
    assert_all(links, is_about_the_same)


@organisers
def test_history_is_never_empty_since_everything_was_once_added(tour):
    assert_all(history_links(tour), lambda link: link.target.texts("main li"))
