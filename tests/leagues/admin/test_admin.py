import pytest
from django.contrib.auth.models import User

from tests.helpers import entry, play, player, ratings

MATCHES = "/admin/leagues/match/"


def test_a_match_is_added(league, owner):
    owner.open(MATCHES).follow("Add match").follow("Tuesday Club").press("Save", entry())
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_a_used_form_with_another_result_asks_what_to_do(league, owner):
    page = owner.open(f"{MATCHES}add/", league=league.pk)
    page.press("Save", entry())
    asked = page.press("Save", {"winner": "1"})
    assert "This form has already saved “Ana beat Ben”" in asked.text
    asked.press("Replace it with this")
    assert (league.matches.count(), ratings(league)["Ben"]) == (1, 1516)
    asked.press("Save this as another match")
    assert league.matches.count() == 2


def test_correcting_an_old_match_rates_the_later_ones_again(league, owner):
    play(league, "Ana", "Ben")
    play(league, "Ana", "Cat", on=1)
    owner.open(MATCHES).follow("Ana beat Ben").press("Save", {"Draw": True})
    assert ratings(league) == {"Ana": 1516, "Ben": 1500, "Cat": 1484}
    assert league.audit.latest("id").via == "admin"


def test_the_apps_validation_applies(league, owner):
    play(league, "Ana", "Ben")
    refused = owner.open(MATCHES).follow("Ana beat Ben").press("Save", {"Player 2": "Ana"})
    assert "in this match twice" in refused.form("Save").error("Player 2")


def test_void_and_restore_are_actions(league, owner):
    chosen = {"_selected_action": play(league, "Ana", "Ben").pk}
    owner.open(MATCHES).press("Go", chosen | {"action": "Void selected matches"})
    assert ratings(league) == {}
    owner.open(MATCHES).press("Go", chosen | {"action": "Restore selected matches"})
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_matches_are_found_by_player(league, owner):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Dev")
    found = owner.open(MATCHES).follow("No", "#changelist-filter").press("Search", {"q": "DEV"})
    assert found.texts(".field-result") == ["Cat beat Dev"]


def test_a_player_is_corrected(league, owner):
    play(league, "Ana", "Ben")
    page = owner.open("/admin/leagues/player/").follow("Ben")
    assert not page.form("Save").field("league")
    refused = page.press("Save", {"Name": "ana"})
    assert "already a player called" in refused.text
    refused.press("Save", {"Name": "Benno", "Starting rating": 1700})
    assert ratings(league) == {"Benno": 1675.6881, "Ana": 1524.3119}


def test_a_league_is_corrected_but_not_its_derived_numbers(league, owner):
    play(league, "Ana", "Ben")
    page = owner.open("/admin/leagues/league/").follow("Tuesday Club")
    assert not page.form("Save").field("match_count")
    page.press("Save", {"elo_k": 10})
    assert ratings(league) == {"Ana": 1505, "Ben": 1495}


@pytest.mark.parametrize(
    ("model", "name", "change", "said"),
    [
        ("match", "Ana beat Ben", {"Draw": True}, "After: Ana drew with Ben"),
        ("player", "Ben", {"Name": "Benno"}, "After: name: Benno"),
        ("league", "Tuesday Club", {"elo_k": 10}, "After: Elo k: 10"),
    ],
)
def test_history_shows_the_changes(league, owner, model, name, change, said):
    play(league, "Ana", "Ben")
    page = owner.open(f"/admin/leagues/{model}/").follow(name)
    page.press("Save", change)
    assert said in page.follow("History").text


@pytest.mark.parametrize("model", ["match", "player", "league"])
def test_nothing_can_be_deleted(league, admin_client, model):
    pk = {"match": play(league, "Ana", "Ben"), "player": player(league, "Ana"), "league": league}[
        model
    ].pk
    admin_client.post(f"/admin/leagues/{model}/{pk}/delete/", {"post": "yes"})
    action = {"action": "delete_selected", "_selected_action": [pk], "post": "yes"}
    admin_client.post(f"/admin/leagues/{model}/", action)
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_the_list_of_matches_narrows_to_a_year_and_then_a_month(league, owner):
    for days in 0, -20, -100:
        play(league, "Ana", "Ben", on=days)
    year = owner.open("/admin/leagues/match/").follow("2025", "#changelist-filter")
    assert len(year.html.select("#result_list tbody tr")) == 2
    month = year.follow("February 2025", "#changelist-filter")
    assert month.texts("#result_list .field-date") == ["18 Feb 2025"]


LONG = "9" * 30
MANGLED = [
    *(
        "played=9999",
        "played=202513",
        "played=x",
        "shape=x",
        "date__year=9999",
        "date__year=0",
        f"date__year=2025&date__month={LONG}",
        "date__day=40",
    ),
    *("date__year=8999&date__month=12&date__day=31", "date__gte=x", "date__month=3"),
    *(f"id__in={LONG}", f"id={LONG}", f"league__id__exact={LONG}", "league__id__exact=x"),
    *("void__exact=x", "name__regex=(", "league__secret__startswith=a", "is_active__exact=9"),
    *(f"p={LONG}", "o=-99.x", "_to_field=x", "_changelist_filters=%5B%3F%2F%2F%5B", "q=%22"),
]


@pytest.mark.parametrize(
    "model",
    ["leagues/match", "leagues/player", "leagues/league", "leagues/competition", "auth/user"],
)
def test_a_mangled_address_or_action_is_no_server_error(league, admin_client, model):
    play(league, "Ana", "Ben")
    url = f"/admin/{model}/"
    for query in MANGLED:
        assert admin_client.get(f"{url}?{query}", follow=True).status_code in (200, 400), query
    for path in f"{LONG}/change/", "x/change/", f"{LONG}/history/", "x/history/":
        assert admin_client.get(url + path, follow=True).status_code in (200, 404), path
    for selected in "x", LONG, "1,2":
        for action in "void_matches", "delete_selected":
            sent = {"action": action, "_selected_action": selected, "index": 0}
            assert admin_client.post(url, sent).status_code == 400


@pytest.mark.parametrize("right", ["is_active", "is_staff", "is_superuser"])
def test_the_only_owner_cannot_give_up_their_rights(owner, admin_user, organiser, right):
    own_page = owner.open(f"/admin/auth/user/{admin_user.pk}/change/")
    assert "only owner" in own_page.reload().press("Save", {right: False}).text
    assert getattr(User.objects.get(pk=admin_user.pk), right)
    successor = owner.open("/admin/auth/user/").follow("olga")
    successor.press("Save", {"is_staff": True, "is_superuser": True})
    own_page.press("Save", {right: False})
    assert not getattr(User.objects.get(pk=admin_user.pk), right)


def test_an_owner_cannot_be_deleted(admin_client, admin_user):
    admin_client.post(f"/admin/auth/user/{admin_user.pk}/delete/", {"post": "yes"})
    action = {"action": "delete_selected", "_selected_action": [admin_user.pk], "post": "yes"}
    admin_client.post("/admin/auth/user/", action)
    assert list(User.objects.all()) == [admin_user]


def test_the_list_counts_void_matches_too(league, owner):
    chosen = {"_selected_action": play(league, "Ana", "Ben").pk}
    play(league, "Ana", "Cat")
    play(league, "Ana", "Dev")
    listed = owner.open(MATCHES).press("Go", chosen | {"action": "Void selected matches"})
    assert listed.texts(".paginator") == ["3 matches"]
    assert listed.follow("Yes", "#changelist-filter").texts(".paginator") == ["1 match"]
