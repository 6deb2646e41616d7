"""Bring a database up to date, or refuse one from a newer version."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from elo_site.configuration import data_folder

MIGRATION_LOCK = 0x656C6F  # any number would do; this is "elo" in ASCII


def prepare() -> None:
    """Migrate if need be. `receivers` keeps a copy first."""
    with one_process_at_a_time():
        refuse_newer(connection, "database")
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)


def refuse_newer(database: BaseDatabaseWrapper, what: str) -> None:
    loader = MigrationExecutor(database).loader
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations)
    if unknown:
        app_label, name = max(unknown)
        raise CommandError(
            f"This {what} is from a newer version of Elo Leagues: it has {app_label}.{name}. "
            "Upgrade Elo Leagues to open it. Nothing was changed."
        )


def holds_data() -> bool:
    """Whether there is an account or a league, in any version's tables."""
    tables = {"auth_user", "leagues_league"}.intersection(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table in tables:
            if cursor.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone():
                return True
    return False


def describe_database() -> str:
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return str(name)
    return f"{name} on PostgreSQL"


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    """Servers and commands that share a database may start together."""
    if connection.vendor == "sqlite":
        with data_folder.lock(settings.DATA_DIR):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
