"""Each kind of request has threads of its own, so that none can take those of another."""

import re
from enum import Enum, auto
from typing import Any

from waitress.utilities import Error

from elo_site.serving.threads import Threads


class Lane(Enum):
    PAGES = auto()
    CHANGES = auto()  # which may wait for a lock. Organisers' slow pages go with them
    HEAVY = auto()  # what anyone may ask for, and can take seconds


# Enough that a page from the cache seldom queues behind those that are being drawn.
THREADS = {Lane.PAGES: 8, Lane.CHANGES: 6, Lane.HEAVY: 2}
MOST_HEAVY_WAITING = 50

RATING_API = re.compile(r"(/api/public/v1)?/(rate|predict)$")
HEAVY_PAGE = re.compile(r"/l/[^/]+/(competitions/\d+/)?(export/|chances/)")
WHOLE_CAREER = re.compile(r"(^|&)all(=|&|$)")
SLOW_FOR_ORGANISERS = re.compile(
    r"/admin/|/l/[^/]+/(import/|settings/compare/|players/merge/|audit/.+|matches/\d+/void/)"
)


class TooBusy(Error):
    code = 503
    reason = "Service Unavailable"


def lane_of(method: str, path: str, query: str) -> Lane:
    if RATING_API.match(path) or HEAVY_PAGE.match(path):
        return Lane.HEAVY
    if method not in ("GET", "HEAD") or SLOW_FOR_ORGANISERS.match(path):
        return Lane.CHANGES
    if WHOLE_CAREER.search(query):
        return Lane.HEAVY
    return Lane.PAGES


class Lanes:
    """Stands in for waitress's one dispatcher."""

    def __init__(self) -> None:
        self.threads = {lane: Threads(THREADS[lane]) for lane in Lane}

    def add_task(self, channel: Any) -> None:
        request = channel.requests[0]
        lane = Lane.PAGES
        if not request.error:
            lane = lane_of(request.command.upper(), request.path, request.query)
        if lane == Lane.HEAVY and len(self.threads[lane].waiting) >= MOST_HEAVY_WAITING:
            request.error = TooBusy("Too many slow requests are waiting. Try again in a moment.")
            lane = Lane.PAGES
        self.threads[lane].add_task(channel)
