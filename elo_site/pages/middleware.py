from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from elo_site.pages.errors import LEAGUE_API, error_page, wrong_method_for_api
from leagues.core.errors import Refusal
from ratings.database import snapshot

Handler = Callable[[HttpRequest], HttpResponse]


def page_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        patch_vary_headers(response, ["HX-Request"])  # one URL serves a page and its fragment
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


def read_from_one_snapshot(get_response: Handler) -> Handler:
    """So that no page mixes two recomputations."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD") or request.path == "/healthz":
            return get_response(request)
        if settings.SESSION_COOKIE_NAME in request.COOKIES:
            # Finding the user deletes a session from before a change of password. The snapshot
            # cannot write, so that must not be left until a page asks.
            request.user.is_authenticated  # noqa: B018
        with snapshot():
            return get_response(request)

    return middleware


class ShowRefusals(MiddlewareMixin):
    """Give a page to a refusal that has no form to stand in, and JSON to the API's wrong method."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 405 and request.path.startswith(LEAGUE_API):
            return wrong_method_for_api(response)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return error_page(409, "Nothing was changed", str(exception))
        return None
