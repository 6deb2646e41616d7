"""What has been deleted must not be found in a file's bytes."""

import datetime as dt
import shutil
import sqlite3
import subprocess
from contextlib import closing

import psycopg
import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from elo_site.database.live_file import NO_MARK, rewrite_if_marked, rewrite_or_warn
from leagues.core.change import COMMAND, changing
from leagues.matches.services.writing import append_matches
from leagues.models import Match, Upload
from leagues.players.services.identity import anonymise_player
from leagues.players.services.roster import add_players
from leagues.settings.services.leagues import create_league, delete_league
from leagues.transfer.services.uploads import keep_upload
from tests.browsing import Browser
from tests.elo_site.server import DATABASE, eventually, leagues_in, sql
from tests.helpers import player, result, run

NAME = "Zebedee Quixote"
RESULTS = ("winner,loser\n" + f"{NAME},Ben\n" * 2000).encode()

DELETE_THE_LEAGUE = """
from leagues.core.change import COMMAND
from leagues.models import League
from leagues.settings.services.leagues import delete_league
delete_league(League.objects.get(), COMMAND)
"""


def traces(*files):
    return sum(file.read_bytes().lower().count(NAME.lower().encode()) for file in files)


def anonymise_the_player(league):
    anonymise_player(league, COMMAND, player(league, NAME).pk)


def delete_the_league(league):
    delete_league(league, COMMAND)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("erase", [anonymise_the_player, delete_the_league])
def test_an_erased_name_is_in_no_backup_and_no_live_file(erase, settings, tmp_path):
    owner = User.objects.create_superuser("owner")
    create_league(COMMAND, name="Another")
    league = create_league(COMMAND, name="Club")
    add_players(league, COMMAND, [{"name": NAME}])
    keep_upload(league, "results.csv", RESULTS)
    run("backup", tmp_path / "backup")
    assert traces(tmp_path / "backup") > 0

    erase(league)
    run("backup", tmp_path / "backup")
    browser = Browser(owner)
    download = next(form for form in browser.open("/").forms if form.action == "/backup/").press()
    (tmp_path / "download").write_bytes(download.body)
    assert sql(tmp_path / "download", "SELECT username FROM auth_user") == [("owner",)]
    assert traces(tmp_path / "backup", tmp_path / "download") == 0
    if connection.vendor == "sqlite":
        # Another process reads them: closing a file here would drop this one's locks on it.
        live_files = list(settings.DATA_DIR.glob("test.sqlite3*"))
        subprocess.run(["cp", *live_files, tmp_path], check=True)
        assert traces(*tmp_path.glob("test.sqlite3*")) == 0


@pytest.mark.django_db(transaction=True)
def test_what_is_erased_just_after_a_rewriting_gets_its_own(league):
    rewritings = []

    def erase_after_the_first(execute, statement, *arguments):
        outcome = execute(statement, *arguments)
        if statement == "VACUUM":
            rewritings.append(statement)
            if len(rewritings) == 1:
                anonymise_player(league, COMMAND, player(league, "Ben").pk)
        return outcome

    anonymise_player(league, COMMAND, player(league, "Ana").pk)
    with connection.execute_wrapper(erase_after_the_first):
        for _ in range(4):
            rewrite_if_marked()
    assert len(rewritings) == {"sqlite": 2, "postgresql": 0}[connection.vendor]


@pytest.mark.django_db(transaction=True)
def test_the_rewriting_waits_for_room_on_the_disk(league, monkeypatch):
    anonymise_player(league, COMMAND, player(league, "Ana").pk)
    usage = shutil.disk_usage("/")
    rewritings = []
    for free in 1000, 10**12:
        monkeypatch.setattr(shutil, "disk_usage", lambda _, free=free: usage._replace(free=free))
        with CaptureQueriesContext(connection) as queries:
            rewrite_or_warn()
        rewritings.append(sum(query["sql"] == "VACUUM" for query in queries))
    assert rewritings == {"sqlite": [0, 1], "postgresql": [0, 0]}[connection.vendor]


