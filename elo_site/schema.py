"""Bring a database up to date, or refuse one from a newer version."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from elo_site.sqlite_files import copy_database

MIGRATION_LOCK = 0x656C6F


def missing_migrations(database: BaseDatabaseWrapper, what: str = "database") -> list[Any]:
    executor = MigrationExecutor(database)
    loader = executor.loader
    if unknown := set(loader.applied_migrations) - set(loader.disk_migrations):
        raise CommandError(
            f"This {what} is from a newer version of Elo Leagues: it has {'.'.join(max(unknown))}. "
            "Upgrade Elo Leagues to open it. Nothing was changed."
        )
    return executor.migration_plan(loader.graph.leaf_nodes())


def prepare() -> None:
    if not missing_migrations(connection):
        return
    if connection.vendor == "sqlite" and "leagues_league" in connection.introspection.table_names():
        keep_copy("before-upgrade")
    with _one_server_at_a_time():
        call_command("migrate", verbosity=0)


def keep_copy(occasion: str) -> None:
    name = f"{occasion}-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3"
    copy_database(connection.settings_dict["NAME"], settings.DATA_DIR / "backups" / name)


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    """Servers that share a PostgreSQL database may start together."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
