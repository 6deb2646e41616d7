import socket
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from elo_site.cli.stop_signals import on_stop_signal
from elo_site.database import live_file
from elo_site.serving import announcement, listening
from elo_site.serving.server import listen
from elo_site.serving.workers import Supervisor, usual_count

MOST_WORKERS = 64


class Command(BaseCommand):
    help = "Set up the data folder and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        listening.add_host_arguments(parser)
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--workers",
            type=int,
            default=usual_count(connection.vendor),
            help="processes; by default it follows the cores, and is %(default)s here",
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 1 <= workers <= MOST_WORKERS:
            raise CommandError(f"--workers must be from 1 to {MOST_WORKERS}.")
        supervisor = Supervisor(_listen(host, port), workers)
        on_stop_signal(supervisor.ask_to_stop)
        announcement.record_addresses(host, port)
        self.stdout.write(announcement.describe_site(host))
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
        connection.close()
        supervisor.run()
        live_file.rewrite_or_warn()  # the data folder may be copied or handed on next


def _listen(host: str, port: int) -> list[socket.socket]:
    if not 0 < port < 65536:
        raise CommandError("--port must be from 1 to 65535.")
    try:
        return listen(host, port)
    except (OSError, ValueError) as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host."
        ) from error
