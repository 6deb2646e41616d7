import time
from typing import Any

from django.core.management import BaseCommand

from leagues.core.wording import counted
from leagues.webhooks.rules.outcomes import CHAT_PAUSE
from leagues.webhooks.services.outbox import queue_news_of_the_calendar
from leagues.webhooks.services.sending import delete_old_deliveries, due_webhooks, send_next


class Command(BaseCommand):
    help = "Send the webhooks' messages that are due, as `serve` does."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        queue_news_of_the_calendar()
        delete_old_deliveries()
        attempts = 0
        while due := list(due_webhooks().values_list("id", flat=True)):
            for webhook in due:
                while send_next(webhook):
                    attempts += 1
            time.sleep(CHAT_PAUSE)
        self.stdout.write(f"Made {counted(attempts, 'attempt')}.")
