"""Requests that PostgreSQL, which is stricter than SQLite, would answer with an error."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.browsing import Browser
from tests.elo_site.server import PASSWORD


@pytest.mark.django_db(transaction=True)  # so that pages are read from a real snapshot
@pytest.mark.parametrize("path", ["/", "/calculator/", "/password/", "/admin/"])
def test_a_change_of_password_signs_other_devices_out(organiser, path):
    laptop, phone = Browser(organiser), Browser(organiser)
    new = "another-password-7"
    fields = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    page = laptop.open("/password/")
    assert "Your password is changed" in page.forms[0].fill(fields).press().text
    page = phone.open(path)
    assert (page.status, "Sign out" in page.text) == (200, False)


def test_a_very_long_user_name_is_only_a_wrong_one(viewer):
    page = viewer.open("/sign-in/").press("Sign in", {"Username": "x" * 5000, "Password": "x"})
    assert "enter a correct username and password" in page.text


def test_a_forwarded_address_that_is_no_address_does_not_break_signing_in(viewer):
    viewer.client.defaults["REMOTE_ADDR"] = "unknown"
    page = viewer.open("/sign-in/").press("Sign in", {"Username": "x", "Password": "x"})
    assert "enter a correct username and password" in page.text


@pytest.mark.parametrize("value", [r'"abcdefgh\000ijkl"', "abcdefgh\0ijkl", "kind=a&here=%00"])
def test_a_cookie_with_a_nul_is_ignored(league, client, value):
    for name in "sessionid", "csrftoken", "messages", f"me-{league.pk}":
        for url in league.url("leaderboard"), league.url("tonight"):
            response = client.get(url, headers={"Cookie": f"{name}={value}"})
            assert (response.status_code, b"Tuesday Club" in response.content) == (200, True)


def test_a_visitor_with_a_bad_session_cookie_can_sign_in(organiser, viewer):
    viewer.client.cookies["sessionid"] = "abcdefgh\0ijkl"
    page = viewer.open("/sign-in/").press("Sign in", {"Username": "olga", "Password": PASSWORD})
    assert "Sign out olga" in page.text


@pytest.mark.parametrize("fields", [{"reset": "a\0b"}, {"reset": ["a\0b", "x"]}, {"a\0b": "x"}])
def test_a_nul_in_any_field_is_refused(admin_client, fields):
    response = admin_client.post("/people/", fields)
    assert (response.status_code, b"NUL" in response.content) == (400, True)


@pytest.mark.parametrize("escaped", ["%2BAAA-", "%2B2AA-"], ids=["NUL", "half a character"])
def test_another_character_set_does_not_get_round_the_check(admin_client, escaped):
    utf7 = "application/x-www-form-urlencoded; charset=utf-7"
    response = admin_client.get(f"/admin/auth/user/?q={escaped}", CONTENT_TYPE=utf7)
    assert (response.status_code, b"made no sense" in response.content) == (400, True)


def test_a_nul_in_a_header_is_refused(db, client):
    response = client.post(
        "/sign-in/", {"username": "x", "password": "x"}, headers={"User-Agent": "a\0b"}
    )
    assert (response.status_code, b"made no sense" in response.content) == (400, True)


def test_pasted_text_with_a_nul_is_explained_and_a_file_may_hold_them(league, olga):
    results = "Winner,Loser\nAna,Ben\n"
    page = olga.open(league.url("import")).press("Preview", {"pasted": f"{results}\0"})
    assert "invisible NUL character" in page.text
    file = SimpleUploadedFile("results.csv", results.encode("utf-16"))
    page = olga.open(league.url("import")).press("Preview", {"file": file})
    assert "Ana beat Ben" in page.text


def test_the_api_still_reads_json_that_is_labelled_as_a_form(client):
    body = '{"algorithm": "elo", "matches": [{"teams": [["a%00"], ["b"]], "winner": 0}]}'
    response = client.post("/api/public/v1/rate", body, "application/x-www-form-urlencoded")
    assert set(response.json()["players"]) == {"a%00", "b"}
