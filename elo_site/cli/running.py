"""Run a command: get the installation ready for it, and tidy up after it."""

import gc
import os
import sqlite3
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands
from django.db import DatabaseError, connection, connections

from elo_site.configuration import data_folder
from elo_site.database import live_file, schema
from elo_site.serving import listening

# Where these find no data they have been run in the wrong place, and must not seem to succeed.
NEED_DATA = {
    "backup",
    "compare_systems",
    "confirm_results",
    "create_token",
    "export_matches",
    "send_webhooks",
    "reset_link",
    "standings",
    "verify_ratings",
}
NEED_NO_DATABASE = {"check", "help", "makemigrations", "version"}
DO_NOT_MIGRATE = {"backup", "dbshell", "migrate", "restore", "showmigrations"}
HELP_OPTIONS = {"-h", "--help", "--version"}


def run_command(argv: list[str]) -> None:
    command = "help"
    if len(argv) > 1:
        command = argv[1]
    try:
        if command in NEED_NO_DATABASE or HELP_OPTIONS.intersection(argv):
            execute_from_command_line(argv)
        else:
            _run_on_database(command, argv)
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except (DatabaseError, sqlite3.Error) as error:
        sys.exit(f"The database cannot be used: {error}")
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os._exit(1)
    except OSError as error:
        sys.exit(f"{error.filename or 'Error'}: {error.strerror}")


def _run_on_database(command: str, argv: list[str]) -> None:
    if not os.environ.get("DATABASE_URL"):
        _check_sqlite_folder(command)
    if command == "serve":
        listening.tell_settings(argv[2:])
    django.setup()
    try:
        if command in get_commands():
            _prepare_database(command)
        # Replays make millions of small tuples, none of them garbage that needs hunting for.
        gc.freeze()
        gc.set_threshold(50_000)
        execute_from_command_line(argv)
    finally:
        connections.close_all()
        live_file.checkpoint()


def _check_sqlite_folder(command: str) -> None:
    """Look before the settings are loaded, since they create whatever is missing."""
    folder = data_folder.locate()
    data_folder.refuse_if_postgresql(folder)
    if command in NEED_DATA:
        data_folder.refuse_if_unused(folder)
    elif command != "restore":
        data_folder.refuse_if_database_is_missing(folder)


def _prepare_database(command: str) -> None:
    if command in NEED_DATA and not schema.holds_data():
        raise CommandError(
            f"The database, {schema.describe_database()}, has no account and no league. "
            f"{data_folder.SAME_SETTINGS}"
        )
    if command not in DO_NOT_MIGRATE:
        schema.prepare()
    if connection.vendor == "postgresql" and command not in NEED_DATA:
        connection.ensure_connection()  # a mistyped address leaves no mark
        data_folder.mark_as_postgresql(settings.DATA_DIR)
