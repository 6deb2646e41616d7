import datetime as dt

import pytest

from leagues.matches.services.corrections import set_void
from leagues.players.services.identity import anonymise_player
from leagues.settings.services.leagues import change_settings
from tests.helpers import day, force, play, player, ratings, standings

SINCE = "When they became a guest or a member, left or came back"


@pytest.fixture
def start_season(league, olga):
    def start_season(name, on, **fields):
        page = olga.open(league.url("manage_seasons"))
        typed = {"earlier": ""} if page.form("Save the season").field("earlier") else {}
        typed |= {"Name": name, "First day": day(on), "pull": 25}
        return page.press("Save the season", typed | fields)

    return start_season


@pytest.fixture
def edit(league, olga):
    def edit(name, fields):
        return olga.open(league.url("edit_player", player(league, name).pk)).press("Save", fields)

    return edit


@pytest.fixture
def champions(league, viewer):
    """Of each finished season, the latest first."""
    return lambda: viewer.open(league.url("seasons")).texts("th:has(.tag) bdi")


@pytest.mark.parametrize(("rule", "ana"), [("carry", 1516), ("pull", 1512), ("reset", 1500)])
def test_what_a_new_season_does_to_ratings(league, start_season, rule, ana):
    play(league, "Ana", "Ben")
    start_season("Spring", 1, ratings=rule)
    assert ratings(league)["Ana"] == ana
    assert ratings(league, on=day(0))["Ana"] == 1516


def test_a_seasons_table_counts_and_ranks_only_its_own_play(league, start_season, viewer):
    play(league, "Ana", "Ben")
    start_season("Spring", 1)
    play(league, "Ben", "Cat", on=1)
    page = viewer.open(league.get_absolute_url())
    assert [(row["#"], row["W"], row["L"]) for row in page.rows()] == [
        ("1", "1", "0"),
        ("2", "0", "1"),
    ]
    assert standings(page) == {"Ben": ("1", 1501), "Cat": ("2", 1483), "Ana": ("–", 1516)}


def test_a_players_page_tells_their_whole_record_from_the_seasons(league, start_season, viewer):
    play(league, "Ana", "Ben")
    start_season("Spring", 1)
    play(league, "Ben", "Cat", on=1)
    ben = viewer.open(league.url("player", player(league, "Ben").pk))
    assert "W–D–L 1–0–1" in ben.text
    assert "of all time. The leaderboard counts only Spring: 1W 0D 0L." in ben.text
    cat = viewer.open(league.url("player", player(league, "Cat").pk))
    assert "of all time" not in cat.text  # the two records are the same


@pytest.fixture
def winter(clock, league, start_season):
    """A season under way, on its tenth day. Ana leads, and Cat is second."""
    start_season("Winter", -9)
    play(league, "Cat", "Dev", weight=2)
    return play(league, "Ana", "Cat")


@pytest.mark.parametrize("afterwards", ["guest", "left", "anonymised", "inactive sooner"])
def test_a_title_stays_whatever_happens_later(
    clock, league, winter, start_season, edit, champions, actor, afterwards
):
    play(league, "Dev", "Ben", on=0, weight=0.1)
    clock.shift(dt.timedelta(days=30))
    play(league, "Ben", "Dev", on=29, weight=0.1)
    assert "Ana won Winter." in start_season("Spring", 30, ratings="reset").text
    changes = {
        "guest": lambda: edit("Ana", {"Guest": True}),
        "left": lambda: edit("Ana", {"archived": True}),
        "anonymised": lambda: anonymise_player(league, actor, player(league, "Ana").pk),
        "inactive sooner": lambda: change_settings(league, actor, inactive_after=7),
    }
    changes[afterwards]()
    assert champions() == ["Former player 1" if afterwards == "anonymised" else "Ana"]


def test_a_title_follows_a_correction(league, winter, clock, start_season, champions, actor):
    clock.shift(dt.timedelta(days=1))
    start_season("Spring", 1, ratings="reset")
    set_void(league, actor, [winter.pk], True)
    assert champions() == ["Cat"]


