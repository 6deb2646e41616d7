import http.client
import shutil
import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.utils import timezone

from elo_site.pages.body_limit import MAX_BODY, MAX_BODY_WITH_PASS
from tests.elo_site.formats import fields_known_to
from tests.elo_site.server import FIXTURES, Visitor

IMPORT = "/l/old-club/import/"
SECOND_DATABASE = FIXTURES / "database-2.sqlite3"
THIRD_DATABASE = FIXTURES / "database-3.sqlite3"  # that club, and an upload in parts
SECOND_EXPORT = FIXTURES / "league-2.json"


@pytest.fixture
def site(install):
    site = install()
    site.run("restore", SECOND_DATABASE)
    return site


def cookies_of(visitor):
    return "; ".join(f"{cookie.name}={cookie.value}" for cookie in visitor.cookies)


def reply_to_headers_alone(site, path, length, cookies=""):
    """A server that meant to store the body would wait for it."""
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)) as connection:
        connection.request("POST", path, headers={"Content-Length": length, "Cookie": cookies})
        reply = connection.getresponse()
        return reply.status, "That is too much to send" in reply.read().decode()


def test_a_large_body_is_stored_only_for_an_organiser_on_the_import_page(site):
    organiser = site.start().sign_in()
    organiser.get(IMPORT)
    stranger = Visitor(site.url)
    stranger.get(IMPORT)
    for path, length, cookies in [
        (IMPORT, MAX_BODY + 1, cookies_of(stranger)),
        (IMPORT, MAX_BODY + 1, "upload-pass=made:up:\xe9"),
        ("/sign-in/", MAX_BODY + 1, cookies_of(organiser)),
        (IMPORT, MAX_BODY_WITH_PASS + 1, cookies_of(organiser)),
    ]:
        assert reply_to_headers_alone(site, path, length, cookies) == (413, True)

    match = b'{"teams": [["Yan"], ["Zed"]]}'.ljust(2**20)
    padded = b"[" + b",".join([match] * 80) + b"]"
    assert len(padded) > MAX_BODY
    preview = organiser.upload(IMPORT, [padded], len(padded))
    assert "Yan beat Zed" in preview.text


def test_a_sender_gets_its_message_and_the_body_is_never_taken_for_a_request(site):
    body = b"GET /nowhere HTTP/1.1\r\n\r\n".ljust(MAX_BODY + 1)
    assert "too much to send" in Visitor(site.start().url).send(IMPORT, body, {}).text
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)) as connection:
        connection.request("POST", IMPORT, body)
        assert b"too much to send" in connection.getresponse().read()
        connection.request("GET", "/healthz")
        assert connection.getresponse().status == 200


def test_an_upload_that_awaits_confirmation_survives_the_upgrade(site):
    site.run("migrate", "leagues", "0005")
    url = site.env["DATABASE_URL"]
    database = psycopg.connect(url) if url else sqlite3.connect(site.folder / "elo.sqlite3")
    data = b"Winner,Loser\n" + b" " * 1000 * 1100 + b"Yan,Zed\n"
    with closing(database):
        database.execute(
            "INSERT INTO leagues_upload (id, league_id, name, data, encoding, created_at) "
            f"SELECT 77, id, 'log.csv', {'%s' if url else '?'}, '', '{timezone.now()}' "
            "FROM leagues_league WHERE name = 'Old Club'",
            [data.replace(b" " * 1000, b" " * 999 + b"\n")],
        )
        database.commit()
    assert "Yan beat Zed" in site.start().sign_in().get(f"{IMPORT}77/").text


def test_the_third_database_format_opens_whole(install):
    site = install(on="sqlite")
    site.folder.mkdir()
    shutil.copyfile(THIRD_DATABASE, site.folder / "elo.sqlite3")
    with closing(sqlite3.connect(site.folder / "elo.sqlite3")) as database, database:
        database.execute("UPDATE leagues_upload SET created_at = datetime('now')")
    site.run("verify_ratings")
    export = site.run("export_matches", "Old Club", "--as=league.json").stdout
    stored = SECOND_EXPORT.read_text()
    assert fields_known_to(SECOND_EXPORT, export) == fields_known_to(SECOND_EXPORT, stored)
    assert "Yan beat Zed" in site.start().sign_in().get(f"{IMPORT}1/").text
