import json
import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from elo_site import backups
from leagues.models import League
from tests.benchmarks.club import Club
from tests.elo_site.server import PASSWORD, Visitor
from tests.helpers import ratings, run

# Made by version 0.1.0. Every later version must open them whole, so never regenerate them.
FIXTURES = Path(__file__).parent / "fixtures"
DATABASE, EXPORT = FIXTURES / "database-1.sqlite3", FIXTURES / "league-1.json"
RATINGS = {"Zoë Weiß": 1718.8061, "Cat Lo": 1663.7991, "Ana": 1431.2372, "Ben": 1386.7336}


def whole_league(site):
    return json.loads(site.run("export_matches", "Fixture Club", "--as=league.json").stdout)


def sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def test_the_first_database_format_opens_whole(install):
    site = install(on="sqlite")
    site.folder.mkdir()
    shutil.copyfile(DATABASE, site.folder / "elo.sqlite3")
    site.run("verify_ratings")
    assert whole_league(site) == json.loads(EXPORT.read_text())
    visitor = Visitor(site.start().url)
    visitor.get("/sign-in/")
    visitor.post("/sign-in/", username="olga", password=PASSWORD)
    assert "Players merged" in visitor.get("/l/fixture/audit/").text


@pytest.mark.django_db
def test_the_first_export_format_opens_whole():
    run("import_matches", "Fixture Club", EXPORT)
    assert ratings(League.objects.get()) == RATINGS
    again, first = (
        json.loads(run("export_matches", "Fixture Club", "--as=league.json")),
        json.loads(EXPORT.read_text()),
    )
    for match in again["matches"] + first["matches"]:
        match.pop("source", None)  # which importing gives to those that had none
    assert again == first


def test_a_backup_goes_into_postgresql_and_back(install, tmp_path):
    postgres, sqlite = install("a", on="postgresql"), install("b", on="sqlite")
    postgres.run("restore", DATABASE)
    postgres.run("import_matches", "Another", EXPORT)  # needs the sequences to have moved on
    postgres.run("backup", tmp_path / "back")
    sqlite.run("restore", tmp_path / "back")
    assert sqlite.run("verify_ratings").stdout.count("all ratings right") == 2
    assert whole_league(sqlite) == json.loads(EXPORT.read_text())
    for table in (
        "auth_user",
        "leagues_player WHERE league_id = 1",
        "leagues_match WHERE league_id = 1",
    ):
        query = f"SELECT * FROM {table} ORDER BY id"
        assert sql(tmp_path / "back", query) == sql(
            shutil.copyfile(DATABASE, tmp_path / "first"), query
        )


def test_a_backup_taken_in_use_is_consistent_and_overwrites_only_when_told(install, tmp_path):
    club, other = Club(install(), 600).start(), install("other")
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(
            lambda: [club.log(club.owner, random.Random(n), "2015-01-01") for n in range(15)]
        )
        (tmp_path / "download").write_bytes(club.owner.download("/backup/"))
        writing.result()
    other.run("restore", DATABASE)
    assert "--overwrite" in other.run("restore", tmp_path / "download", check=False).stderr
    assert whole_league(other)
    other.run("restore", tmp_path / "download", "--overwrite")
    assert other.run("verify_ratings").stdout.startswith("Club: 6")


def from_the_future(file):
    sql(
        file,
        "INSERT INTO django_migrations (app, name, applied) VALUES ('leagues', "
        "'9999_new', '2099-01-01')",
    )


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda file: file.write_text("date,winner"), "not a backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:50_000]), "is damaged"),
        (lambda file: sql(file, "DELETE FROM leagues_player"), "is damaged"),
        (from_the_future, "newer version"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(install, tmp_path, spoil, said):
    site = install(on="sqlite")
    spoil(shutil.copyfile(DATABASE, tmp_path / "bad"))
    refused = site.run("restore", tmp_path / "bad", "--overwrite", check=False)
    assert (refused.returncode, said in refused.stderr) == (1, True)
    assert sql(site.folder / "elo.sqlite3", "SELECT name FROM sqlite_master") == []


def test_an_upgrade_is_backed_up_first_and_a_newer_database_refused(install):
    site = install(on="sqlite")
    site.run("restore", DATABASE)
    site.run("migrate", "sessions", "zero")
    site.start().kill()
    [before] = site.folder.glob("backups/before-upgrade-*")
    assert sql(before, "SELECT name FROM leagues_league") == [("Fixture Club",)]
    assert not sql(before, "SELECT name FROM sqlite_master WHERE name = 'django_session'")
    from_the_future(site.folder / "elo.sqlite3")
    assert "from a newer version" in site.run("serve", "--port", site.port, check=False).stderr


def test_a_week_of_daily_backups_is_kept(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setitem(
        settings.DATABASES["default"], "NAME", shutil.copyfile(DATABASE, tmp_path / "db")
    )
    (tmp_path / "backups").mkdir()
    for day in range(1, 10):
        (tmp_path / "backups" / f"daily-2020-01-0{day}.sqlite3").touch()
    backups.take_daily()
    *older, today = sorted((tmp_path / "backups").iterdir())
    assert [file.stem[-1] for file in older] == list("456789")
    assert sql(today, "SELECT name FROM leagues_league") == [("Fixture Club",)]
