"""The one loop that does a server's work between requests. Several servers may each run it."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from django.core.management import call_command
from django.db import connection

from elo_site import live_file
from elo_site.backups.automatic import keep_daily_copy
from leagues.transfer.services.imports import delete_old_uploads

MINUTE = 60
HOUR = 60 * MINUTE


@dataclass(frozen=True)
class Job:
    name: str
    seconds_between: int
    work: Callable[[], object]


JOBS = [
    Job("Deleting old uploads", MINUTE, delete_old_uploads),
    Job("Deleting expired sessions", HOUR, lambda: call_command("clearsessions")),
    Job("The daily backup", HOUR, keep_daily_copy),
    # Until it is emptied, the WAL keeps old versions of pages, with deleted rows in them.
    Job("Emptying the WAL", MINUTE, lambda: live_file.checkpoint(patience=0.1)),
]


class BackgroundLoop(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="background", daemon=True)
        self.stopping = threading.Event()
        self.next_due = dict.fromkeys(JOBS, time.monotonic())

    def run(self) -> None:
        while not self.stopping.is_set():
            self.do_due_jobs()
            self.stopping.wait(MINUTE)

    def do_due_jobs(self) -> None:
        now = time.monotonic()
        for job in JOBS:
            if now < self.next_due[job] or self.stopping.is_set():
                continue
            self.next_due[job] = now + job.seconds_between
            try:
                job.work()
            except Exception:
                logging.exception("%s failed, and will be tried again.", job.name)
        connection.close()  # a new one each time outlasts any outage
