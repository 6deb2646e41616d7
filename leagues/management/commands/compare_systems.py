from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from leagues.core.errors import Refusal
from leagues.management.finding import existing_league
from leagues.settings.console import comparison_lines
from leagues.settings.queries.comparison import comparison_for, comparison_report
from ratings.database import snapshot


class Command(BaseCommand):
    help = "Show how well each rating system forecasts a league's own matches."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="a name or address")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with snapshot():
                league = existing_league(options["league"])
                comparison = comparison_for(league)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        for _ in tqdm(comparison.run(), desc="Replaying", total=len(comparison.systems), delay=2):
            pass
        report = comparison_report(league, comparison)
        self.stdout.write("\n".join(comparison_lines(report)))
