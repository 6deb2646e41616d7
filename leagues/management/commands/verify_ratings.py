from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from leagues.core.change import COMMAND
from leagues.models import League
from leagues.settings.services.verifying import find_faults, repair_ratings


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
            faults = list(find_faults(league))
            for fault in faults:
                self.stderr.write(f"{league.name}: {fault}")
            if faults and repair:
                repair_ratings(league, COMMAND)
                self.stdout.write(f"{league.name}: rebuilt from the log")
            elif faults:
                failed = True
            else:
                self.stdout.write(
                    f"{league.name}: {league.match_count:,} matches, all ratings right"
                )
        if failed:
            raise CommandError("Stored ratings differ from the log. Run again with --repair.")
