"""Keep the live SQLite file whole by itself, and free of what has been deleted."""

from django.db import connection

from elo_site.database.sqlite_files import empty_wal


def checkpoint(patience: float = 2) -> None:
    if connection.vendor == "sqlite":
        empty_wal(connection.settings_dict["NAME"], patience)


def erase_deleted_data() -> None:
    """`secure_delete` wipes a row, but not the copies left when it moved from page to page."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        checkpoint()
