import pytest

from leagues.services.leagues import create_league
from tests.helpers import league_form, play, player, ratings, singles, text

MATCHES = "/admin/leagues/match/"


def test_a_match_is_added(league, admin_client):
    assert "Tuesday Club" in text(admin_client.get(f"{MATCHES}add/"))
    admin_client.post(f"{MATCHES}add/?league={league.pk}", singles())
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_correcting_an_old_match_rates_the_later_ones_again(league, admin_client):
    old = play(league, "Ana", "Ben")
    play(league, "Ana", "Cat", on=1)
    admin_client.post(f"{MATCHES}{old.pk}/change/", singles(winner="draw", version=1))
    assert ratings(league) == {"Ana": 1516, "Ben": 1500, "Cat": 1484}
    assert league.audit.latest("id").via == "admin"


def test_the_apps_validation_applies(league, admin_client):
    match = play(league, "Ana", "Ben")
    response = admin_client.post(f"{MATCHES}{match.pk}/change/", singles("Ana", "Ana", version=1))
    assert "in this match twice" in text(response)


def test_void_and_restore_are_actions(league, admin_client):
    chosen = {"_selected_action": [play(league, "Ana", "Ben").pk]}
    admin_client.post(MATCHES, chosen | {"action": "void_matches"})
    assert ratings(league) == {}
    admin_client.post(MATCHES, chosen | {"action": "restore_matches"})
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_matches_are_found_by_player(league, admin_client):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Dev")
    page = text(admin_client.get(MATCHES, {"q": "DEV", "void__exact": 0}))
    assert "Cat beat Dev" in page
    assert "Ana beat Ben" not in page


def test_a_player_is_corrected_but_cannot_change_league(league, admin_client, actor):
    play(league, "Ana", "Ben")
    url = f"/admin/leagues/player/{player(league, 'Ben').pk}/change/"
    assert "already a player called" in text(admin_client.post(url, {"name": "ana"}))
    other = create_league(actor, name="Other")
    admin_client.post(url, {"name": "Benno", "starting_rating": 1700, "league": other.pk})
    assert ratings(league) == {"Benno": 1675.6881, "Ana": 1524.3119}


def test_a_league_is_corrected_but_not_its_derived_numbers(league, admin_client):
    play(league, "Ana", "Ben")
    url = f"/admin/leagues/league/{league.pk}/change/"
    assert "Newcomer" in text(admin_client.get(url))
    admin_client.post(url, league_form(elo_k=10, match_count=99))
    assert ratings(league) == {"Ana": 1505, "Ben": 1495}


@pytest.mark.parametrize("model", ["match", "player", "league"])
def test_nothing_can_be_deleted(league, admin_client, model):
    pk = {"match": play(league, "Ana", "Ben"), "player": player(league, "Ana"), "league": league}[
        model
    ].pk
    admin_client.post(f"/admin/leagues/{model}/{pk}/delete/", {"post": "yes"})
    action = {"action": "delete_selected", "_selected_action": [pk], "post": "yes"}
    admin_client.post(f"/admin/leagues/{model}/", action)
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}
