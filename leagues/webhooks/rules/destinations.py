"""Where a webhook may lead. An organiser must not be able to reach the server's own network."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import NamedTuple

from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

from leagues.core.errors import Refusal

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_NOT_IN_A_URL = re.compile(r"[\s\\]")  # over which parsers disagree
USUAL_PORTS = {"http": 80, "https": 443}
# Not on the internet, though some versions of Python take them to be.
ALSO_PRIVATE = [
    ip_network("168.63.129.16/32"),  # Azure's services for its own machines
    ip_network("192.0.0.0/24"),
    ip_network("192.88.99.0/24"),
    ip_network("2001::/23"),  # with Teredo, which carries an IPv4 address
    ip_network("2002::/16"),  # 6to4, likewise
]
GLOBAL_UNICAST = IPv6Network("2000::/3")
NAT64 = IPv6Network("64:ff9b::/96")  # by which a server with only IPv6 reaches IPv4
PRIVATE = (
    "That address is on a private network, or on this server’s own. "
    "Whoever runs this site can allow it, in ELO_WEBHOOK_HOSTS."
)


class Destination(NamedTuple):
    is_secure: bool
    host: str
    port: int
    host_header: str
    target: str  # the path and the query


def read_url(url: str) -> Destination:
    unreadable = Refusal(
        "Paste the whole address, which starts with https://.", "url", code="unreadable_url"
    )
    try:
        parts = parse_url(url)
    except LocationParseError as error:
        raise unreadable from error
    if (
        parts.scheme not in USUAL_PORTS
        or not parts.host
        or parts.port == 0
        or _NOT_IN_A_URL.search(url)
    ):
        raise unreadable
    if parts.auth:
        message = "An address cannot hold a user name or password."
        raise Refusal(message, "url", code="unreadable_url")
    port = parts.port or USUAL_PORTS[parts.scheme]
    host = parts.host.strip("[]")
    return Destination(parts.scheme == "https", host, port, parts.netloc or "", parts.request_uri)


def check_addresses(
    destination: Destination,
    addresses: Iterable[Address],
    own_networks: Collection[Network],
    allowed_hosts: Collection[str],
) -> None:
    """`addresses` are all that its host stands for. One that is private refuses the lot."""
    if _is_allowed(destination, allowed_hosts):
        return
    if not all(is_public(address, own_networks) for address in addresses):
        raise Refusal(PRIVATE, "url", code="private_address")


def _is_allowed(destination: Destination, allowed_hosts: Collection[str]) -> bool:
    """As a host, or as a host and a port."""
    host = destination.host.removesuffix(".")
    bracketed = f"[{host}]" if ":" in host else host
    return not {host, bracketed, f"{bracketed}:{destination.port}"}.isdisjoint(allowed_hosts)


def is_public(address: Address, own_networks: Collection[Network]) -> bool:
    """`own_networks` matter where a server, or the office around it, has public addresses."""
    if isinstance(address, IPv6Address):
        if address in NAT64:
            return is_public(IPv4Address(address.packed[-4:]), own_networks)
        if address not in GLOBAL_UNICAST:
            return False
    if any(address in network for network in (*ALSO_PRIVATE, *own_networks)):
        return False
    return address.is_global and not address.is_multicast


def addresses_as_typed(host: str) -> list[Address]:
    """Those that it stands for without asking DNS, which is left until a message is sent."""
    if host.removesuffix(".").rpartition(".")[2] == "localhost":
        return [IPv4Address("127.0.0.1")]
    with suppress(ValueError):
        return [ip_address(host)]
    return []
