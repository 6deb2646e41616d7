from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from elo_site.backups import backup
from elo_site.sqlite_files import is_database


class Command(BaseCommand):
    help = "Write the whole installation to one file. The site can stay in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.resolve() == settings.DATA_DIR / "elo.sqlite3":
            raise CommandError("That is the database itself. Choose another name.")
        if file.exists() and file.stat().st_size and not is_database(file):
            raise CommandError(f"{file} exists and is not an earlier backup. Choose another name.")
        backup(file)
        self.stdout.write(f"Backed up to {file}.")
