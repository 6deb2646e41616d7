from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from leagues.management.finding import existing_league
from leagues.transfer.console.standings import standings_lines
from leagues.transfer.queries.exports.standings import StandingRow, all_time_standings
from leagues.transfer.spreadsheet import write_csv
from ratings.database import snapshot


class Command(BaseCommand):
    help = "Print the rating and record of every player who has played."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="a name or address")
        parser.add_argument("--csv", action="store_true", help="as CSV, with ratings unrounded")

    def handle(self, *args: Any, league: str, csv: bool, **options: Any) -> None:
        with snapshot():
            rows = all_time_standings(existing_league(league))
        if csv:
            write_csv(self.stdout, [StandingRow._fields, *rows])
        else:
            self.stdout.write("\n".join(standings_lines(rows)))
