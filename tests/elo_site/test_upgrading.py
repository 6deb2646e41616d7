"""A club's installation as version 0.1.0 left it, with one of every kind of change in its trail."""

import csv
import io
import json
import shutil
import subprocess
import sys

import pytest

from leagues.models import League
from tests.browsing import Browser
from tests.elo_site.formats import fields_known_to
from tests.elo_site.server import DATABASE, FIXTURES, PASSWORD, RemoteClient, sql
from tests.helpers import player, ratings, run, standings

CLUB = DATABASE.with_name("database-1-club.sqlite3")
CLUBS_EXPORT = DATABASE.with_name("league-1-club.json")
CLUBS_TRAIL = DATABASE.with_name("trail-1-club.txt")
SECOND_DATABASE = DATABASE.with_name("database-2.sqlite3")  # the same club, as 0.2.0 stores it
SECOND_EXPORT = DATABASE.with_name("league-2.json")
FOURTH_DATABASE = DATABASE.with_name("database-4.sqlite3")  # that club, and a school as of 0.4.0
THIRD_EXPORT = DATABASE.with_name("league-3.json")  # the school
QUESTION = "Did you mean to count the score margin?"

# As 0.1.0 rated them. Two of the names could not be seen, or told from Ana's.
RATINGS = {
    "Ben": 1591.3351,
    "Gus": 1574.9671,
    "Ana": 1537.3952,
    "Dev": 1531.9672,
    "Former player 1": 1516.1212,
    "Unnamed player": 1513.1833,
    "Ana 2": 1486.8167,
    "Eli": 1486.5116,
    "Cat Lo": 1331.7025,
}


@pytest.fixture
def site(install):
    site = install()
    site.run("restore", CLUB)
    return site


@pytest.fixture
def home(site):
    browser = Browser()
    browser.client = RemoteClient(site.start().url)
    return browser.open("/sign-in/").press("Sign in", {"Username": "olga", "Password": PASSWORD})


def rated(site):
    rows = csv.DictReader(io.StringIO(site.run("standings", "Old Club", "--csv").stdout))
    return {row["player"]: round(float(row["rating"]), 4) for row in rows}


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_first_versions_installation_is_upgraded_by_starting_it(install, tmp_path, database):
    site = install(on=database)
    file = shutil.copyfile(CLUB, tmp_path / "club.sqlite3")
    script = [sys.executable, "-m", "tests.elo_site.first_installation", file]
    subprocess.run(
        script, env=site.env | {"DJANGO_SETTINGS_MODULE": "elo_site.settings"}, check=True
    )
    organiser = site.start().sign_in()
    [before] = site.folder.glob("backups/before-upgrade-*")
    assert sql(before, "SELECT COUNT(*) FROM django_migrations") == sql(
        file, "SELECT COUNT(*) FROM django_migrations"
    )
    assert rated(site) == RATINGS
    site.run("verify_ratings")
    saved = organiser.post("/l/old-club/log/", True, p0_0="Ana", p1_0="Ben", winner=0, key="k")
    assert "Saved." in saved.text


def test_the_margin_is_left_on_and_asked_about_once_with_both_tables(site, home):
    assert rated(site) == RATINGS
    assert QUESTION not in home.follow("Plain Club").text
    leaderboard = home.follow("Old Club")
    assert leaderboard.path == "/l/old-club/"
    leaderboard.follow("Manage").follow("Settings").press("Save settings")
    asked = leaderboard.reload().follow("See both tables")
    without, as_now = (asked.rows(f".two-columns form:nth-child({n}) table") for n in (1, 2))
    assert as_now[0] == {"Rank": "1", "Player": "Ben", "Rating": "1591"}
    assert without != as_now

    plain = asked.press("Use plain Elo")
    assert standings(plain) == {row["Player"]: (row["Rank"], int(row["Rating"])) for row in without}
    assert QUESTION not in plain.text
    assert "answered already" in asked.press("Keep the margin").text
    site.run("verify_ratings")


def test_the_margin_can_be_kept(site, home):
    kept = home.follow("Old Club").follow("See both tables").press("Keep the margin")
    assert QUESTION not in kept.text
    assert "A question" not in kept.browser.open("/").text
    assert rated(site) == RATINGS


def test_a_finished_season_gets_the_table_of_its_last_day(home):
    """Dev left during it and Ana became a guest after it. Gus was one before there were seasons."""
    winter = standings(home.follow("Old Club").follow("Seasons").follow("Final table"))
    ranks = {name: winter[name][0] for name in ("Ben", "Ana", "Dev", "Gus")}
    assert ranks == {"Ben": "1", "Ana": "2", "Dev": "–", "Gus": "–"}


def test_old_entries_are_undone_as_before_but_never_twice(site, home):
    trail = home.follow("Old Club").follow("Manage").follow("Audit trail")
    undone = [line.split(":")[0] for line in trail.texts("main li") if line.endswith("undone")]
    assert undone == ["Players merged", "Matches imported matches"]
    newest_merge = next(url for text, url in trail.links("main") if text == "Undo")
    trail.browser.open(newest_merge).press("Undo it")
    assert "Benn" in rated(site)
    site.run("verify_ratings")


