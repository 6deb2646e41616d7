import datetime as dt
import re

import pytest
from django.contrib.auth.models import User

from leagues.models import OneTimeLink
from tests.browsing import Browser
from tests.elo_site.server import PASSWORD
from tests.helpers import run

ACCOUNT = {"username": "ivo", "password1": PASSWORD, "password2": PASSWORD}
NEW_PASSWORD = {"new_password1": "another-one-7", "new_password2": "another-one-7"}


def link_in(text):
    return re.search(r"/link/[\w-]+/", text)[0]


def invite(browser, league, **fields):
    page = browser.open(league.url("organisers")).press("Invite an organiser", fields)
    return link_in(page.body.decode())


def reset_link(owner):
    return link_in(owner.open("/people/").press("Password reset link for olga").body.decode())


def test_an_invitation_survives_a_preview_and_works_once(league, olga, viewer):
    link = invite(olga, league)
    assert link.split("/")[2] not in str(list(OneTimeLink.objects.values()))
    second_reader = Browser().open(link)
    assert second_reader.heading == "Help to run Tuesday Club"
    viewer.open(link).press("Create the account", ACCOUNT)
    assert second_reader.press("Create the account", ACCOUNT | {"username": "eve"}).status == 404
    assert sorted(league.organisers.values_list("username", flat=True)) == ["ivo", "olga"]
    assert viewer.open("/new/").status == 403


def test_an_invitation_expires_after_seven_days(clock, league, olga, viewer):
    page = viewer.open(invite(olga, league))
    clock.shift(dt.timedelta(days=7, seconds=1))
    assert page.press("Create the account", ACCOUNT).status == 404
    assert "not used yet" not in olga.open(league.url("organisers")).text


def test_a_leagues_invitations_are_listed_and_can_be_cancelled(league, olga, viewer):
    for_ivo = invite(olga, league, meant_for="Ivo")
    page = olga.open(league.url("organisers"))
    assert "Invitation for Ivo It works for another 6 days, 23 hours." in page.text
    for_eve = invite(olga, league, meant_for="Eve")
    assert "for Ivo" not in page.press("Cancel").text
    assert [viewer.open(link).status for link in (for_ivo, for_eve)] == [404, 200]


@pytest.mark.parametrize("button", ["Invite someone", "Password reset link for olga"])
def test_the_owners_links_are_listed_and_can_be_cancelled(organiser, owner, viewer, button):
    issued = owner.open("/people/").press(button)
    assert "The link is cancelled" in issued.press("Cancel").text
    assert viewer.open(link_in(issued.body.decode())).status == 404


def test_a_removed_organiser_cannot_come_back_and_the_last_stays(league, olga, viewer, organiser):
    viewer.open(invite(olga, league)).press("Create the account", ACCOUNT)
    spare = viewer.open(invite(viewer, league))
    page = olga.open(league.url("organisers"))
    page.press("Remove ivo")
    assert spare.press("Accept as ivo").status == 404
    assert "needs an organiser" in page.press("Remove olga").text
    assert list(league.organisers.all()) == [organiser]


def test_the_owner_invites_someone_to_run_their_own_leagues(league, owner, viewer):
    link = link_in(owner.open("/people/").press("Invite someone").body.decode())
    unseen = viewer.open(link).press("Create the account", ACCOUNT | {"username": "\u3164"})
    assert "cannot be seen" in unseen.text
    assert "Create a league" in unseen.press("Create the account", ACCOUNT).text
    assert viewer.open(league.url("settings")).status == 403


def test_a_reset_link_sets_a_password_and_ends_old_sessions(league, olga, owner, viewer):
    replaced = reset_link(owner)
    link = link_in(run("reset_link", "olga"))
    viewer.open(link).press("Set the password", NEW_PASSWORD)
    assert User.objects.get(username="olga").check_password("another-one-7")
    assert olga.open(league.url("settings")).heading == "Sign in"
    assert [viewer.open(each).status for each in (link, replaced)] == [404, 404]


@pytest.mark.parametrize("where", ["own page", "admin site"])
def test_a_change_of_password_ends_a_reset_link(olga, owner, viewer, organiser, where):
    link = reset_link(owner)
    Browser().open("/sign-in/").press("Sign in", {"Username": "olga", "Password": PASSWORD})
    assert viewer.open(link).status == 200
    if where == "own page":
        olga.open("/password/").press("Change it", NEW_PASSWORD | {"old_password": PASSWORD})
    else:
        page = owner.open(f"/admin/auth/user/{organiser.pk}/password/")
        page.press("Change password", dict.fromkeys(["password1", "password2"], "another-one-7"))
    assert viewer.open(link).status == 404


def test_sign_in_is_throttled_by_name_without_locking_out_the_club(organiser, viewer):
    User.objects.create_user("ivo", password=PASSWORD)
    page = viewer.open("/sign-in/")
    for _ in range(5):
        page.press("Sign in", {"Username": "olga", "Password": "guess"})
    assert page.press("Sign in", {"Password": PASSWORD}).heading == "Too many tries"
    assert page.press("Sign in", {"Username": "ivo"}).path == "/"
