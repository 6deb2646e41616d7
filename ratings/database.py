"""What SQLite and PostgreSQL do differently for us: bulk writes, snapshots and statistics."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import OperationalError, connection, models, transaction

T = TypeVar("T")
M = TypeVar("M", bound=models.Model)

LOCK_NOT_AVAILABLE = "55P03"  # PostgreSQL's code. Importing its driver would slow every command
MANY_MATCHES = 1000  # enough to change how PostgreSQL should plan its queries


def batches(items: Iterable[T], size: int = 2000) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def fetch_all(query: str, values: Sequence[Any]) -> list[Any]:
    """For a query that most pages make: the ORM takes ten times as long to build as it to run."""
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


def fetch_models(model: type[M], condition: str, values: Sequence[Any]) -> list[M]:
    """As `fetch_all`, for whole rows of one model."""
    query = f"SELECT * FROM {model._meta.db_table} WHERE {condition}"
    return list(model._default_manager.raw(query, values))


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
    """Insert plain tuples, several times faster than `bulk_create`."""
    quote = database.ops.quote_name
    column_list = ", ".join(map(quote, columns))
    target = f"{quote(model._meta.db_table)} ({column_list})"
    with database.cursor() as cursor, database.wrap_database_errors:
        if database.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        # Many rows to a statement: `executemany` gives up Python's lock for every row, and on a
        # busy server waits its turn to get it back each time.
        placeholders = ", ".join(["?"] * len(columns))
        most_values = database.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
        batch_size = min(most_values // len(columns), 200)
        for batch in batches(rows, batch_size):
            row_list = ", ".join([f"({placeholders})"] * len(batch))
            values = list(chain.from_iterable(batch))
            database.connection.execute(f"INSERT INTO {target} VALUES {row_list}", values)


@contextmanager
def snapshot() -> Iterator[None]:
    """Read from one state of the database, without taking the write lock."""
    with ExitStack() as stack:
        if not connection.in_atomic_block:
            _begin_reading(stack)
        yield


def _begin_reading(stack: ExitStack) -> None:
    if connection.vendor == "postgresql":
        stack.enter_context(transaction.atomic())
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        return
    sqlite: Any = connection
    sqlite.ensure_connection()  # connecting sets the mode
    usual_mode = sqlite.transaction_mode
    sqlite.transaction_mode = "DEFERRED"
    try:
        stack.enter_context(transaction.atomic())
    finally:
        sqlite.transaction_mode = usual_mode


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
def _sqlite_wait(driver: sqlite3.Connection, milliseconds: int) -> Iterator[None]:
    (usual,) = driver.execute("PRAGMA busy_timeout").fetchone()
    driver.execute(f"PRAGMA busy_timeout = {milliseconds:d}")
    try:
        yield
    finally:
        driver.execute(f"PRAGMA busy_timeout = {usual:d}")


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
