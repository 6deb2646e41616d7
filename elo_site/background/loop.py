"""The one loop that does a server's work between requests. Several servers may each run it."""

import logging
import threading
import time

from django.db import connection

from elo_site.background.courier import Courier
from elo_site.background.jobs import JOBS, MINUTE


class BackgroundLoop(threading.Thread):
    """Every worker has one, whose courier sends webhooks' messages. One also does the jobs."""

    def __init__(self, stopping: threading.Event, does_jobs: bool) -> None:
        super().__init__(name="background", daemon=True)
        self.stopping = stopping
        self.next_due = dict.fromkeys(JOBS if does_jobs else [], time.monotonic())

    def run(self) -> None:
        courier = Courier(self.stopping)
        courier.start()
        while not self.stopping.is_set():
            self.do_due_jobs()
            self.stopping.wait(MINUTE)
        courier.wake()
        courier.join()

    def do_due_jobs(self) -> None:
        now = time.monotonic()
        for job in self.next_due:
            if now < self.next_due[job] or self.stopping.is_set():
                continue
            self.next_due[job] = now + job.seconds_between
            try:
                job.work()
            except Exception:
                logging.exception("%s failed, and will be tried again.", job.name)
        connection.close()  # a new one each time outlasts any outage
