"""Post to the very address that was checked, with no proxy or redirect, and within limits."""

import socket
import ssl
import threading
import time
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from http.client import HTTPException
from ipaddress import ip_address, ip_network
from typing import NamedTuple

import ifaddr
import truststore
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError, InvalidHeader
from urllib3.exceptions import TimeoutError as Urllib3Timeout
from urllib3.response import BaseHTTPResponse
from urllib3.util import Retry

from leagues.webhooks.rules.destinations import Address, Destination, Network, check_addresses

TIME_LIMIT = 15  # seconds, for the whole exchange
CONNECT_LIMIT = 4  # for each address, and again for TLS
MOST_READ = 1000  # bytes of a reply


class Reply(NamedTuple):
    status: int
    text: str
    retry_after: float | None


class Unreachable(Exception):
    """Its message is for organisers, and never holds the address."""


def own_networks() -> list[Network]:
    networks = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            address = each.ip if isinstance(each.ip, str) else each.ip[0]
            networks.append(ip_network((address, each.network_prefix), strict=False))
    return networks


def post(
    destination: Destination, body: bytes, headers: Mapping[str, str], allowed: Collection[str]
) -> Reply:
    deadline = time.monotonic() + TIME_LIMIT
    addresses = _look_up(destination)
    check_addresses(destination, addresses, own_networks(), allowed)
    try:
        with closing(_connect(destination, addresses, deadline)) as connection:
            return _exchange(connection, destination, body, headers, deadline)
    except ssl.SSLError as error:
        raise Unreachable("A secure connection failed. Its certificate may be wrong.") from error
    except (OSError, HTTPError, HTTPException) as error:
        raise Unreachable(_in_words(error, is_late=time.monotonic() >= deadline)) from error


def _in_words(error: Exception, is_late: bool) -> str:
    if isinstance(error.__cause__, ConnectionRefusedError):
        return "It refused the connection. It may be switched off."
    if isinstance(error.__cause__, OSError) and not isinstance(error.__cause__, TimeoutError):
        return "It could not be reached. This server may be offline."
    if is_late or isinstance(error, TimeoutError | Urllib3Timeout):
        return "It did not answer in time."
    return "It hung up, or did not answer as a web server does."


def _look_up(destination: Destination) -> list[Address]:
    try:
        answers = socket.getaddrinfo(destination.host, destination.port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        message = "Its name could not be looked up. It may be mistyped, or this server offline."
        raise Unreachable(message) from error
    addresses = []
    for *_, socket_address in answers:
        host, *_ = socket_address
        addresses.append(ip_address(host))
    return list(dict.fromkeys(addresses))


def _connect(destination: Destination, addresses: list[Address], deadline: float) -> HTTPConnection:
    failure: Exception = TimeoutError()
    for address in addresses:
        if time.monotonic() >= deadline:
            break
        connection = _connection_to(destination, address)
        try:
            connection.connect()
        except (OSError, HTTPError) as error:
            connection.close()
            failure = error
        else:
            return connection
    raise failure


def _connection_to(destination: Destination, address: Address) -> HTTPConnection:
    if not destination.is_secure:
        return HTTPConnection(str(address), destination.port, timeout=CONNECT_LIMIT)
    return HTTPSConnection(
        str(address),
        destination.port,
        timeout=CONNECT_LIMIT,
        server_hostname=destination.host,
        ssl_context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
    )


def _exchange(
    connection: HTTPConnection,
    destination: Destination,
    body: bytes,
    headers: Mapping[str, str],
    deadline: float,
) -> Reply:
    # A socket's timeout starts again with each byte, so a trickle would never reach it.
    cut_off = threading.Timer(deadline - time.monotonic(), _hang_up, [connection.sock])
    cut_off.daemon = True
    cut_off.start()
    try:
        connection.timeout = TIME_LIMIT
        connection.request(
            "POST",
            destination.target,
            body,
            {"Host": destination.host_header, **headers},
            preload_content=False,
            decode_content=False,
        )
        with connection.getresponse() as response:
            if time.monotonic() >= deadline:  # its headers were cut short
                raise TimeoutError
            return Reply(response.status, _start_of(response), _retry_after(response))
    finally:
        cut_off.cancel()


def _hang_up(open_socket: socket.socket) -> None:
    with suppress(OSError):
        socket.socket.shutdown(open_socket, socket.SHUT_RDWR)  # beneath any TLS


def _start_of(response: BaseHTTPResponse) -> str:
    """Only a refusal's is wanted, and its status stands even if this cannot be read."""
    if response.status >= 400:
        with suppress(OSError, HTTPError, HTTPException):
            return response.read(MOST_READ).decode(errors="replace")
    return ""


def _retry_after(response: BaseHTTPResponse) -> float | None:
    whole, has_fraction, _ = response.headers.get("Retry-After", "").partition(".")
    with suppress(InvalidHeader, ValueError, OverflowError):
        return Retry().parse_retry_after(whole) + bool(has_fraction)  # as Discord may send
    return None
