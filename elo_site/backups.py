"""A backup is one SQLite file whatever the database, so an old one can be migrated first."""

import logging
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, connection, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler
from django.utils import timezone

from elo_site import schema
from elo_site.environment import sqlite_database
from elo_site.sqlite_files import copy_database, is_database, pour, writing
from ratings.database import insert_rows, snapshot

DAILY_KEPT = 7
FILE = "backup"  # the alias of the file's connection
_NEED_ADAPTING = (models.DateField, models.TimeField, models.JSONField, models.BinaryField)


def backup(file: Path) -> None:
    if connection.vendor == "sqlite":
        copy_database(connection.settings_dict["NAME"], file)
        return
    with writing(file) as draft, _opened(draft) as database:
        _migrate(database)
        with snapshot(), transaction.atomic(FILE):
            _copy_tables(connections["default"], database)


def restore(file: Path, overwrite: bool) -> None:
    if not is_database(file):
        raise CommandError(f"{file} is not a backup of Elo Leagues.")
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        draft = Path(shutil.copyfile(file, Path(folder, "draft")))
        with _opened(draft) as database:
            _check(database, file)
            _migrate(database)
            if _holds_data():
                if not overwrite:
                    raise CommandError(
                        "This installation has data. Add --overwrite to replace it all."
                    )
                if connection.vendor == "sqlite":
                    schema.keep_copy("before-restore")
            if connection.vendor == "sqlite":
                pour(draft, connection.settings_dict["NAME"])
            else:
                schema.prepare()
                with transaction.atomic():
                    _copy_tables(database, connections["default"])
    emit_post_migrate_signal(0, False, "default")  # permissions for models newer than the backup


def _check(database: BaseDatabaseWrapper, file: Path) -> None:
    try:
        with database.cursor() as cursor:
            verdict = cursor.execute("PRAGMA integrity_check").fetchone()[0]
        if verdict != "ok":
            raise DatabaseError(verdict)
        database.check_constraints()
    except DatabaseError as error:
        raise CommandError(f"{file} is damaged, so nothing was changed: {error}") from error
    if "leagues_league" not in database.introspection.table_names():
        raise CommandError(f"{file} is not a backup of Elo Leagues.")
    schema.missing_migrations(database, "backup")


def _holds_data() -> bool:
    tables = {"auth_user", "leagues_league"}.intersection(connection.introspection.table_names())
    with connection.cursor() as cursor:
        return any(cursor.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() for table in tables)


@contextmanager
def _opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """A connection that only this thread knows of."""
    database = ConnectionHandler({"default": {}, FILE: sqlite_database(file)}).create_connection(
        FILE
    )
    connections[FILE] = database
    try:
        yield database
    finally:
        database.close()
        del connections[FILE]


def _migrate(database: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(executor.loader.graph.leaf_nodes())


def _copy_tables(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    every = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in every]
    with target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in every:
            fields = list(model._meta.concrete_fields)
            rows = model._base_manager.using(source.alias).values_list(*(f.attname for f in fields))
            columns = [str(field.column) for field in fields]
            insert_rows(model, columns, _adapted(rows.iterator(), fields, target), target)
        for statement in target.ops.sequence_reset_sql(no_style(), every):
            cursor.execute(statement)


def _adapted(rows: Iterator[Any], fields: list[Any], target: BaseDatabaseWrapper) -> Iterator[Any]:
    special = [(at, field) for at, field in enumerate(fields) if isinstance(field, _NEED_ADAPTING)]
    for row in map(list, rows):
        for at, field in special:
            is_binary = isinstance(field, models.BinaryField)
            row[at] = bytes(row[at]) if is_binary else field.get_db_prep_save(row[at], target)
        yield row


def take_daily() -> None:
    folder = settings.DATA_DIR / "backups"
    today = folder / f"daily-{timezone.now():%Y-%m-%d}.sqlite3"
    if not today.exists():
        copy_database(settings.DATABASES["default"]["NAME"], today)
    for old in sorted(folder.glob("daily-*.sqlite3"))[:-DAILY_KEPT]:
        old.unlink()


def keep_daily_backups() -> None:
    while True:
        try:
            take_daily()
        except (OSError, sqlite3.Error):
            logging.exception("The daily backup failed, and will be tried again in an hour.")
        time.sleep(3600)
