"""Error pages. They touch neither the database nor the session, which may be what failed."""

import sys

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from leagues.api.errors import error_reply

LEAGUE_API = "/api/v1/league"
NO_SUCH_PATH = "No such path: see /api/. A path has ids and not names, and no slash at its end."


def error_page(status: int, title: str, message: str) -> HttpResponse:
    page = render_to_string("elo_site/error.html", {"title": title, "message": message})
    return HttpResponse(page, status=status)


def too_much_to_send(advice: str) -> HttpResponse:
    limit = f"A form can hold at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20} MB."
    return error_page(413, "That is too much to send", f"{limit} {advice}")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith(LEAGUE_API) and not isinstance(exception, DisallowedHost):
        return error_reply(400, "bad_request", "The address or a header cannot be read.")
    if isinstance(exception, DisallowedHost):
        return error_page(
            400,
            "This site does not know that address",
            "If you run it: set ELO_URL to the address that people use and restart, "
            "or use serve --lan on a club's Wi-Fi.",
        )
    if isinstance(exception, RequestDataTooBig):
        return too_much_to_send("To import more cells than that, save them as a file.")
    return error_page(400, "That request made no sense", "Go back, reload and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    wants_page = request.method == "GET" and "HX-Request" not in request.headers
    if wants_page and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    return error_page(
        403,
        "You cannot do that here",
        "Sign in as an organiser of this league, or ask one for the current link.",
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith(LEAGUE_API):
        return error_reply(404, "not_found", NO_SUCH_PATH)
    return error_page(
        404,
        "There is nothing here",
        "The link may be mistyped, used up or replaced. An organiser can give you a new one.",
    )


def wrong_method_for_api(response: HttpResponse) -> HttpResponse:
    message = f"This path takes {response['Allow']}. Nothing is deleted: void, archive or end it."
    reply = error_reply(405, "wrong_method", message)
    reply["Allow"] = response["Allow"]
    return reply


def server_error(request: HttpRequest) -> HttpResponse:
    is_outage = isinstance(sys.exception(), OperationalError | InterfaceError | OSError)
    if is_outage and request.path.startswith(LEAGUE_API):
        return error_reply(503, "unavailable", "The database is not available. Try again soon.")
    if is_outage:
        return error_page(
            503,
            "The database is not available",
            "Its disk may be full, or its server out of reach. What was saved before is safe. "
            "Try again in a moment, and tell whoever runs this site if it goes on.",
        )
    return error_page(500, "Something went wrong", "The fault is ours, and is in the server's log.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith(("Origin", "Referer")):
        return error_page(
            403,
            "That form came from another address",
            "If you run this site: set ELO_URL to the address in the browser's bar and restart.",
        )
    return error_page(403, "That form has expired", "Allow cookies, reload it and send it again.")
