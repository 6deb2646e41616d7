import datetime as dt
import re

from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from leagues.models import OneTimeLink
from leagues.services.leagues import create_league
from tests.elo_site.server import PASSWORD
from tests.helpers import run, singles, text

ACCOUNT = {"username": "ivo", "password1": PASSWORD, "password2": PASSWORD}


def link_in(page):
    return re.search(r"/link/[\w-]+/", page if isinstance(page, str) else page.content.decode())[0]


def test_an_invitation_survives_a_preview_and_works_once(league, signed_in, client):
    link = link_in(signed_in.post(league.url("organisers")))
    assert link.split("/")[2] not in str(list(OneTimeLink.objects.values()))
    assert "Help to run Tuesday Club" in text(Client().get(link))
    client.post(link, ACCOUNT)
    assert Client().post(link, ACCOUNT | {"username": "eve"}).status_code == 404
    assert sorted(league.organisers.values_list("username", flat=True)) == ["ivo", "olga"]
    assert client.get("/new/").status_code == 403


def test_an_invitation_expires(league, signed_in, client):
    link = link_in(signed_in.post(league.url("organisers")))
    OneTimeLink.objects.update(expires_at=timezone.now() - dt.timedelta(seconds=1))
    assert client.post(link, ACCOUNT).status_code == 404


def test_a_removed_organiser_cannot_come_back_and_the_last_stays(
    league, signed_in, client, organiser
):
    client.post(link_in(signed_in.post(league.url("organisers"))), ACCOUNT)
    spare = link_in(client.post(league.url("organisers")))
    signed_in.post(league.url("remove_organiser", User.objects.get(username="ivo").pk))
    assert client.post(spare).status_code == 404
    assert "needs an organiser" in text(
        signed_in.post(league.url("remove_organiser", organiser.pk))
    )
    assert list(league.organisers.all()) == [organiser]


def test_the_owner_invites_someone_to_run_their_own_leagues(league, admin_client, client):
    client.post(link_in(admin_client.post("/people/")), ACCOUNT)
    assert "Create a league" in text(client.get("/"))
    assert client.get(league.url("settings")).status_code == 403


def test_a_reset_link_sets_a_password_and_ends_old_sessions(
    league, signed_in, admin_client, client
):
    replaced = link_in(admin_client.post("/people/", {"reset": "olga"}))
    link = link_in(run("reset_link", "olga"))
    client.post(link, {"new_password1": "another-one-7", "new_password2": "another-one-7"})
    assert User.objects.get(username="olga").check_password("another-one-7")
    assert signed_in.get(league.url("settings")).url.startswith("/sign-in/")
    assert [client.get(each).status_code for each in (link, replaced)] == [404, 404]


def test_sign_in_is_throttled_by_name_without_locking_out_the_club(organiser, client):
    User.objects.create_user("ivo", password=PASSWORD)
    for _ in range(5):
        client.post("/sign-in/", {"username": "olga", "password": "guess"})
    assert "Too many tries" in text(
        client.post("/sign-in/", {"username": "olga", "password": PASSWORD})
    )
    assert client.post("/sign-in/", {"username": "ivo", "password": PASSWORD}).url == "/"


def test_listing_and_unlisting(league, signed_in, client, actor):
    signed_in.post(league.url("sharing"), {"visibility": "listed", "slug": "Tuesday"})
    assert "Tuesday Club" in text(client.get("/"))
    assert league.secret.encode() not in client.get("/l/tuesday/").content
    other = create_league(actor, name="Other")
    for taken in "tuesday", league.secret:
        page = signed_in.post(other.url("sharing"), {"visibility": "listed", "slug": taken})
        assert "Another league has that address" in text(page)
    signed_in.post(league.url("sharing"), {"visibility": "unlisted", "slug": "tuesday"})
    assert client.get("/l/tuesday/").status_code == 404


def test_a_replaced_address_stops_working(league, signed_in, client):
    moved = signed_in.post(league.url("sharing_action", "new-address"), follow=True)
    assert "The address is replaced" in text(moved)
    assert client.get(league.get_absolute_url()).status_code == 404


def test_an_archived_league_takes_no_matches_until_reopened(league, signed_in):
    signed_in.post(league.url("sharing_action", "archive"))
    assert "This league is archived" in text(signed_in.post(league.url("log"), singles()))
    signed_in.post(league.url("sharing_action", "reopen"))
    signed_in.post(league.url("log"), singles())
    assert league.matches.count() == 1
