import ipaddress
import threading
from argparse import ArgumentParser
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.server import create_server

from elo_site.backups import keep_daily_backups
from leagues.importing.reading import MAX_FILE
from leagues.services import links

MAX_BODY = MAX_FILE + 8 * 2**20  # a file just over the limit still gets our own message
EVERYWHERE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Set up the data folder and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        where.add_argument("--lan", action="store_true", help="let phones on this network in")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, lan: bool, **options: Any) -> None:
        host = "0.0.0.0" if lan else host
        if not 0 < port < 65536:
            raise CommandError("--port must be from 1 to 65535.")
        try:
            server = create_server(get_wsgi_application(), host=host, port=port, **_options())
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host."
            ) from error
        call_command("clearsessions")
        self._announce(host, port)
        if connection.vendor == "sqlite":
            threading.Thread(target=keep_daily_backups, daemon=True).start()
        connection.close()
        server.run()

    def _announce(self, host: str, port: int) -> None:
        here = "127.0.0.1" if host in EVERYWHERE else f"[{host}]" if ":" in host else host
        outside = lan_addresses() if host in EVERYWHERE else [here]
        outside = [address for address in outside if address not in settings.ALLOWED_HOSTS]
        settings.ALLOWED_HOSTS += outside
        url = settings.PUBLIC_URL or f"http://{here}:{port}"
        lines = [f"Elo Leagues is at {url}/", f"Data folder: {settings.DATA_DIR}"]
        if outside:
            settings.LAN_URL = f"http://{outside[0]}:{port}"
            lines += [f"Phones on this network: http://{each}:{port}/" for each in outside]
        elif host in EVERYWHERE:
            lines.append("This machine is on no network, so phones cannot reach it yet.")
        if not links.owner():
            lines.append(f"Create the owner's account: {url}{links.issue(links.Kind.OWNER)}")
        self.stdout.write("\n".join([*lines, "Press Ctrl+C to stop."]))
        self.stdout.flush()


def _options() -> dict[str, Any]:
    options = {"threads": 8, "max_request_body_size": MAX_BODY, "connection_limit": 400}
    if not settings.PUBLIC_URL:
        return options
    return options | {
        "url_scheme": settings.PUBLIC_URL.partition(":")[0],
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, those that a Wi-Fi router would give first."""
    found = [
        ipaddress.IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
