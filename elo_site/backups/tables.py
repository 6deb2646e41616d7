"""Copy every table between PostgreSQL and a SQLite file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from elo_site.configuration.environment import sqlite_database
from ratings.database import insert_rows

FILE_ALIAS = "backup"
_NEED_ADAPTING = (models.DateField, models.TimeField, models.JSONField, models.BinaryField)

Table = type[models.Model]


@contextmanager
def connect_to_file(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """A connection that only this thread knows of."""
    handler = ConnectionHandler({"default": {}, FILE_ALIAS: sqlite_database(file)})
    database = handler.create_connection(FILE_ALIAS)
    connections[FILE_ALIAS] = database
    try:
        yield database
    finally:
        database.close()
        del connections[FILE_ALIAS]


def tables_of(apps: Apps) -> list[Table]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def copy_tables(
    tables: list[Table], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    """Replace the target's rows. Call it in a transaction on the target."""
    with target.cursor() as cursor:
        for table in tables:
            # Not TRUNCATE, after which pages that are being drawn would find the table empty.
            cursor.execute(f"DELETE FROM {target.ops.quote_name(table._meta.db_table)}")
        for table in tables:
            _copy_rows(table, source, target)
        target.check_constraints()  # now, because no rollback undoes the next step
        for statement in target.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _copy_rows(table: Table, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    fields = list(table._meta.concrete_fields)
    names = [field.attname for field in fields]
    columns = [str(field.column) for field in fields]
    rows = table._base_manager.using(source.alias).values_list(*names).iterator()
    insert_rows(table, columns, _adapted(rows, fields, target), target)


def _adapted(rows: Iterator[Any], fields: list[Any], target: BaseDatabaseWrapper) -> Iterator[Any]:
    """The rows, with each value in the form that the target stores."""
    fields_to_adapt = {}
    for index, field in enumerate(fields):
        if isinstance(field, _NEED_ADAPTING):
            fields_to_adapt[index] = field
    for row in rows:
        values = list(row)
        for index, field in fields_to_adapt.items():
            if isinstance(field, models.BinaryField):
                values[index] = bytes(values[index])
            else:
                values[index] = field.get_db_prep_save(values[index], target)
        yield values
