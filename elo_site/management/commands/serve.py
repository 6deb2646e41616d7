import logging
import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from elo_site.background.loop import BackgroundLoop
from elo_site.cli.stop_signals import on_stop_signal
from elo_site.database import sqlite_files
from elo_site.serving import announcement, listening
from elo_site.serving.server import Server


class Command(BaseCommand):
    help = "Set up the data folder and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        listening.add_host_arguments(parser)
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        server = _listen(host, port)
        on_stop_signal(server.ask_to_stop)
        announcement.record_addresses(host, port)
        self.stdout.write(announcement.describe_site(host))
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
        connection.close()

        background = BackgroundLoop()
        background.start()
        server.serve_until_asked_to_stop()

        background.stopping.set()
        all_answered = server.finish_requests()
        while background.is_alive() and server.seconds_left():
            background.join(0.1)
        if background.is_alive() or not all_answered:
            _abandon_threads()


def _listen(host: str, port: int) -> Server:
    if not 0 < port < 65536:
        raise CommandError("--port must be from 1 to 65535.")
    try:
        return Server(host, port)
    except (OSError, ValueError) as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host."
        ) from error


def _abandon_threads() -> None:
    logging.warning("Stopping with work unfinished. No change is left half saved.")
    if connection.vendor == "sqlite":
        # A thread cannot be ended, and its transaction would keep the latest writes in the WAL.
        # So become a program that has no threads, and only empties the WAL.
        file = str(connection.settings_dict["NAME"])
        os.execv(sys.executable, [sys.executable, "-P", sqlite_files.__file__, file])
