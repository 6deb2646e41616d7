import pytest

from leagues.core.change import COMMAND
from leagues.core.errors import Refusal
from leagues.matches.services.corrections import set_void
from leagues.players.services.roster import edit_player
from leagues.settings.services.leagues import change_settings
from ratings.systems import SYSTEMS
from tests.helpers import day, play, player, ratings
from tests.ratings.test_api import board, post
from tests.reading import figures, rows_by_name

LOG = [("Ana", "Ben", 0), ("Cat", "Ana", 3), ("Dev", "Cat", 4), ("Ben", "Ana", 40)]


@pytest.fixture
def played(league):
    return [play(league, winner, loser, on=on) for winner, loser, on in LOG]


def choose_system(browser, league, system):
    return browser.open(league.url("settings")).press("Save settings", {"system": system})


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_league_and_the_api_agree(league, played, olga, client, system):
    choose_system(olga, league, system)
    matches = [{"teams": [[a], [b]], "timestamp": day(on).isoformat()} for a, b, on in LOG]
    by_the_api = board(post(client, {"algorithm": system, "matches": matches}))
    assert ratings(league) == by_the_api

    page = olga.open(league.get_absolute_url())
    assert f"Rated by {SYSTEMS[system].name}." in page.text
    assert list(rows_by_name(page)) == list(by_the_api)
    for name, row in rows_by_name(page).items():
        shown = row["Rating"].split()[0].replace("−", "-")
        assert float(shown) == round(by_the_api[name], SYSTEMS[system].decimals)


def test_switching_back_gives_the_same_numbers(league, played, actor):
    change_settings(league, actor, parameters={"elo": {"k": 20}})
    edit_player(league, actor, player(league, "Ana").pk, starting_rating=1720)
    before = ratings(league, digits=12)
    change_settings(league, actor, system="openskill", parameters={"openskill": {"beta": 3}})
    assert ratings(league) != before
    change_settings(league, actor, system="elo")
    assert ratings(league, digits=12) == before


@pytest.mark.parametrize(
    ("system", "start"), [("glicko2", "1100"), ("fide", "1100"), ("openskill", "3.4")]
)
def test_a_starting_rating_survives_a_switch(league, actor, viewer, system, start):
    edit_player(league, actor, player(league, "Ana").pk, starting_rating=1100)
    change_settings(league, actor, starting_rating=1000, system=system)
    page = viewer.open(league.url("player", player(league, "Ana").pk))
    assert f"The first starts from a rating of {start}." in page.text


def test_fide_is_refused_for_a_log_with_doubles_and_doubles_under_fide(league, olga):
    doubles = play(league, "Ana+Ben", "Cat+Dev")
    refused = choose_system(olga, league, "fide")
    assert "FIDE rates only one player against another. A match on 2025-03-10" in refused.text
    assert ratings(league)["Ana"] == 1516

    set_void(league, COMMAND, [doubles.pk], True)
    opened_earlier = olga.open(league.url("log")).press("Doubles")
    choose_system(olga, league, "fide")
    assert "Doubles" not in olga.open(league.url("log")).text
    match = {"p0_0": "Ana", "p0_1": "Cat", "p1_0": "Ben", "winner": "0"}
    assert "FIDE rates only one" in opened_earlier.press("Save", match).text
    assert ratings(league) == {}
    with pytest.raises(Refusal, match="FIDE rates only one"):
        set_void(league, COMMAND, [doubles.pk], False)


@pytest.mark.parametrize(
    ("system", "on_the_board", "explained"),
    [
        ("glicko2", "1662 ? ±290", "With a deviation of ±350, this one moved by +162.2."),
        ("openskill", "3.4 ? μ 27.6 σ 8.1", "27.64 − 3 × 8.07 ≈ 3.44."),
        ("fide", "1520 ?", "K is 40 for newcomers and juniors: 40 × (1 − 0.50) = +20.0."),
    ],
)
def test_pages_show_each_systems_own_quantities(
    league, actor, viewer, system, on_the_board, explained
):
    change_settings(league, actor, system=system)
    play(league, "Ana", "Ben")
    page = viewer.open(league.get_absolute_url())
    assert rows_by_name(page)["Ana"]["Rating"] == on_the_board
    match = page.follow("won", within=".matches")
    assert explained in match.texts(".steps")[0]


def test_a_players_page_shows_the_systems_own_quantities(league, actor, viewer):
    change_settings(league, actor, system="glicko2")
    play(league, "Ana", "Ben")
    shown = figures(viewer.open(league.get_absolute_url()).follow("Ana", within="#table"))
    assert shown["Deviation"] == "±290"
    assert float(shown["Volatility"]) == pytest.approx(0.06, abs=0.0001)


def test_a_birth_year_counts_but_is_never_shown_to_viewers(league, actor, olga, viewer):
    change_settings(league, actor, system="fide")
    roster = olga.open(league.url("roster"))
    for name, born in ("Ana", 2011), ("Ben", 1971):
        roster = roster.follow(name).press("Save", {"Birth year": born, "Games already rated": 50})
    assert "Ana born 2011" in roster.text

    play(league, "Ana", "Ben")
    assert ratings(league) == {"Ana": 1520, "Ben": 1490}
    leaderboard = viewer.open(league.get_absolute_url())
    ana = leaderboard.follow("Ana", within="#table")
    match = ana.follow("Why the last rated match moved it by +20.0")
    for page in leaderboard, ana, match:
        assert "Ana" in page.text
        assert "2011" not in page.text
