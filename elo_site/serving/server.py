"""Run waitress, in a loop of our own: its loop drops the requests in flight when it is stopped."""

import socket
import sys
import threading
import time
from operator import attrgetter
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

from elo_site.pages.body_limit import MAX_BODY
from elo_site.serving.lanes import Lanes
from elo_site.serving.large_bodies import BodyLimitingChannel
from elo_site.serving.roomy_stack import with_roomy_stack
from elo_site.wsgi import application

POLL_SECONDS = 0.2
IDLE_SECONDS = 1  # a newer connection may simply not have been read yet
# How long a busy thread keeps Python's lock once another wants it. A page gives that lock up at
# every row and every socket, so Python's usual 5 ms would let one recomputation stall them all.
SWITCH_SECONDS = 0.0005

BACKLOG = 1024
MOST_CONNECTIONS = 400
FEWEST_CONNECTIONS = 8
FILES_PER_CONNECTION = 2  # its socket, and a temporary file for a large body
OTHER_FILES = 100  # mostly each thread's database


def listen(host: str, port: int) -> list[socket.socket]:
    """On each address that the host stands for."""
    resolved = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    listeners = {}  # by address, since a hosts file can list one twice
    for family, _type, _protocol, _name, address in resolved:
        if address not in listeners:
            listeners[address] = socket.create_server(address, family=family, backlog=BACKLOG)
    return list(listeners.values())


class Server:
    """One worker's waitress server, on the sockets that all the workers share."""

    def __init__(self, listeners: list[socket.socket]) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self.sockets: dict[int, Any] = {}
        self.connection_limit = _connection_limit()
        lanes: Any = Lanes()
        create_server(
            with_roomy_stack(application),
            map=self.sockets,
            _dispatcher=lanes,
            sockets=listeners,
            backlog=BACKLOG,
            max_request_body_size=MAX_BODY,  # for a body that does not declare its length
            connection_limit=self.connection_limit,
            **_proxy_options(),
        )
        for listener in self._listeners():
            listener.channel_class = BodyLimitingChannel

    def serve_until(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            self._make_room()
            wasyncore.poll(POLL_SECONDS, self.sockets)

    def finish_requests(self) -> None:
        """Take no more connections. If this takes too long, the supervisor ends the process."""
        for listener in self._listeners():
            # Its own `close` would also close the pipe by which threads announce a reply.
            wasyncore.dispatcher.close(listener)
        while self._channels():
            wasyncore.poll(POLL_SECONDS, self.sockets)
            for channel in self._idle_channels():
                channel.will_close = True

    def _make_room(self) -> None:
        """When full, close the longest idle connection rather than keep a visitor waiting."""
        if len(self.sockets) < self.connection_limit:
            return
        oldest = min(self._idle_channels(), key=attrgetter("last_activity"), default=None)
        if oldest and time.time() - oldest.last_activity > IDLE_SECONDS:
            oldest.will_close = True

    def _listeners(self) -> list[BaseWSGIServer]:
        return [each for each in self.sockets.values() if isinstance(each, BaseWSGIServer)]

    def _channels(self) -> list[HTTPChannel]:
        return [each for each in self.sockets.values() if isinstance(each, HTTPChannel)]

    def _idle_channels(self) -> list[HTTPChannel]:
        """Those with no request arriving, none being handled, and no reply leaving."""
        idle = []
        for channel in self._channels():
            if not (channel.request or channel.requests or channel.total_outbufs_len):
                idle.append(channel)
        return idle


def _connection_limit() -> int:
    """As many as the limit on open files has room for, once it is raised as far as is useful."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS * FILES_PER_CONNECTION + OTHER_FILES
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY or allowed >= wanted:
        return MOST_CONNECTIONS
    allowed = wanted
    if ceiling != resource.RLIM_INFINITY:
        allowed = min(wanted, ceiling)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, ceiling))
    return max((allowed - OTHER_FILES) // FILES_PER_CONNECTION, FEWEST_CONNECTIONS)


def _proxy_options() -> dict[str, Any]:
    if not settings.PUBLIC_URL:
        return {}
    return {
        "url_scheme": urlsplit(settings.PUBLIC_URL).scheme,
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }
