"""The copies that the installation keeps by itself, in its data folder."""

import datetime as dt
import shutil
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from elo_site.backups.writing import write_backup
from elo_site.database import schema
from elo_site.database.sqlite_files import DRAFT_PREFIX

DAILY_KEPT = 7


def keep_copy(occasion: str) -> None:
    if schema.holds_data():
        write_backup(_folder() / f"{occasion}-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3")


def keep_daily_copy() -> None:
    _delete_abandoned_drafts()
    today = _folder() / f"daily-{timezone.now():%Y-%m-%d}.sqlite3"
    # Copies of an empty database would push out the ones that are needed to refill it.
    if schema.holds_data() and not today.exists():
        write_backup(today)
    for old in sorted(_folder().glob("daily-*.sqlite3"))[:-DAILY_KEPT]:
        old.unlink(missing_ok=True)


def _delete_abandoned_drafts() -> None:
    """A process that is killed while it writes a copy leaves one."""
    yesterday = timezone.now() - dt.timedelta(days=1)
    for draft in _folder().glob(f"{DRAFT_PREFIX}*"):
        if draft.stat().st_mtime < yesterday.timestamp():
            shutil.rmtree(draft, ignore_errors=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR, "backups")
