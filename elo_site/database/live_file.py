"""Keep the live SQLite file whole by itself, and free of what has been deleted.

`secure_delete` wipes a row, but not the copies left when it moved from page to page. Only
rewriting the file does that, which takes as long as all its leagues are large. So an erasure
just leaves a mark in the file's header, which commits with it and outlasts a crash.
"""

import logging
import secrets
import shutil
from pathlib import Path

from django.db import DatabaseError, OperationalError, connection, transaction

from elo_site.database.sqlite_files import empty_wal

NO_MARK = 0
HIGHEST_MARK = 2**31 - 1  # that `user_version` can hold


def checkpoint(patience: float = 2) -> None:
    if connection.vendor == "sqlite":
        empty_wal(connection.settings_dict["NAME"], patience)


def mark_for_rewriting() -> None:
    if connection.vendor == "sqlite":
        _set_mark(1 + secrets.randbelow(HIGHEST_MARK))


def rewrite_if_marked() -> None:
    if connection.vendor != "sqlite":
        return
    mark = _read_mark()
    if mark == NO_MARK:
        return
    _check_room()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
    with transaction.atomic():
        if _read_mark() == mark:  # or something more has been erased since
            _set_mark(NO_MARK)
    checkpoint()


def rewrite_or_warn() -> None:
    """A failure, as on a full disk, leaves the mark for the next try."""
    try:
        rewrite_if_marked()
    except DatabaseError as error:
        logging.warning("Erased data may have left traces in the live database: %s.", error)


def _check_room() -> None:
    """Or each try would fill the disk, and hold up every save until it had."""
    file = Path(connection.settings_dict["NAME"])
    if shutil.disk_usage(file.parent).free < 2 * file.stat().st_size:
        raise OperationalError("rewriting it needs free space of twice its size")


def _read_mark() -> int:
    with connection.cursor() as cursor:
        [(mark,)] = cursor.execute("PRAGMA user_version").fetchall()
    return int(mark)


def _set_mark(mark: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA user_version = {mark}")
