"""Run with a backup's path, this lays its tables out in an empty installation, unmigrated."""

import sys
from pathlib import Path

import django
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor


def lay_out(file):
    from elo_site.backups.tables import connect_to_file, copy_tables, tables_of

    with connect_to_file(file) as backup:
        applied = sorted(MigrationExecutor(backup).loader.applied_migrations)
        latest_by_app = dict(applied)
        then = MigrationExecutor(connection).migrate(list(latest_by_app.items()))
        with transaction.atomic():
            copy_tables(tables_of(then.apps), backup, connection)


if __name__ == "__main__":
    django.setup()
    lay_out(Path(sys.argv[1]))
