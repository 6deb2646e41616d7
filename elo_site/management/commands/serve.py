import logging
import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from elo_site import schema, sqlite_files
from elo_site.serving import listening
from elo_site.serving.background import BackgroundLoop
from elo_site.serving.server import Server
from elo_site.stop_signals import on_stop_signal
from leagues.core import addresses
from leagues.sharing.services import links


class Command(BaseCommand):
    help = "Set up the data folder and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        listening.add_host_arguments(parser)
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        server = _listen(host, port)
        on_stop_signal(server.ask_to_stop)
        _record_addresses(host, port)
        self.stdout.write("\n".join(_announcement(host)))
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


def _record_addresses(host: str, port: int) -> None:
    networks = []
    for served_host, adapter in listening.adapters_by_host(host).items():
        url = f"http://{served_host}:{port}"
        if not addresses.is_loopback(url):
            networks.append(addresses.Network(url, adapter))
    local_url = f"http://{listening.local_host(host)}:{port}"
    addresses.record_listening(settings.PUBLIC_URL or local_url, networks)


def _announcement(host: str) -> list[str]:
    url = addresses.site_url()
    lines = [
        f"Elo Leagues is at {url}/",
        f"Data folder: {settings.DATA_DIR}",
        f"Database: {schema.describe_database()}",
    ]
    if networks := addresses.networks():
        first, *others = networks
        lines.append(f"Phones on this network: {first}")
        lines += [f"  or, if you choose it under Sharing: {other}" for other in others]
    elif host in listening.IP_VERSION_OF_WILDCARD and not settings.PUBLIC_URL:
        lines.append("This machine is on no network. Join one and restart, to let phones in.")
    if not links.owner():
        lines.append(f"Create the owner's account: {url}{links.issue(links.Kind.OWNER)}")
    return [*lines, "Press Ctrl+C to stop."]


def _abandon_threads() -> None:
    logging.warning("Stopping with work unfinished. No change is left half saved.")
    if connection.vendor == "sqlite":
        # A thread cannot be ended, and its transaction would keep the latest writes in the WAL.
        # So become a program that has no threads, and only empties the WAL.
        file = str(connection.settings_dict["NAME"])
        os.execv(sys.executable, [sys.executable, "-P", sqlite_files.__file__, file])
