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
        self.threads: dict[int, threading.Thread] = {}  # by the webhook that each sends to

    def run(self) -> None:
        while not self.stopping.is_set():
            something_to_send.clear()
            pause = self._start_sending()
            if not self.stopping.is_set():
                something_to_send.wait(pause)
        connection.close()
        for thread in self.threads.values():
            thread.join()

    def wake(self) -> None:
        something_to_send.set()

    def _start_sending(self) -> int:
        """Returns the seconds until it should look again."""
        self.threads = {pk: thread for pk, thread in self.threads.items() if thread.is_alive()}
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
            if pk not in self.threads and len(self.threads) < MOST_AT_ONCE:
                thread = threading.Thread(target=self._send_all, args=[pk], daemon=True)
                self.threads[pk] = thread
                thread.start()
        return LOOKS_EVERY

    def _send_all(self, webhook_id: int) -> None:
        try:
            while not self.stopping.is_set() and send_next(webhook_id):
                pass
        except Exception:
            logging.exception("Sending a message failed, and will be tried again.")
        finally:
            connection.close()
