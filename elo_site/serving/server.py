"""Run waitress, in a loop of our own: its loop drops the requests in flight when it is stopped."""

import signal
import sys
import time
from operator import attrgetter
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

from elo_site.pages.body_limit import MAX_BODY
from elo_site.serving.large_bodies import BodyLimitingChannel
from elo_site.serving.roomy_stack import with_roomy_stack
from elo_site.wsgi import application

GRACE_SECONDS = 30
POLL_SECONDS = 0.2
IDLE_SECONDS = 1  # a newer connection may simply not have been read yet

MOST_CONNECTIONS = 400
FILES_PER_CONNECTION = 2  # its socket, and a temporary file for a large body
OTHER_FILES = 80  # mostly each thread's database


class Server:
    def __init__(self, host: str, port: int) -> None:
        self.sockets: dict[int, Any] = {}
        self.connection_limit = _connection_limit()
        self.stop_by: float | None = None
        self.waitress = create_server(
            with_roomy_stack(application),
            map=self.sockets,
            host=host,
            port=port,
            threads=8,
            max_request_body_size=MAX_BODY,  # for a body that does not declare its length
            connection_limit=self.connection_limit,
            **_proxy_options(),
        )
        for listener in self._listeners():
            listener.channel_class = BodyLimitingChannel

    def ask_to_stop(self, signal_number: int) -> None:
        if self.stop_by is None:
            self.stop_by = time.monotonic() + GRACE_SECONDS
        elif signal_number == signal.SIGINT:  # Ctrl+C again
            self.stop_by = time.monotonic()

    def seconds_left(self) -> float:
        if self.stop_by is None:
            return GRACE_SECONDS
        return max(self.stop_by - time.monotonic(), 0)

    def serve_until_asked_to_stop(self) -> None:
        while self.stop_by is None:
            self._make_room()
            wasyncore.poll(POLL_SECONDS, self.sockets)

    def finish_requests(self) -> bool:
        """Take no more connections, and say whether every request was answered in time."""
        for listener in self._listeners():
            # Its own `close` would also close the pipe by which threads announce a reply.
            wasyncore.dispatcher.close(listener)
        while self.seconds_left():
            wasyncore.poll(POLL_SECONDS, self.sockets)
            for channel in self._idle_channels():
                channel.will_close = True
            if not self._channels():
                return True
        return False

    def _make_room(self) -> None:
        """When full, close the longest idle connection rather than keep a visitor waiting."""
        if len(self.sockets) < self.connection_limit:
            return
        oldest = min(self._idle_channels(), key=attrgetter("last_activity"), default=None)
        if oldest and time.time() - oldest.last_activity > IDLE_SECONDS:
            oldest.will_close = True

    def _listeners(self) -> list[BaseWSGIServer]:
        return [socket for socket in self.sockets.values() if isinstance(socket, BaseWSGIServer)]

    def _channels(self) -> list[HTTPChannel]:
        return [socket for socket in self.sockets.values() if isinstance(socket, HTTPChannel)]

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
    return max((allowed - OTHER_FILES) // FILES_PER_CONNECTION, 8)


def _proxy_options() -> dict[str, Any]:
    if not settings.PUBLIC_URL:
        return {}
    return {
        "url_scheme": urlsplit(settings.PUBLIC_URL).scheme,
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }
