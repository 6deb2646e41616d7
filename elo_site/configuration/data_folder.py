"""Find the data folder, and tell what it holds. This runs before Django's settings exist."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

SQLITE_FILE = "elo.sqlite3"
KEY_FILE = "secret_key"
POSTGRESQL_MARK = "uses-postgresql"
SAME_SETTINGS = "Run this as the server's user, with its ELO_DATA_DIR and any DATABASE_URL."


def locate() -> Path:
    folder = Path(os.environ.get("ELO_DATA_DIR") or user_data_path("elo-leagues", appauthor=False))
    return folder.expanduser().resolve()


def create() -> Path:
    folder = locate()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot create the data folder {folder}: {error.strerror}. Set ELO_DATA_DIR."
        ) from error
    return folder


def lock(folder: Path) -> FileLock:
    # The folder is private. The mode is so that a command run as root does not shut the server out.
    return FileLock(folder / "lock", mode=0o666)


def stored_secret_key(folder: Path) -> str:
    file = folder / KEY_FILE
    if not file.exists():
        with lock(folder):
            if not file.exists():  # another process may have been first
                _write_secret_key(file)
    return file.read_text().strip()


def _write_secret_key(file: Path) -> None:
    # Written whole under another name, so that a crash cannot leave an empty key.
    with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
        draft.write(secrets.token_urlsafe(48))
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).rename(file)


def mark_as_postgresql(folder: Path) -> None:
    mark = folder / POSTGRESQL_MARK
    if not mark.exists():
        mark.write_text("While this file is here, Elo Leagues will not run without DATABASE_URL.\n")


def refuse_if_postgresql(folder: Path) -> None:
    """On SQLite, such a site would seem to have lost its data, or to have gone back in time."""
    mark = folder / POSTGRESQL_MARK
    if mark.exists():
        raise ImproperlyConfigured(
            "This site keeps its data in PostgreSQL, but DATABASE_URL is not set. "
            f"Set it, or to use SQLite instead, delete {mark}."
        )


def refuse_if_unused(folder: Path) -> None:
    if not (folder / SQLITE_FILE).exists():
        raise ImproperlyConfigured(f"There is no installation in {folder}. {SAME_SETTINGS}")


def refuse_if_database_is_missing(folder: Path) -> None:
    key = folder / KEY_FILE
    if key.exists() and not (folder / SQLITE_FILE).exists():
        raise ImproperlyConfigured(
            f"{folder} has been used, but has no {SQLITE_FILE}. If the site is on PostgreSQL, set "
            f"DATABASE_URL. Otherwise restore a backup, or to start empty, delete {key}."
        )
