from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from leagues.management.finding import existing_league
from leagues.transfer.queries.exports import STANDINGS, standings_rows
from leagues.transfer.spreadsheet import write_csv
from ratings.database import snapshot


class Command(BaseCommand):
    help = "Print the rating and record of every player who has played."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="a name or address")
        parser.add_argument("--csv", action="store_true", help="as CSV, with ratings unrounded")

    def handle(self, *args: Any, **options: Any) -> None:
        with snapshot():
            league = existing_league(options["league"])
            rows = standings_rows(league, league.overall_board())
        if options["csv"]:
            write_csv(self.stdout, [STANDINGS, *rows])
            return
        width = max(len(row[1]) for row in [STANDINGS, *rows])
        line = f"{{:>4}}  {{:<{width}}}  {{:>8}}" + "{:>8}" * 4
        self.stdout.write(line.format(*(name.title() for name in STANDINGS)))
        for rank, name, rating, *record in rows:
            self.stdout.write(line.format(rank or "", name, f"{rating:.2f}", *record))
