"""Replace the data with a backup's, in one transaction, so that a server can keep running."""

import shutil
import tempfile
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, OperationalError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from psycopg.errors import QueryCanceled

from elo_site.backups.automatic import keep_copy
from elo_site.backups.tables import Table, connect_to_file, copy_tables, tables_of
from elo_site.backups.writing import drop_leftovers
from elo_site.database import schema
from elo_site.database.sqlite_files import is_database, sqlite_backup


def restore(file: Path, overwrite: bool) -> None:
    if not is_database(file):
        raise CommandError(f"{file} is not a backup of Elo Leagues.")
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        draft = Path(shutil.copyfile(file, Path(folder, "draft")))
        with connect_to_file(draft) as database:
            _check(database, file)
            _upgrade(database)
        drop_leftovers(draft)
        if schema.holds_data() and not overwrite:
            raise CommandError("This installation has data. Add --overwrite to replace it all.")
        if connection.vendor == "sqlite":
            _restore_into_sqlite(draft)
        else:
            _restore_into_postgresql(draft)


def _check(database: BaseDatabaseWrapper, file: Path) -> None:
    try:
        with database.cursor() as cursor:
            (verdict,) = cursor.execute("PRAGMA integrity_check").fetchone()
        if verdict != "ok":
            raise DatabaseError(verdict)
        database.check_constraints()
    except DatabaseError as error:
        raise CommandError(f"{file} is damaged, so nothing was changed: {error}") from error
    if "leagues_league" not in database.introspection.table_names():
        raise CommandError(f"{file} is not a backup of Elo Leagues.")
    schema.refuse_newer(database, "backup")


def _upgrade(database: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(executor.loader.graph.leaf_nodes())
    # This creates the permissions for the newer models.
    emit_post_migrate_signal(verbosity=0, interactive=False, db=database.alias)


def _restore_into_sqlite(draft: Path) -> None:
    with schema.one_process_at_a_time():
        keep_copy("before-restore")
        sqlite_backup(draft, connection.settings_dict["NAME"])


def _restore_into_postgresql(draft: Path) -> None:
    schema.prepare()
    tables = tables_of(apps)
    with schema.one_process_at_a_time(), transaction.atomic():
        while not _hold_off_writers(tables):
            pass
        keep_copy("before-restore")
        with connect_to_file(draft) as file:
            copy_tables(tables, file, connections["default"])


def _hold_off_writers(tables: list[Table]) -> bool:
    """Try to lock the tables against writing, though not against reading.

    It lets go after half a second, before PostgreSQL would end a deadlock by failing a request.
    """
    names = ", ".join(connection.ops.quote_name(table._meta.db_table) for table in tables)
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL statement_timeout = '500ms'")
            cursor.execute(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
            cursor.execute("SET LOCAL statement_timeout = 0")
    except OperationalError as error:
        if isinstance(error.__cause__, QueryCanceled):
            return False
        raise
    return True
