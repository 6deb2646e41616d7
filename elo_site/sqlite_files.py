"""Copy SQLite files safely, even while they are in use."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

SIGNATURE = b"SQLite format 3\0"


def is_database(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(SIGNATURE)) == SIGNATURE


def pour(source: Path, target: Path) -> None:
    """Replace one database's contents with another's, from one snapshot and in one transaction."""
    with (
        closing(sqlite3.connect(source)) as old,
        closing(sqlite3.connect(target, timeout=120)) as new,
    ):
        old.backup(new)


@contextmanager
def writing(file: Path) -> Iterator[Path]:
    """A private draft that takes the file's name only once it is whole, with no WAL beside it."""
    file.parent.mkdir(mode=0o700, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".draft-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft
        with closing(sqlite3.connect(draft)) as database:
            database.execute("PRAGMA journal_mode=DELETE")
        with draft.open("r+b") as opened:
            os.fsync(opened.fileno())
        draft.replace(file)


def copy_database(source: Path, target: Path) -> None:
    with writing(target) as draft:
        pour(source, draft)
