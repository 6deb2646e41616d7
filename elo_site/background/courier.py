"""Sends webhooks' messages, which must not wait for the other jobs, or for each other."""

import logging
import threading

from django.db import connection

from leagues.models import Webhook
from leagues.webhooks.services.outbox import something_to_send
from leagues.webhooks.services.sending import due_webhooks, send_next

MOST_AT_ONCE = 8  # webhooks
LOOKS_EVERY = 1  # seconds, for retries and for what other processes have queued
IDLE_LOOKS_EVERY = 20  # where there is no webhook, or no database


class Courier(threading.Thread):
    def __init__(self, stopping: threading.Event) -> None:
        super().__init__(name="courier", daemon=True)
        self.stopping = stopping
        self.rounds: dict[int, threading.Thread] = {}  # by webhook

    def run(self) -> None:
        while not self.stopping.is_set():
            something_to_send.clear()
            pause = self._start_rounds()
            if not self.stopping.is_set():
                something_to_send.wait(pause)
        connection.close()
        for thread in self.rounds.values():
            thread.join()

    def wake(self) -> None:
        something_to_send.set()

    def _start_rounds(self) -> int:
        """Returns the seconds until it should look again."""
        self.rounds = {pk: thread for pk, thread in self.rounds.items() if thread.is_alive()}
        try:
            due = list(due_webhooks().order_by("send_after").values_list("id", flat=True))
            has_webhooks = bool(due) or Webhook.objects.exists()
        except Exception:
            logging.exception("Looking for messages to send failed, and will be tried again.")
            due, has_webhooks = [], False
        if not has_webhooks:
            connection.close()  # a new one outlasts any outage
            return IDLE_LOOKS_EVERY
        for pk in due:
            if pk not in self.rounds and len(self.rounds) < MOST_AT_ONCE:
                self.rounds[pk] = threading.Thread(target=self._send_all, args=[pk], daemon=True)
                self.rounds[pk].start()
        return LOOKS_EVERY

    def _send_all(self, webhook_id: int) -> None:
        try:
            while not self.stopping.is_set() and send_next(webhook_id):
                pass
        except Exception:
            logging.exception("Sending a message failed, and will be tried again.")
        finally:
            connection.close()
