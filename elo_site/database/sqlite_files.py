"""Handle SQLite files safely, even while they are in use."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

# The header's layout is at https://www.sqlite.org/fileformat.html
SIGNATURE = b"SQLite format 3\0"
WRITE_VERSION_OFFSET = 18
WAL_WRITE_VERSION = b"\x02"

DRAFT_PREFIX = ".draft-"


def is_database(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(SIGNATURE)) == SIGNATURE


def uses_wal(file: Path) -> bool:
    with file.open("rb") as opened:
        opened.seek(WRITE_VERSION_OFFSET)
        return opened.read(1) == WAL_WRITE_VERSION


def sqlite_backup(source: Path, target: Path) -> None:
    """Replace one database's contents with another's, from one snapshot and in one transaction."""
    with (
        closing(sqlite3.connect(source)) as old,
        closing(sqlite3.connect(target, timeout=120)) as new,
    ):
        old.backup(new)


@contextmanager
def drafting(file: Path) -> Iterator[Path]:
    """A private draft that takes the file's name only once it is whole."""
    file.parent.mkdir(mode=0o700, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=DRAFT_PREFIX) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft
        with draft.open("r+b") as opened:
            os.fsync(opened.fileno())
        draft.replace(file)


def empty_wal(file: Path, patience: float = 2) -> None:
    """Move recent writes from the WAL into the file itself, and cut the WAL to nothing.

    Writers queue while it waits for readers, so after `patience` seconds it leaves the rest.
    """
    wal = Path(f"{file}-wal")
    if wal.exists():
        with closing(sqlite3.connect(file, timeout=patience)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
