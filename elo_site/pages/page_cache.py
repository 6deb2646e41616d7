"""Keep the pages that viewers ask for, for as long as their league stays as it is.

Only a visitor with no session gets one: nothing but their address and "This is me" tells them
apart. Each time, one query checks the league's version, so no process need tell another anything.
"""

import datetime as dt
import threading
from http import HTTPStatus
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from elo_site.pages.middleware import Handler
from leagues.core.access import ME_COOKIE_PREFIX, league_visited
from leagues.models import League
from ratings.database import fetch_all
from ratings.memo import Memo

MOST_BYTES = 16 * 2**20  # in each process
LARGEST_PAGE = 2**20
BYTES_BESIDE_A_PAGE = 3000  # about what its headers take
PREFIXES = ("/l/", "/embed/")
STATUSES = (HTTPStatus.OK, HTTPStatus.NO_CONTENT)
A_MINUTE = dt.timedelta(minutes=1)


class KeptPage(NamedTuple):
    league_id: int
    version: str
    drawn_at: dt.datetime
    good_until: dt.datetime
    status: int
    headers: dict[str, str]
    content: bytes
    size: int


class PageCache:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.pages: Memo[KeptPage] = Memo(MOST_BYTES, lambda page: page.size)
        self.being_drawn: WeakValueDictionary[str, Any] = WeakValueDictionary()
        self.lock = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_a_viewers(request):
            return self.get_response(request)
        key = _key_of(request)
        first_seen = self.pages.get(key)
        if first_seen and _is_current(first_seen):
            return _as_response(first_seen)

        # After a change, a hundred phones ask for the same page. The first draws it for the rest.
        with self.lock:
            drawing = self.being_drawn.setdefault(key, threading.Lock())
        with drawing:
            page = self.pages.get(key)
            if page and page is not first_seen and _is_current(page):
                return _as_response(page)
            return self._draw_and_keep(request, key)

    def _draw_and_keep(self, request: HttpRequest, key: str) -> HttpResponse:
        drawn_at = timezone.now()
        response = self.get_response(request)
        league = league_visited(request)
        if league and _suits_any_viewer(response):
            page = KeptPage(
                league.pk,
                league.version,
                drawn_at,
                _good_until(league, drawn_at),
                response.status_code,
                dict(response.headers),
                response.content,
                size=len(response.content) + len(key) + BYTES_BESIDE_A_PAGE,
            )
            self.pages.keep(key, page)
        return response


def _is_a_viewers(request: HttpRequest) -> bool:
    if request.method != "GET" or not request.path.startswith(PREFIXES):
        return False
    personal = settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name
    return not any(name in request.COOKIES for name in personal)


def _key_of(request: HttpRequest) -> str:
    """All that a viewer's page can depend on, besides its league and the time."""
    headers = request.META
    cookies = request.COOKIES
    pins = {name: cookies[name] for name in cookies if name.startswith(ME_COOKIE_PREFIX)}
    parts = (
        request.scheme,
        headers.get("HTTP_HOST"),
        request.path,
        headers.get("QUERY_STRING"),
        headers.get("HTTP_HX_REQUEST"),
        "gzip" in headers.get("HTTP_ACCEPT_ENCODING", ""),
        pins,
    )
    return repr(parts)


def _suits_any_viewer(response: HttpResponse) -> bool:
    """A page with a form's token in it sets a cookie, and so is never kept."""
    if response.streaming or response.cookies or response.status_code not in STATUSES:
        return False
    return len(response.content) <= LARGEST_PAGE


def _good_until(league: League, drawn_at: dt.datetime) -> dt.datetime:
    """The end of the minute covers midnight in every zone, and a TV's clock."""
    next_minute = drawn_at.replace(second=0, microsecond=0) + A_MINUTE
    lapses_at = league.evening_lapses_at
    if lapses_at and drawn_at < lapses_at:
        return min(next_minute, lapses_at)
    return next_minute


def _is_current(page: KeptPage) -> bool:
    if not page.drawn_at <= timezone.now() < page.good_until:
        return False
    database: Any = connection
    database.health_check_done = True  # this query is as good a check, and it halves their number
    try:
        versions = fetch_all("SELECT version FROM leagues_league WHERE id = %s", [page.league_id])
    except Error:
        connection.close()  # drawing the page will connect again, or say why it cannot
        return False
    return versions == [(page.version,)]


def _as_response(page: KeptPage) -> HttpResponse:
    return HttpResponse(page.content, status=page.status, headers=page.headers)
