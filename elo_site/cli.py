"""The `elo-leagues` console script."""

import gc
import io
import os
import sqlite3
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError

# Django's own commands for looking at or changing the schema find the database as it is.
AS_IT_IS = {"check", "dbshell", "help", "makemigrations", "migrate", "restore", "showmigrations"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "elo_site.settings")
    for stream in sys.stdout, sys.stderr:  # names must survive a pipe, whatever the locale
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        if command not in AS_IT_IS and not {"-h", "--help", "--version"} & set(sys.argv):
            django.setup()
            from elo_site.schema import prepare

            prepare()
        # Replays make millions of small tuples, none of them garbage that needs hunting for.
        gc.freeze()
        gc.set_threshold(50_000)
        execute_from_command_line()
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except (DatabaseError, sqlite3.Error) as error:
        sys.exit(f"The database cannot be used: {error}")
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os._exit(1)
    except OSError as error:
        sys.exit(f"{error.filename or 'Error'}: {error.strerror}")
