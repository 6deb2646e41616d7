import pytest

from leagues.models import League
from ratings.models import History
from tests.helpers import entry, play, ratings

CREATE = "Create the league"


def test_a_league_made_by_typing_its_name_is_rated_by_plain_elo(olga):
    league = olga.open("/").follow("Create a league").press(CREATE, {"Name": "Club"})
    roster = league.follow("Add players").press("Add", {"Add players": "Ana\nBen, 1620"})
    match = roster.follow("Log a match").press("Save", entry(score0=11, score1=7))
    assert "1500.0 → 1521.3 +21.3" in match.text
    match.follow("Manage").follow("Settings").press("Save settings")
    assert "1500.0 → 1521.3 +21.3" in match.reload().text


def test_a_new_league_is_unlisted_and_belongs_to_its_creator(olga, viewer, organiser):
    olga.open("/new/").press(CREATE, {"Name": "Chess", "Time zone": "Europe/Oslo", "elo_k": 24})
    league = organiser.leagues.get()
    assert (league.time_zone, league.rating_system.params["k"]) == ("Europe/Oslo", 24)
    assert "Chess" not in viewer.open("/").text
    assert b"noindex" in viewer.open(league.get_absolute_url()).body


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("name", " ", "required"),
        ("name", "\u200b\u3164", "required"),
        ("elo_k", 0, "greater than or equal to 1"),
        ("starting_rating", "inf", "Enter a number"),
    ],
)
def test_bad_settings_create_nothing(olga, field, typed, message):
    refused = olga.open("/new/").press(CREATE, {"name": "Club", field: typed})
    assert message in refused.form(CREATE).error(field)
    assert len(refused.texts(".errorlist")) == 1
    assert not League.objects.exists()


def test_a_time_zone_that_no_page_offers_is_refused(olga):
    page = olga.open("/new/")
    page.html.select_one("[name=time_zone] [selected]")["value"] = "../x"
    assert "valid choice" in page.press(CREATE, {"name": "Club"}).form(CREATE).error("time_zone")


def test_changing_k_or_the_start_rates_everything_again(league, olga):
    play(league, "Ana", "Ben")
    olga.open(league.url("settings")).press("Save settings", {"elo_k": 20, "starting_rating": 1000})
    assert ratings(league) == {"Ana": 1010, "Ben": 990}


def test_the_margin_can_be_turned_on_and_off(league, olga):
    play(league, "Ana", "Ben", scores=[11, 7])
    saved = olga.open(league.url("settings")).press("Save settings", {"elo_margin": True})
    assert ratings(league)["Ana"] == 1525.751  # 16 × ln 5
    assert "Did you mean to count" not in saved.text
    saved.press("Save settings", {"elo_margin": False})
    assert ratings(league)["Ana"] == 1516


def test_the_demo_is_lifelike_and_goes_without_a_trace(olga):
    page = olga.open("/").press("Try a demo league")
    demo = League.objects.get()
    assert max(ratings(demo).values()) - min(ratings(demo).values()) > 250
    assert "Not ranked: 2 players" in page.text
    assert "Greta Kovács inactive" in page.text
    assert "Yusuf Demir needs " in page.text
    refused = page.follow("Remove it").press("Delete for good", {"name": "x"})
    assert "not this league’s name" in refused.text
    refused.press("Delete for good", {"name": demo.name})
    assert not League.objects.exists()
    assert not History.objects.exists()
