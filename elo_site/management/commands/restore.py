from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from elo_site.backups.restoring import restore
from elo_site.database.schema import describe_database


class Command(BaseCommand):
    help = "Check a backup, and make it this installation's data."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the data that is here"
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        restore(file, overwrite)
        self.stdout.write(f"Restored from {file} into {describe_database()}.")
