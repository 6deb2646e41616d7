from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from leagues.models import League
from leagues.settings.console import verify_and_report


class Command(BaseCommand):
    help = "Replay every league from nothing, and compare with what is stored."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--repair", action="store_true", help="rebuild what differs")

    def handle(self, *args: Any, repair: bool, **options: Any) -> None:
        if not League.objects.exists():
            self.stdout.write("There are no leagues to verify.")
        failed = False
        for league in League.objects.all():
            if not verify_and_report(league, repair, self.stdout, self.stderr):
                failed = True
        if failed:
            raise CommandError("Stored ratings differ from the log. Run again with --repair.")
