from typing import Any

from django.core.management import BaseCommand

from leagues.core.wording import counted
from leagues.matches.services.reviews import confirm_unchallenged


class Command(BaseCommand):
    help = "Confirm the results that have waited 48 hours for an opponent, as `serve` does."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Confirmed {counted(confirm_unchallenged(), 'result')}.")
