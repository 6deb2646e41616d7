"""What the background loop does, and how often. A job must be safe in several processes at once."""

from collections.abc import Callable
from dataclasses import dataclass

from django.core.management import call_command

from elo_site.backups.automatic import keep_daily_copy
from elo_site.database import live_file
from leagues.matches.services.reviews import confirm_unchallenged
from leagues.transfer.services.uploads import delete_old_uploads
from leagues.webhooks.services.outbox import queue_news_of_the_calendar
from leagues.webhooks.services.sending import delete_old_deliveries

MINUTE = 60
HOUR = 60 * MINUTE


@dataclass(frozen=True)
class Job:
    name: str
    seconds_between: int
    work: Callable[[], object]


def _delete_expired_sessions() -> None:
    call_command("clearsessions")


def _empty_wal() -> None:
    """Until it is emptied, the WAL keeps old versions of pages, with deleted rows in them."""
    live_file.checkpoint(patience=0.1)


JOBS = [
    Job("Confirming results that nobody has disputed", MINUTE, confirm_unchallenged),
    Job("Writing digests", MINUTE, queue_news_of_the_calendar),
    Job("Deleting old deliveries", HOUR, delete_old_deliveries),
    Job("Deleting old uploads", MINUTE, delete_old_uploads),
    Job("Deleting expired sessions", HOUR, _delete_expired_sessions),
    Job("The daily backup", HOUR, keep_daily_copy),
    Job("Rewriting the database without what was erased", MINUTE, live_file.rewrite_or_warn),
    Job("Emptying the WAL", MINUTE, _empty_wal),
]
