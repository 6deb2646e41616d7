"""Where `serve` listens. The settings need to know, so this must not need them."""

import os
from argparse import ArgumentParser

from elo_site.serving.adapters import lan_addresses

HOST_VARIABLE = "_ELO_SERVE_HOST"
IP_VERSION_OF_WILDCARD = {"0.0.0.0": 4, "::": 6}
LOOPBACK_OF_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def add_host_arguments(parser: ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    where.add_argument(
        "--lan",
        action="store_const",
        dest="host",
        const="0.0.0.0",
        help="let phones on this network in",
    )


def tell_settings(serve_arguments: list[str]) -> None:
    """Pass the host on before the settings are loaded, so that they never have to change."""
    parser = ArgumentParser(prog="elo-leagues serve", add_help=False)
    add_host_arguments(parser)
    options, _ = parser.parse_known_args(serve_arguments)
    os.environ[HOST_VARIABLE] = options.host


def served_hosts() -> list[str]:
    """The hosts that `serve` answers to, or none in any other command."""
    host = os.environ.get(HOST_VARIABLE)
    if not host:
        return []
    return list(adapters_by_host(host))


def adapters_by_host(host: str) -> dict[str, str]:
    """Each way to reach a server on this host, best first, with its adapter's name if known."""
    if host not in IP_VERSION_OF_WILDCARD:
        return {_as_in_url(host): ""}
    addresses = lan_addresses(IP_VERSION_OF_WILDCARD[host])
    return {_as_in_url(str(address.ip)): address.adapter for address in addresses}


def local_host(host: str) -> str:
    """How this computer reaches a server on this host."""
    return _as_in_url(LOOPBACK_OF_WILDCARD.get(host, host))


def _as_in_url(host: str) -> str:
    if ":" in host:  # IPv6
        return f"[{host}]"
    return host
