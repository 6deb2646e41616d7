import pytest

from leagues.models import League
from ratings.models import History
from tests.helpers import league_form, play, player, ratings, text


def test_a_new_league_is_unlisted_and_belongs_to_its_creator(signed_in, client, organiser):
    signed_in.post("/new/", league_form(name="Chess", time_zone="Europe/Oslo", elo_k=24))
    league = organiser.leagues.get()
    assert (league.time_zone, league.rating_system.params["k"]) == ("Europe/Oslo", 24)
    assert "Chess" not in text(client.get("/"))
    assert b"noindex" in client.get(league.get_absolute_url()).content


@pytest.mark.parametrize(
    "bad", [{"name": " "}, {"time_zone": "../x"}, {"elo_k": 0}, {"starting_rating": "inf"}]
)
def test_bad_settings_create_nothing(signed_in, bad):
    assert list(signed_in.post("/new/", league_form(**bad)).context["form"].errors) == list(bad)
    assert not League.objects.exists()


def test_changing_k_or_the_start_rates_everything_again(league, signed_in):
    play(league, "Ana", "Ben")
    signed_in.post(league.url("settings"), league_form(elo_k=20, starting_rating=1000))
    assert ratings(league) == {"Ana": 1010, "Ben": 990}


def test_a_pasted_list_is_read_as_people_type_it(league, signed_in):
    pasted = "Eli\t1620\r\n\r\n2. Fay Lo, 1400.5\n- Gus 1700\nTable 2\nOak, Hal\nIda (1300)\nJo;900"
    signed_in.post(league.url("roster"), {"players": pasted})
    assert dict(league.players.order_by("id")[4:].values_list("name", "starting_rating")) == {
        "Eli": 1620,
        "Fay Lo": 1400.5,
        "Gus": 1700,
        "Table 2": None,
        "Oak, Hal": None,
        "Ida": 1300,
        "Jo": 900,
    }


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("Eli\nＡＮＡ ", "Line 2: There is already a player called"),
        ("Zoë  Weiß\nZoe\u0308 WEISS", "Line 2: There is already"),
        ("Eli, 99999", "A rating is from 0 to 10,000"),
        ("Eli\t1,620", "thousands separator"),
        ("Kid One, 1200, 2015", "only a name and one rating"),
        ("x" * 101, "from 1 to 100 characters"),
    ],
)
def test_a_bad_list_adds_nobody_and_is_kept(league, signed_in, pasted, message):
    response = signed_in.post(league.url("roster"), {"players": pasted})
    assert message in text(response)
    assert pasted.strip() in response.content.decode()
    assert league.players.count() == 4


def test_a_player_cannot_take_anothers_name(league, signed_in):
    response = signed_in.post(league.url("edit_player", player(league, "Ben").pk), {"name": "ANA"})
    assert "already a player called" in text(response)


def test_only_a_player_without_matches_can_be_removed(league, signed_in):
    play(league, "Ana", "Ben")
    refused = signed_in.post(league.url("remove_player", player(league, "Ana").pk))
    signed_in.post(league.url("remove_player", player(league, "Cat").pk))
    assert "archive or merge them instead" in text(refused)
    assert sorted(league.players.values_list("name", flat=True)) == ["Ana", "Ben", "Dev"]


def test_the_demo_is_lifelike_and_goes_without_a_trace(signed_in):
    assert "Create a league Try a demo league" in text(signed_in.get("/"))
    page = signed_in.post("/new/demo/", follow=True)
    demo = League.objects.get()
    assert max(ratings(demo).values()) - min(ratings(demo).values()) > 250
    assert "Not ranked: 1 player" in text(page)
    assert "not this league’s name" in text(
        signed_in.post(demo.url("delete_league"), {"name": "x"})
    )
    signed_in.post(demo.url("delete_league"), {"name": demo.name})
    assert not League.objects.exists()
    assert not History.objects.exists()
