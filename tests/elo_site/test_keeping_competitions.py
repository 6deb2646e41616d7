"""The formats that hold competitions: from the fourth of an export and the fifth of a database."""

import json
from base64 import b64decode

import pytest

from leagues.models import League
from tests.browsing import Browser
from tests.elo_site.formats import fields_known_to
from tests.elo_site.server import FIXTURES, RemoteClient
from tests.elo_site.test_racing_answers import execute
from tests.helpers import ratings, run
from tests.leagues.club.pictures import opened
from tests.leagues.transfer.competitions import as_shown
from tests.own_links import open_link

FOURTH_EXPORT = FIXTURES / "league-4.json"
FIFTH_DATABASE = FIXTURES / "database-5.sqlite3"  # the fourth's leagues, and that export's
FIFTH_EXPORT = FIXTURES / "league-5.json"
SIXTH_DATABASE = FIXTURES / "database-6.sqlite3"  # likewise
SIXTH_EXPORT = FIXTURES / "league-6.json"
SEVENTH_DATABASE = FIXTURES / "database-7.sqlite3"  # and Link Club, whose export that is
SEVENTH_EXPORT = FIXTURES / "league-7.json"
NINTH_DATABASE = FIXTURES / "database-9.sqlite3"  # with Link Club in its own colour, and its logo
ANAS_CODE = "0123456789abcdef" * 2  # which is its token's too
CHAMPIONS = {
    "Cup": ["Ana"],
    "Open": [],
    "Masters": ["Devi Rao"],
    "Pairs": ["Devi Rao & Gus"],
    "Second Chance": ["Ana"],
    "Next Year": [],
}


def contents(export, fixture=FOURTH_EXPORT):
    league = fields_known_to(fixture, export)
    for match in league["matches"]:
        match.pop("source", None)  # which importing gives to those that had none
    return league


def assert_whole(site):
    site.run("verify_ratings")
    export = site.run("export_matches", "Cup Club", "--as=league.json").stdout
    assert contents(export) == contents(FOURTH_EXPORT.read_text())


@pytest.mark.django_db
def test_the_fourth_export_format_opens_whole():
    run("import_matches", "Cup Club", FOURTH_EXPORT)
    league = League.objects.get()
    assert ratings(league)
    assert {each["name"]: each["champions"] for each in as_shown(league)} == CHAMPIONS
    again = run("export_matches", "Cup Club", "--as=league.json")
    assert contents(again) == contents(FOURTH_EXPORT.read_text())
    assert len(json.loads(again)["competitions"]) == len(CHAMPIONS)


def test_the_fifth_database_format_opens_whole_and_so_does_its_backup(install, tmp_path):
    site = install()
    site.run("restore", FIFTH_DATABASE)
    assert_whole(site)
    site.run("backup", tmp_path / "backup.sqlite3")
    other = install("other")
    other.run("restore", tmp_path / "backup.sqlite3")
    assert_whole(other)


def test_a_backup_keeps_the_competitions_of_an_import(install, tmp_path):
    site = install()
    site.run("import_matches", "Cup Club", FOURTH_EXPORT)
    site.run("backup", tmp_path / "backup.sqlite3")
    other = install("other")
    other.run("restore", tmp_path / "backup.sqlite3")
    assert_whole(other)


def test_the_sixth_database_and_the_fifth_export_open_whole(install):
    restored, imported = install(), install("other")
    restored.run("restore", SIXTH_DATABASE)
    assert_whole(restored)
    imported.run("import_matches", "Box Club", FIFTH_EXPORT)
    for site in restored, imported:
        site.run("verify_ratings")
        export = site.run("export_matches", "Box Club", "--as=league.json").stdout
        expected = contents(FIFTH_EXPORT.read_text(), FIFTH_EXPORT)
        assert contents(export, FIFTH_EXPORT) == expected


def test_the_seventh_database_its_backup_and_the_sixth_export_open_whole(install, tmp_path):
    first, restored, imported = install(), install("restored"), install("imported")
    first.run("restore", SEVENTH_DATABASE)
    first.run("backup", tmp_path / "backup.sqlite3")
    restored.run("restore", tmp_path / "backup.sqlite3")
    assert_whole(restored)
    imported.run("import_matches", "Link Club", SIXTH_EXPORT)
    for site in restored, imported:
        site.run("verify_ratings")
        export = site.run("export_matches", "Link Club", "--as=league.json").stdout
        assert contents(export, SIXTH_EXPORT) == contents(SIXTH_EXPORT.read_text(), SIXTH_EXPORT)
    phone = Browser()
    phone.client = RemoteClient(restored.start().url)
    assert "Disputed by Ben: It was 3–2 to me" in open_link(ANAS_CODE, phone).text
    players = phone.client.visitor.get(
        "/api/v1/league/players", Authorization=f"Bearer {ANAS_CODE}"
    )
    assert '"name": "Dev"' in players.text
    assert execute(restored, "SELECT service FROM leagues_webhook") == [("slack",)]


def test_the_ninth_database_its_backup_and_the_seventh_export_open_whole(install, tmp_path):
    first, restored, imported = install(), install("restored"), install("imported")
    first.run("restore", NINTH_DATABASE)
    first.run("backup", tmp_path / "backup.sqlite3")
    restored.run("restore", tmp_path / "backup.sqlite3")
    assert_whole(restored)
    imported.run("import_matches", "Link Club", SEVENTH_EXPORT)
    stored = contents(SEVENTH_EXPORT.read_text(), SEVENTH_EXPORT)
    stored_logo = opened(b64decode(stored["look"].pop("logo")))
    for site in restored, imported:
        export = site.run("export_matches", "Link Club", "--as=league.json").stdout
        league = contents(export, SEVENTH_EXPORT)
        assert opened(b64decode(league["look"].pop("logo"))).tobytes() == stored_logo.tobytes()
        assert league == stored
