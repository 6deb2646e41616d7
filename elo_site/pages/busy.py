"""A request that cannot begin to write soon is turned away, and its page sends it again."""

import re
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.log import log_response

from elo_site.pages.errors import LEAGUE_API
from elo_site.pages.middleware import Handler
from leagues.api.errors import error_reply
from ratings.database import Busy, has_limited_wait, waiting_at_most

SECONDS_FOR_A_CHANGE = 3
SECONDS_FOR_A_PAGE = 0.3  # which writes only its session, on a thread that readers need
RETRY_AFTER = 1
TAKES_A_LOCK = re.compile(r"BEGIN IMMEDIATE|INSERT|UPDATE|DELETE|SELECT .* FOR (NO KEY )?UPDATE$")


class Patience:
    """Wraps a request's queries. Once it has begun to write it waits for as long as it must,
    so a request that is turned away has saved nothing, and is safe to send again.
    """

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.has_begun = False
        self.ran_out = False

    def __call__(self, execute: Callable[..., Any], sql: Any, *details: Any) -> Any:
        # A write with a limit of its own is one that can be done without, or done twice.
        is_first_write = (
            not self.has_begun and not has_limited_wait.get() and TAKES_A_LOCK.match(sql)
        )
        if not is_first_write or not _can_be_sent_again(self.request):
            return execute(sql, *details)
        seconds = SECONDS_FOR_A_PAGE if self.request.method == "GET" else SECONDS_FOR_A_CHANGE
        try:
            with waiting_at_most(seconds):
                result = execute(sql, *details)
        except Busy:
            self.ran_out = True
            raise
        self.has_begun = True
        self.ran_out = False
        return result


def _can_be_sent_again(request: HttpRequest) -> bool:
    """A page cannot hold a file, and should not hold a password."""
    if request.path.startswith(LEAGUE_API):
        return True
    return not request.FILES and not any("password" in name for name in request.POST)


class TurnAwayWhenBusy:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        patience = Patience(request)
        with connection.execute_wrapper(patience):
            response = self.get_response(request)
        # Saving the session comes after the view, and so fails past `process_exception`.
        if patience.ran_out and response.status_code == HTTPStatus.INTERNAL_SERVER_ERROR:
            return _busy(request)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _busy(request) if isinstance(exception, Busy) else None


def _busy(request: HttpRequest) -> HttpResponse:
    status = HTTPStatus.SERVICE_UNAVAILABLE
    if request.path.startswith(LEAGUE_API):
        message = "Another change is taking a while. Nothing was saved: send it again."
        response = error_reply(status, "busy", message)
    else:
        context = {"is_form": request.method == "POST", "fields": list(request.POST.lists())}
        response = HttpResponse(render_to_string("elo_site/busy.html", context), status=status)
        if request.method == "GET":
            response["Refresh"] = RETRY_AFTER
    response["Retry-After"] = RETRY_AFTER
    response["Cache-Control"] = "no-store"
    # Or Django would log it as an error.
    log_response("Busy: %s", request.path, response=response, request=request, level="warning")
    return response
