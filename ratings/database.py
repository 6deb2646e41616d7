"""What SQLite and PostgreSQL do differently for us: bulk writes, snapshots and statistics."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import OperationalError, connection, models, transaction

T = TypeVar("T")


def batches(items: Iterable[T], size: int = 2000) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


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


@contextmanager
def unless_busy() -> Iterator[None]:
    """For a write that is not worth waiting for. On SQLite it is skipped during another."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        (usual_wait,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 0")
        try:
            with suppress(OperationalError):
                yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_wait}")


def refresh_statistics(model: type[models.Model], *columns: str) -> None:
    """After a large import, PostgreSQL would plan for empty tables until it next looks itself."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {model._meta.db_table} ({', '.join(columns)})")
