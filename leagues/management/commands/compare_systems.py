from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from leagues.core.errors import Refusal
from leagues.management.finding import existing_league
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
        for _ in tqdm(comparison.run(), "Replaying", len(comparison.systems), delay=2):
            pass
        found = comparison_report(league, comparison)
        width = max(len(option.label) for option in found.options)
        self.stdout.write(
            f"Chosen on the earlier matches, and judged on the last {found.unseen:,}."
        )
        self.stdout.write(f"{'':<13}{'Settings':<{width}}  Picked  Log loss  Top three")
        for option in found.options:
            mark = "current" if option.is_current else "recommended" * option.is_recommended
            top = "; ".join(row.name for row in option.top[:3])
            scores = f"{option.trial.picked:6.1%}  {option.trial.later_loss:8.4f}"
            self.stdout.write(f"{mark:<13}{option.label:<{width}}  {scores}  {top}")
        self.stdout.write(f"{'':<13}{'Guessing':<{width}}  {found.guessing_loss:16.4f}")
        self.stdout.write(found.verdict)
