"""Decide from a request's headers whether waitress should store its body.

Left to itself, waitress has one limit for everyone, and enforces it by closing the connection while
the browser is still sending, so that no message is seen. Here a body that is too large is read and
dropped, and the site answers the request without it.
"""

import copy

from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from elo_site.pages.body_limit import is_too_large


class BodyLimitingParser(HTTPRequestParser):
    path: str
    headers: dict[str, str]
    refused_length = 0

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if is_too_large(self.content_length, self.path, self.headers.get("COOKIE", "")):
            self._go_on_without_body()
        elif self.content_length >= self.adj.max_request_body_size:
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = self.content_length + 1

    def _go_on_without_body(self) -> None:
        """The Content-Length header stays, and by that the site knows to refuse it."""
        self.refused_length = self.content_length
        self.content_length = 0
        self.body_rcv = None
        self.expect_continue = False
        # Closing after the reply would cut off a sender that has yet to read it.
        self.connection_close = False
        self.headers["CONNECTION"] = "keep-alive"


class RefusedBody(HTTPRequestParser):
    """Takes the place of the connection's next request, until the body has gone by."""

    empty = True  # so it is not answered

    def __init__(self, adj: Adjustments, length: int) -> None:
        super().__init__(adj)
        self.remaining = length

    def received(self, data: bytes) -> int:
        dropped = min(len(data), self.remaining)
        self.remaining -= dropped
        self.completed = not self.remaining
        return dropped


class BodyLimitingChannel(HTTPChannel):
    latest: BodyLimitingParser | None = None

    def parser_class(self, adj: Adjustments) -> HTTPRequestParser:  # type: ignore[override]
        """Waitress calls this at the start of each request."""
        if self.latest and self.latest.refused_length:
            body = RefusedBody(adj, self.latest.refused_length)
            self.latest = None
            return body
        self.latest = BodyLimitingParser(adj)
        return self.latest
