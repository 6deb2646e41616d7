"""What SQLite and PostgreSQL do differently for us: bulk writes, snapshots and statistics."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from django.db import OperationalError, connection, models, transaction

T = TypeVar("T")

# PostgreSQL's codes, since importing its driver would slow every command.
LOCK_NOT_AVAILABLE = "55P03"
REPEATABLE_READ = 3

MANY_MATCHES = 1000  # enough to change how PostgreSQL should plan its queries
WRITING_CACHE_KIB = 16_000
NUMBER_TYPES = {"smallint", "integer", "bigint", "double precision"}


def batches(items: Iterable[T], size: int = 2000) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def fetch_all(query: str, values: Sequence[Any] | Mapping[str, Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        rows: list[Any] = cursor.fetchall()
        return rows


def marks(values: Sized) -> str:
    """What goes between the brackets of an IN."""
    return ", ".join(["%s"] * len(values)) or "NULL"


def new_stamp() -> int:
    """Random, and small enough for thousands to be added up."""
    return secrets.randbits(40)


def insert_rows(
    model: type[models.Model],
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    database: Any = connection,
) -> None:
    """Insert plain tuples, several times faster than `bulk_create`. Call it in a transaction.

    Making the rows must take no query. PostgreSQL stores the first while the rest are being made.
    """
    quote = database.ops.quote_name
    column_list = ", ".join(map(quote, columns))
    target = f"{quote(model._meta.db_table)} ({column_list})"
    with database.cursor() as cursor, database.wrap_database_errors:
        if database.vendor == "postgresql":
            fields: list[Any] = [model._meta.get_field(name) for name in columns]
            _copy(cursor, target, [field.db_type(database) for field in fields], rows)
        else:
            _insert_in_batches(database.connection, target, len(columns), rows)


def _copy(cursor: Any, target: str, types: list[str], rows: Iterable[Sequence[Any]]) -> None:
    """Numbers go as they are, since writing them out and reading them back doubles the time."""
    is_binary = NUMBER_TYPES.issuperset(types)
    with cursor.copy(f"COPY {target} FROM STDIN {'BINARY' if is_binary else ''}") as copy:
        if is_binary:
            copy.set_types(types)
        for row in rows:
            copy.write_row(row)


def _insert_in_batches(
    driver: sqlite3.Connection, target: str, width: int, rows: Iterable[Sequence[Any]]
) -> None:
    """`executemany` would give up Python's lock for every row, and on a busy server wait for it."""
    most_values = driver.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
    for batch in batches(rows, min(most_values // width, 200)):
        values: list[Any] = []
        for row in batch:
            values += row
        driver.execute(_insert_statement(target, width, len(batch)), values)


@lru_cache(maxsize=20)
def _insert_statement(target: str, width: int, row_count: int) -> str:
    """OR FAIL spares SQLite a journal for each statement. An error ends the transaction anyway."""
    row = f"({', '.join(['?'] * width)})"
    return f"INSERT OR FAIL INTO {target} VALUES {', '.join([row] * row_count)}"


@contextmanager
def with_room_to_write() -> Iterator[None]:
    """SQLite's usual cache is so small that a long write would store each page several times."""
    if connection.vendor != "sqlite":
        yield
        return
    with _pragma_set(connection.connection, "cache_size", -WRITING_CACHE_KIB):
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Read from one state of the database, without taking the write lock."""
    if connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()
    begin_reading = _reading_sqlite if connection.vendor == "sqlite" else _reading_postgresql
    with begin_reading():
        yield


@contextmanager
def _reading_sqlite() -> Iterator[None]:
    sqlite: Any = connection
    usual_mode = sqlite.transaction_mode
    sqlite.transaction_mode = "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        sqlite.transaction_mode = usual_mode


@contextmanager
def _reading_postgresql() -> Iterator[None]:
    """The driver puts these in its BEGIN, which saves a trip to the server."""
    connection.close_if_health_check_failed()  # now, or they would be set on one that is replaced
    connection.ensure_connection()
    driver = connection.connection
    usual_level = driver.isolation_level
    driver.isolation_level, driver.read_only = REPEATABLE_READ, True
    try:
        with transaction.atomic():
            yield
    finally:
        if not driver.closed:
            driver.isolation_level, driver.read_only = usual_level, None


class Busy(Exception):
    """Another transaction holds the lock. Django would take a database's error for an outage."""


has_limited_wait = ContextVar("has_limited_wait", default=False)


@contextmanager
def waiting_at_most(seconds: float) -> Iterator[None]:
    """For a lock, after which it raises `Busy`."""
    connection.ensure_connection()
    limit = _sqlite_wait if connection.vendor == "sqlite" else _postgresql_wait
    token = has_limited_wait.set(True)
    try:
        with limit(connection.connection, round(seconds * 1000)):
            yield
    except OperationalError as error:
        sqlite_code = getattr(error.__cause__, "sqlite_errorname", "")
        postgresql_code = getattr(error.__cause__, "sqlstate", "")
        if sqlite_code.startswith("SQLITE_BUSY") or postgresql_code == LOCK_NOT_AVAILABLE:
            raise Busy from error
        raise
    finally:
        has_limited_wait.reset(token)


@contextmanager
def _pragma_set(driver: sqlite3.Connection, name: str, value: int) -> Iterator[None]:
    (usual,) = driver.execute(f"PRAGMA {name}").fetchone()
    driver.execute(f"PRAGMA {name} = {value:d}")
    try:
        yield
    finally:
        driver.execute(f"PRAGMA {name} = {usual:d}")


def _sqlite_wait(driver: sqlite3.Connection, milliseconds: int) -> AbstractContextManager[None]:
    return _pragma_set(driver, "busy_timeout", milliseconds)


@contextmanager
def _postgresql_wait(driver: Any, milliseconds: int) -> Iterator[None]:
    with connection.wrap_database_errors:
        driver.execute(f"SET lock_timeout = {max(milliseconds, 1):d}")  # 0 would be no limit
    try:
        yield
    finally:
        # A transaction that has failed takes the setting back with it.
        if driver.info.transaction_status.name in ("IDLE", "INTRANS"):
            driver.execute("RESET lock_timeout")


def refresh_statistics(model: type[models.Model], *columns: str) -> None:
    """After a large import, PostgreSQL would plan for empty tables until it next looks itself."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {model._meta.db_table} ({', '.join(columns)})")
