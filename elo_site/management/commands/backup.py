from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from elo_site.backups.overwriting import check_replaceable
from elo_site.backups.writing import fill_draft
from elo_site.database import live_file, schema
from elo_site.database.sqlite_files import drafting
from leagues.core.wording import counted
from leagues.models import League


class Command(BaseCommand):
    help = "Write the whole installation to one file. The site can stay in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        schema.refuse_newer(connection, "database")
        target = file.resolve()
        if not target.parent.is_dir():  # a disk that is not mounted must not pass for a success
            raise CommandError(f"There is no folder {target.parent}. Nothing was backed up.")
        with drafting(target) as draft:
            fill_draft(draft)
            check_replaceable(target, draft)
        leagues = counted(League.objects.count(), "league")
        self.stdout.write(f"Backed up to {file}: {leagues}, from {schema.describe_database()}.")
        live_file.rewrite_or_warn()  # for installations that never run `serve`
