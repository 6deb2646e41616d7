import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from leagues.models import League
from tests.benchmarks.club import Club
from tests.elo_site.formats import fields_known_to
from tests.elo_site.server import DATABASE, EXPORT, eventually, leagues_in, sql
from tests.helpers import ratings, run

RATINGS = {"Zoë Weiß": 1718.8061, "Cat Lo": 1663.7991, "Ana": 1431.2372, "Ben": 1386.7336}


def first_fields(export):
    return fields_known_to(EXPORT, export)


def whole_league(site):
    return first_fields(site.run("export_matches", "Fixture Club", "--as=league.json").stdout)


def test_the_first_database_format_opens_whole(install):
    site = install(on="sqlite")
    site.folder.mkdir()
    shutil.copyfile(DATABASE, site.folder / "elo.sqlite3")
    site.run("verify_ratings")
    assert whole_league(site) == first_fields(EXPORT.read_text())
    visitor = site.start().sign_in()
    assert "Players merged" in visitor.get("/l/fixture/audit/").text


@pytest.mark.django_db
def test_the_first_export_format_opens_whole():
    run("import_matches", "Fixture Club", EXPORT)
    assert ratings(League.objects.get()) == RATINGS
    again, first = (
        first_fields(run("export_matches", "Fixture Club", "--as=league.json")),
        first_fields(EXPORT.read_text()),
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
    assert whole_league(sqlite) == first_fields(EXPORT.read_text())
    first = shutil.copyfile(DATABASE, tmp_path / "first")
    for table in (
        "auth_user",
        "leagues_player WHERE league_id = 1",
        "leagues_match WHERE league_id = 1",
    ):
        # Later versions add and rename columns, but must keep what these hold.
        columns = sql(first, f"SELECT name FROM pragma_table_info('{table.split()[0]}')")
        query = f"SELECT {', '.join(name for (name,) in columns)} FROM {table} ORDER BY id"
        query_now = query.replace("entered_on", "device_id")
        assert sql(tmp_path / "back", query_now) == sql(first, query)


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


def test_a_newer_database_is_refused(install):
    site = install(on="sqlite")
    site.folder.mkdir()
    from_the_future(shutil.copyfile(DATABASE, site.folder / "elo.sqlite3"))
    assert "from a newer version" in site.refusal("serve", "--port", site.port)


def test_an_upgrade_first_copies_the_old_schema(install):
    site = install()
    site.run("restore", DATABASE)
    # Coded events cannot be turned back into words, but an empty trail is the same either way.
    site.run("shell", "-c", "from leagues.models import *; AuditEntry.objects.all().delete()")
    site.run("migrate", "leagues", "0005")
    site.run("migrate", "leagues", "0004", "--fake")
    site.run("migrate", "leagues", "0001")
    site.run("migrate", "axes", "0005")  # a later migration adds a column to one of its tables
    site.run("migrate", "sessions", "zero")
    site.run("verify_ratings")
    [before] = site.folder.glob("backups/before-upgrade-*")
    assert leagues_in(before) == ["Fixture Club"]
    assert not sql(before, "SELECT name FROM sqlite_master WHERE name = 'django_session'")
    site.run("restore", before, "--overwrite")
    assert whole_league(site) == first_fields(EXPORT.read_text())


def test_a_restore_first_copies_what_it_replaces(install):
    site = install()
    site.run("import_matches", "Replaced", EXPORT)
    site.run("restore", DATABASE, "--overwrite")
    [before] = site.folder.glob("backups/before-restore-*")
    assert leagues_in(before) == ["Replaced"]


def test_a_restore_disturbs_no_page_that_is_being_read(install):
    site = install(on="postgresql")
    site.run("import_matches", "Replaced", EXPORT)
    with psycopg.connect(site.env["DATABASE_URL"]) as page:
        page.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        page.execute("SELECT 1")
        site.run("restore", DATABASE, "--overwrite")
        assert page.execute("SELECT name FROM leagues_league").fetchall() == [("Replaced",)]


def test_a_restore_under_a_busy_server_fails_no_request(install, tmp_path):
    club = Club(install(), 600).start()
    club.site.run("backup", tmp_path / "backup")
    club.log(club.owner, random.Random(0), note="after the backup")

    def read():
        while not restoring.done():
            assert "Player 0" in club.owner.get(club.home).text

    with ThreadPoolExecutor(2) as pool:
        restoring = pool.submit(club.site.run, "restore", tmp_path / "backup", "--overwrite")
        reading = pool.submit(read)
        chance = random.Random(1)
        while not restoring.done():
            club.log(club.owner, chance)
        restoring.result()
        reading.result()
    assert "after the backup" not in club.notes()
    club.site.run("verify_ratings")


def test_a_week_of_daily_backups_is_kept(install):
    site = install()
    site.run("restore", DATABASE)
    folder = site.folder / "backups"
    folder.mkdir(exist_ok=True)
    for day in range(1, 10):
        (folder / f"daily-2020-01-0{day}.sqlite3").touch()
    site.start()
    eventually(lambda: len(list(folder.glob("daily-*"))) == 7)
    *older, today = sorted(folder.glob("daily-*"))
    assert [file.stem[-1] for file in older] == list("456789")
    assert leagues_in(today) == ["Fixture Club"]
