"""Write a backup of the database as it is, even if it has yet to be upgraded."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from elo_site.backups.tables import connect_to_file, copy_tables, tables_of
from elo_site.database.live_file import NO_MARK
from elo_site.database.sqlite_files import drafting, sqlite_backup
from leagues.models import Announced, Delivery, Upload, UploadPart
from ratings.database import snapshot

UPLOAD_TABLES = (UploadPart._meta.db_table, Upload._meta.db_table)
# By table, the statement that takes out what a backup must not hold.
CLEARING = {
    UploadPart._meta.db_table: "DELETE FROM {table}",
    Upload._meta.db_table: "DELETE FROM {table}",
    Delivery._meta.db_table: "DELETE FROM {table}",
    Announced._meta.db_table: "UPDATE {table} SET next_digest_at = NULL",
}


def write_backup(file: Path) -> None:
    with drafting(file) as draft:
        fill_draft(draft)


def fill_draft(draft: Path) -> None:
    if connection.vendor == "sqlite":
        sqlite_backup(connection.settings_dict["NAME"], draft)
    else:
        _copy_from_postgresql(draft)
    drop_leftovers(draft)


def drop_leftovers(draft: Path) -> None:
    """Take out unconfirmed uploads, news that a restore would repeat, and deleted rows' traces."""
    with closing(sqlite3.connect(draft, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode=DELETE")  # one file, with no WAL beside it
        for (table,) in database.execute("SELECT name FROM sqlite_master").fetchall():
            if table in CLEARING:  # an older database lacks some
                database.execute(CLEARING[table].format(table=table))
        database.execute("VACUUM")
        database.execute(f"PRAGMA user_version = {NO_MARK}")


def _copy_from_postgresql(draft: Path) -> None:
    with connect_to_file(draft) as file, snapshot():
        # The file gets the migrations that the database has had, and the models that those make.
        applied = MigrationRecorder(connection).applied_migrations()
        executor = MigrationExecutor(file)
        plan = []
        for migration, backwards in executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if (migration.app_label, migration.name) in applied:
                plan.append((migration, backwards))
        state = executor.migrate(targets=None, plan=plan)
        tables = [
            table for table in tables_of(state.apps) if table._meta.db_table not in UPLOAD_TABLES
        ]
        with transaction.atomic(file.alias):
            copy_tables(tables, connections["default"], file)