@pytest.mark.django_db
def test_an_old_export_is_asked_about_too_and_a_new_one_keeps_the_answer(olga, organiser, tmp_path):
    run("import_matches", "Moved", CLUBS_EXPORT)
    moved = League.objects.get()
    assert ratings(moved) == RATINGS
    moved.organisers.add(organiser)
    olga.open(moved.get_absolute_url()).follow("See both tables").press("Keep the margin")

    (tmp_path / "new.json").write_text(run("export_matches", "Moved", "--as=league.json"))
    run("import_matches", "Moved again", tmp_path / "new.json")
    again = League.objects.get(name="Moved again")
    assert ratings(again) == RATINGS
    assert player(again, "Dev").status_changes == player(moved, "Dev").status_changes != {}
    assert (again.rating_system.counts_margin, again.has_margin_question) == (True, False)


def whole_list(page):
    lines = page.texts("main li > div > span:first-child")
    if "Older" in dict(page.links()):
        return lines + whole_list(page.follow("Older"))
    return lines


def as_it_reads_now(old_line):
    if old_line.startswith("Match logged"):
        old_line = old_line.replace("with the scorekeeper", "phone phon with the scorekeeper")
    return old_line.replace("\u3164", "Unnamed player").replace("Ana\u200d", "Ana 2")


def test_the_audit_trail_and_the_corrections_read_as_they_did(home):
    """The fixture is what version 0.1.0 showed. PostgreSQL gives values in an order of its own."""
    shown = []
    for name in "audit", "corrections":
        shown += [f"# {name}", *whole_list(home.browser.open(f"/l/old-club/{name}/"))]
    shown = [line.removesuffix(" · undoing an earlier change") for line in shown]
    expected = map(as_it_reads_now, CLUBS_TRAIL.read_text().splitlines())
    assert list(map(sorted_words, shown)) == list(map(sorted_words, expected))


def sorted_words(line):
    return sorted(line.replace(",", "").split())


def test_undoing_every_old_entry_in_turn_goes_as_it_did_in_the_first_version(site, home):
    undone = []
    for entry in range(65, 29, -1):
        page = home.browser.open(f"/l/old-club/audit/{entry}/undo/")
        if "Undo it" in page.text and "Undone." in page.press("Undo it").text:
            undone.append(entry)
    assert undone == [48, *range(42, 29, -1)]
    assert rated(site) == {
        "Ben": 1605.6174,
        "Gus": 1574.9671,
        "Dev": 1531.9672,
        "Ana": 1527.2151,
        "Unnamed player": 1513.1833,
        "Eli": 1505.9553,
        "Ana 2": 1486.8167,
        "Cat Lo": 1324.2779,
    }
    site.run("verify_ratings")


def as_exported_then(export):
    """A league's export, cut down to the fields of the second format."""
    return fields_known_to(SECOND_EXPORT, export)


def test_the_second_database_format_opens_whole(install):
    site = install()
    site.run("restore", SECOND_DATABASE)
    site.run("verify_ratings")
    assert rated(site) == RATINGS
    export = site.run("export_matches", "Old Club", "--as=league.json").stdout
    assert as_exported_then(export) == as_exported_then(SECOND_EXPORT.read_text())
    assert "Players merged" in site.start().sign_in().get("/l/old-club/audit/").text


@pytest.mark.django_db
def test_the_second_export_format_opens_whole():
    run("import_matches", "Old Club", SECOND_EXPORT)
    assert ratings(League.objects.get()) == RATINGS
    again = as_exported_then(run("export_matches", "Old Club", "--as=league.json"))
    stored = as_exported_then(SECOND_EXPORT.read_text())
    for match in again["matches"] + stored["matches"]:
        match.pop("source", None)  # which importing gives to those that had none
    assert again == stored


def test_a_first_version_league_keeps_its_settings_and_gets_none_that_change_it(site):
    assert rated(site) == RATINGS
    now = json.loads(site.run("export_matches", "Old Club", "--as=league.json").stdout)["settings"]
    then = json.loads(CLUBS_EXPORT.read_text())["settings"]
    assert {name: now[name] for name in then} == then
    added = [now[name] for name in ("sport", "fewest_matches", "top_shown", "shortens_names")]
    assert added == ["other", 0, 0, False]


def test_the_fourth_database_format_opens_whole(install):
    site = install()
    site.run("restore", FOURTH_DATABASE)
    site.run("verify_ratings")
    assert rated(site) == RATINGS
    export = site.run("export_matches", "School Club", "--as=league.json").stdout
    stored = THIRD_EXPORT.read_text()
    assert fields_known_to(THIRD_EXPORT, export) == fields_known_to(THIRD_EXPORT, stored)


@pytest.mark.parametrize("version", ["7-seasons", "8"])
def test_an_earlier_versions_league_of_many_seasons_is_rated_as_it_was(install, version):
    site = install()
    site.run("restore", FIXTURES / f"database-{version}.sqlite3")
    site.run("verify_ratings")
    for name in "history", "standings":
        now = site.run("export_matches", "Weekly Club", f"--as={name}.csv").stdout
        then = (FIXTURES / f"{name}-7-seasons.csv").read_text()
        assert now.splitlines() == then.splitlines()
