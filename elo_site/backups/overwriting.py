"""A backup may replace an earlier backup of the same installation, and nothing else."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from elo_site.configuration.data_folder import SQLITE_FILE
from elo_site.database.sqlite_files import is_database, uses_wal


def check_replaceable(file: Path, new_backup: Path) -> None:
    reason = _reason_to_keep(file, new_backup)
    if reason:
        raise CommandError(f"{file} {reason}, so it was left alone. Choose another name.")


def _reason_to_keep(file: Path, new_backup: Path) -> str:
    if file.parent == settings.DATA_DIR and file.name.startswith(SQLITE_FILE):
        return "is a name of the live database"
    if not file.exists():
        return ""
    if not file.is_file():
        return "is not an earlier backup"
    if file.stat().st_size == 0:  # as `mktemp` leaves it
        return ""
    return _reason_to_keep_contents(file, new_backup)


def _reason_to_keep_contents(file: Path, new_backup: Path) -> str:
    earlier_dates = _founding_dates(file)
    if earlier_dates is None:
        return "is not an earlier backup"
    if uses_wal(file):  # as no backup does
        return "is an installation's live database"
    new_dates = _founding_dates(new_backup) or set()
    if earlier_dates and earlier_dates.isdisjoint(new_dates):
        return "is a backup of another installation"
    return ""


def _founding_dates(file: Path) -> set[str] | None:
    """When each account and league was made, or None if the file is not ours.

    They are exact to the microsecond and survive a restore, so they tell installations apart.
    """
    if not is_database(file):
        return None
    query = "SELECT date_joined FROM auth_user UNION SELECT created_at FROM leagues_league"
    try:
        # Immutable, so that looking changes nothing in or beside someone else's file.
        with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
            return {date for (date,) in database.execute(query)}
    except sqlite3.Error:
        return None