def test_deleting_a_league_takes_no_query_for_each_match(league, django_assert_max_num_queries):
    with changing(league, COMMAND) as change:
        match = result("Ana", "Ben").with_players(lambda name: player(league, name).pk)
        append_matches(change, [match] * 500)
    with django_assert_max_num_queries(100):
        delete_league(league, COMMAND)
    assert not Match.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_no_unconfirmed_upload(league, tmp_path):
    keep_upload(league, "results.csv", RESULTS)
    run("backup", tmp_path / "backup")
    assert traces(tmp_path / "backup") == 0
    assert sql(tmp_path / "backup", "SELECT * FROM leagues_uploadpart") == []
    assert Upload.objects.get().parts.count() == 1


def with_freed_pages(file):
    """As version 0.1.0 left a database after an import."""
    shutil.copyfile(DATABASE, file)
    return leave_traces_in(file)


def leave_traces_in(file):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(
            "PRAGMA secure_delete=OFF;"
            f"CREATE TABLE gone AS SELECT '{RESULTS.decode()}' AS data; DROP TABLE gone;"
        )
    assert traces(file) > 0
    return file


def test_old_traces_pass_into_neither_a_restore_nor_an_upgrade(install, tmp_path):
    restored, upgraded = install("restored", on="sqlite"), install("upgraded", on="sqlite")
    restored.run("restore", with_freed_pages(tmp_path / "old"))
    assert traces(*restored.folder.glob("elo.sqlite3*")) == 0

    upgraded.folder.mkdir()
    with_freed_pages(upgraded.folder / "elo.sqlite3")
    upgraded.run("migrate", "sessions", "zero")
    upgraded.run("verify_ratings")
    [copy] = upgraded.folder.glob("backups/before-upgrade-*")
    assert traces(copy, *upgraded.folder.glob("elo.sqlite3*")) == 0


def test_a_deletion_leaves_the_rewriting_to_the_next_server(install):
    site = install(on="sqlite")
    site.run("restore", DATABASE)
    file = leave_traces_in(site.folder / "elo.sqlite3")
    site.run("shell", "-c", DELETE_THE_LEAGUE)
    assert leagues_in(file) == []
    assert traces(file) > 0
    site.start()
    assert eventually(lambda: traces(file) == 0)
    assert eventually(lambda: sql(file, "PRAGMA user_version") == [(NO_MARK,)])


@pytest.mark.parametrize("finish", ["backup", "stop"])
def test_a_backup_or_a_clean_stop_does_the_rewriting_too(install, tmp_path, finish):
    site = install(on="sqlite")
    site.run("restore", DATABASE)
    if finish == "stop":
        site.start()
        assert eventually(lambda: list(site.folder.glob("backups/daily-*")))  # its first jobs
    file = leave_traces_in(site.folder / "elo.sqlite3")
    site.run("shell", "-c", DELETE_THE_LEAGUE)
    if finish == "stop":
        site.process.terminate()
        site.process.wait(30)
    else:
        site.run("backup", tmp_path / "copy.sqlite3")
    assert traces(*site.folder.glob("elo.sqlite3*")) == 0
    assert sql(file, "PRAGMA user_version") == [(NO_MARK,)]


def test_a_server_deletes_uploads_whose_day_is_over(install):
    site = install()
    site.run("restore", DATABASE)
    url = site.env["DATABASE_URL"]
    database = psycopg.connect(url) if url else sqlite3.connect(site.folder / "elo.sqlite3")
    with closing(database):
        for name, hours in ("old", 25), ("new", 1):
            sent_at = timezone.now() - dt.timedelta(hours=hours)
            database.execute(
                "INSERT INTO leagues_upload (league_id, name, encoding, created_at) "
                f"VALUES (1, '{name}', '', '{sent_at}')"
            )
        database.commit()
        site.start()
        names = "SELECT name FROM leagues_upload"
        assert eventually(lambda: database.execute(names).fetchall() == [("new",)])
