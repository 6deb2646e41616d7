"""Run Django's development server on loopback, with debug pages and reloading."""

import os
from argparse import ArgumentParser
from pathlib import Path

import django
from django.core.management import execute_from_command_line
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV

HOST = "127.0.0.1"


def main() -> None:
    parser = ArgumentParser(prog="python -m elo_site.development", description=__doc__)
    parser.add_argument("folder", type=Path, help="a data folder that no real site uses")
    parser.add_argument("--port", type=int, default=8000)
    options = parser.parse_args()

    # The shell may hold a real site's settings, and unfinished code must not reach its data.
    for name in "DATABASE_URL", "ELO_SECRET_KEY", "ELO_URL":
        os.environ.pop(name, None)
    os.environ["ELO_DATA_DIR"] = str(options.folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "elo_site.development.settings"

    # The reloader runs this module again, in a child process, after each change to the code.
    if DJANGO_AUTORELOAD_ENV not in os.environ:
        _prepare_site(options.port)
    execute_from_command_line(["manage.py", "runserver", f"{HOST}:{options.port}"])


def _prepare_site(port: int) -> None:
    django.setup()
    # These import models, which must wait for `setup`.
    from elo_site.database import schema
    from elo_site.serving import announcement

    schema.prepare()
    announcement.record_addresses(HOST, port)
    print(announcement.describe_site(HOST), flush=True)


if __name__ == "__main__":
    main()
