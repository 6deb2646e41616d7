from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from leagues.management.finding import existing_league
from leagues.transfer.queries.exports.catalogue import EXPORTS, write_export
from ratings.database import snapshot


class Command(BaseCommand):
    help = "Write a league's log as CSV, which import_matches reads back."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", help="a name or address")
        parser.add_argument(
            "--as",
            dest="file",
            choices=EXPORTS,
            default="matches.csv",
            help="another export",
        )

    def handle(self, *args: Any, league: str, file: str, **options: Any) -> None:
        self.stdout.ending = ""  # an export is written in pieces, which are not lines
        with snapshot():
            write_export(existing_league(league), file, self.stdout)
