import pytest

from leagues.results import Refusal
from leagues.services.change import COMMAND
from leagues.services.leagues import change_settings
from leagues.services.matches import set_void
from leagues.services.players import edit_player
from ratings.systems import SYSTEMS
from tests.helpers import day, league_form, play, player, ratings, singles, text
from tests.ratings.test_api import board, post

LOG = [("Ana", "Ben", 0), ("Cat", "Ana", 3), ("Dev", "Cat", 4), ("Ben", "Ana", 40)]


@pytest.fixture
def played(league):
    return [play(league, winner, loser, on=on) for winner, loser, on in LOG]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_league_and_the_api_agree(league, played, signed_in, system):
    signed_in.post(league.url("settings"), league_form(system=system))
    matches = [{"teams": [[a], [b]], "timestamp": day(on).isoformat()} for a, b, on in LOG]
    assert ratings(league) == board(post(signed_in, {"algorithm": system, "matches": matches}))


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
def test_a_starting_rating_survives_a_switch(league, actor, client, system, start):
    edit_player(league, actor, player(league, "Ana").pk, starting_rating=1100)
    change_settings(league, actor, starting_rating=1000, system=system)
    assert f"a rating of {start}." in text(
        client.get(league.url("player", player(league, "Ana").pk))
    )


def test_fide_is_refused_for_a_log_with_doubles_and_doubles_under_fide(league, signed_in):
    doubles = play(league, "Ana+Ben", "Cat+Dev")
    page = text(signed_in.post(league.url("settings"), league_form(system="fide")))
    assert "FIDE rates only one player against another. A match on 2025-03-10" in page
    assert ratings(league)["Ana"] == 1516

    set_void(league, COMMAND, [doubles.pk], True)
    signed_in.post(league.url("settings"), league_form(system="fide"))
    assert "FIDE rates only one" in text(signed_in.post(league.url("log"), singles(p0_1="Cat")))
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
    league, actor, client, system, on_the_board, explained
):
    change_settings(league, actor, system=system)
    match = play(league, "Ana", "Ben")
    assert on_the_board in text(client.get(league.get_absolute_url()))
    assert explained in text(client.get(league.url("match", match.pk)))


def test_a_birth_year_counts_but_is_never_shown_to_viewers(league, actor, signed_in, client):
    change_settings(league, actor, system="fide")
    for name, born in ("Ana", 2011), ("Ben", 1971):
        details = {"name": name, "birth_year": born, "earlier_games": 50}
        signed_in.post(league.url("edit_player", player(league, name).pk), details)
    match = play(league, "Ana", "Ben")
    assert ratings(league) == {"Ana": 1520, "Ben": 1490}
    for url in league.url("player", player(league, "Ana").pk), league.url("match", match.pk):
        assert "2011" not in text(client.get(url))
