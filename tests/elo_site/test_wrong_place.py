"""Commands run with the wrong settings, as from cron, or aimed at the wrong file."""

import shutil

import pytest

from tests.elo_site.server import DATABASE, EXPORT, leagues_in, sql


@pytest.fixture
def good_backup(tmp_path):
    return shutil.copyfile(DATABASE, tmp_path / "good.sqlite3")


def test_a_command_that_needs_data_creates_no_installation(install, tmp_path, good_backup):
    home = tmp_path / "home"
    cron = install(on="sqlite", ELO_DATA_DIR="", HOME=str(home), XDG_DATA_HOME=str(home))
    for command in (
        ["backup", good_backup],
        ["verify_ratings"],
        ["export_matches", "Club"],
        ["standings", "Club"],
        ["compare_systems", "Club"],
        ["reset_link", "olga"],
    ):
        said = cron.refusal(*command)
        assert f"no installation in {home}" in said
        assert "ELO_DATA_DIR" in said
    assert not home.exists()
    assert good_backup.read_bytes() == DATABASE.read_bytes()


@pytest.mark.parametrize("earlier_command", ["check", "migrate"])
def test_an_empty_installation_is_neither_backed_up_nor_verified(
    install, tmp_path, earlier_command
):
    stray = install()
    stray.run(earlier_command)
    assert "ELO_DATA_DIR" in stray.refusal("backup", tmp_path / "backup")
    assert "ELO_DATA_DIR" in stray.refusal("verify_ratings")
    assert not (tmp_path / "backup").exists()


def test_a_backup_replaces_only_an_earlier_one_of_the_same_installation(
    install, tmp_path, good_backup
):
    site, other = install(), install("other", on="sqlite")
    site.run("restore", DATABASE)
    site.run("import_matches", "Newer", EXPORT)
    other.run("import_matches", "Other", EXPORT)
    other.run("backup", tmp_path / "of-other")
    sql(tmp_path / "recipes", "CREATE TABLE recipes (name)")
    (tmp_path / "letter").write_text("Dear Olga")
    for file, reason in {
        tmp_path / "recipes": "not an earlier backup",
        tmp_path / "letter": "not an earlier backup",
        tmp_path / "of-other": "another installation",
        other.folder / "elo.sqlite3": "live database",
    }.items():
        before = file.read_bytes()
        assert reason in site.refusal("backup", file)
        assert file.read_bytes() == before
    assert "live database" in site.refusal("backup", site.folder / "elo.sqlite3-wal")
    assert "not an earlier backup" in site.refusal("backup", other.folder)

    assert "2 leagues" in site.run("backup", good_backup).stdout
    assert leagues_in(good_backup) == ["Fixture Club", "Newer"]


def test_a_site_that_moved_to_postgresql_does_not_fall_back_on_sqlite(install, good_backup):
    without_url, with_url = install(on="sqlite"), install(on="postgresql")
    without_url.run("restore", DATABASE)
    with_url.run("restore", DATABASE)
    for command in ["import_matches", "Club", EXPORT], ["backup", good_backup]:
        assert "DATABASE_URL is not set" in without_url.refusal(*command)
    (without_url.folder / "uses-postgresql").unlink()  # as the message says
    assert "Fixture Club" in without_url.run("verify_ratings").stdout


def test_a_used_folder_with_no_database_does_not_start_empty(install):
    """Version 0.1.0 left a PostgreSQL site's folder like this."""
    site = install(on="sqlite")
    site.folder.mkdir()
    (site.folder / "secret_key").write_text("k" * 64)
    assert "DATABASE_URL" in site.refusal("import_matches", "Club", EXPORT)
    site.run("restore", DATABASE)
    assert "Fixture Club" in site.run("verify_ratings").stdout


def test_a_backup_into_a_missing_folder_is_refused(install, tmp_path):
    site = install()
    site.run("restore", DATABASE)
    assert "There is no folder" in site.refusal("backup", tmp_path / "unmounted" / "club.sqlite3")
    assert not (tmp_path / "unmounted").exists()