@pytest.mark.parametrize("days_before", [0, 1, 20])
@pytest.mark.parametrize("status", ["archived", "is_guest"])
def test_someone_unranked_at_the_end_does_not_become_champion(
    clock, league, winter, start_season, edit, champions, viewer, status, days_before
):
    clock.shift(dt.timedelta(days=30 - days_before))
    edit("Ana", {status: True})
    clock.shift(dt.timedelta(days=days_before))
    as_it_stood = standings(viewer.open(league.get_absolute_url()))
    start_season("Spring", 30, ratings="reset")
    edit("Ana", {status: False})
    assert champions() == ["Cat"]
    assert standings(viewer.open(league.url("seasons")).follow("Final table")) == as_it_stood


def test_someone_who_stopped_coming_does_not_become_champion(league, start_season, champions, olga):
    start_season("Long year", 0)
    play(league, "Ana", "Ben", weight=2)
    play(league, "Cat", "Dev", on=300)
    assert standings(olga.open(league.get_absolute_url()))["Ana"] == ("–", 1532)
    seasons = start_season("Next", 365)
    assert champions() == ["Cat"]
    seasons.follow("Long year").press("Save the season", {"inactive_after": 0})
    assert champions() == ["Ana"]


def test_the_day_of_leaving_can_be_given_and_corrected(
    clock, league, winter, start_season, edit, champions, olga
):
    clock.shift(dt.timedelta(days=40))
    start_season("Spring", 30)
    edit("Ana", {"archived": True, SINCE: day(20)})
    assert champions() == ["Cat"]
    page = olga.open(league.url("edit_player", player(league, "Ana").pk))
    assert "Left on 30 Mar 2025." in page.text
    page.press("Save", {SINCE: day(35)})
    assert champions() == ["Ana"]
    assert "in the future" in edit("Ana", {SINCE: day(41)}).form("Save").error(SINCE)
    assert "Tick Guest or Has left" in edit("Ben", {SINCE: day(3)}).form("Save").error(SINCE)


def test_a_season_cannot_start_centuries_ahead_or_with_another(league, start_season):
    start_season("Spring", 1)
    assert "Another season starts" in start_season("Twin", 1).text
    assert "at most 5 years ahead" in start_season("Later", 99_999).text
    assert league.seasons.count() == 1


def test_the_first_season_can_crown_the_play_before_it(league, start_season, viewer):
    play(league, "Ana", "Ben")
    start_season("Spring", 5, earlier="Winter")
    shown = viewer.open(league.url("seasons")).text
    assert "Winter 10 Mar 2025 to 14 Mar 2025 1 Ana champion" in shown


def test_removing_a_season_is_previewed_and_confirmed(league, start_season):
    play(league, "Ana", "Ben")
    asked = start_season("Spring", 5, ratings="reset", earlier="Winter").follow("Spring")
    asked = asked.follow("Remove it")
    assert "become part of Winter" in asked.text
    assert "Ana 1500 → 1516 +16.0" in asked.text
    assert ratings(league)["Ana"] == 1500
    asked.press("Remove the season")
    assert ratings(league)["Ana"] == 1516


@pytest.mark.parametrize(
    ("change", "said"),
    [("void", "Ana → Cat"), ("merge", "Ana → Cat"), ("remove the next season", "Ana → nobody")],
)
def test_a_preview_says_when_a_title_changes_hands(
    clock, league, winter, start_season, edit, olga, change, said
):
    edit("Ben", {"Guest": True})
    clock.shift(dt.timedelta(days=5))
    seasons = start_season("Spring", 5, ratings="reset")
    pair = {"duplicate": player(league, "Ana").pk, "kept": player(league, "Ben").pk}
    previews = {
        "void": lambda: olga.open(league.url("void", winter.pk)),
        "merge": lambda: olga.open(league.url("merge"), **pair),
        "remove the next season": lambda: seasons.follow("Spring").follow("Remove it"),
    }
    assert f"The champion of Winter changes: {said}" in previews[change]().text
    later = play(league, "Dev", "Cat", on=5)
    assert "champion" not in olga.open(league.url("void", later.pk)).text


def test_the_margin_question_says_when_a_title_would_change_hands(league, olga, start_season):
    play(league, "Ana", "Ben", scores=[11, 0])
    play(league, "Cat", "Dev", scores=[11, 10], weight=1.5)
    start_season("Spring", 1, earlier="Winter")
    olga.open(league.url("settings")).press("Save settings", {"elo_margin": True})
    force(league, margin_in_doubt=True)
    asked = olga.open(league.url("margin")).text
    assert "The champion of Winter changes under plain Elo: Ana → Cat" in asked
