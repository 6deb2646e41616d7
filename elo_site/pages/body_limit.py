"""How large a request may be, and the page for one that is larger."""

from django.http import HttpRequest, HttpResponse

from elo_site.pages.errors import LEAGUE_API, too_much_to_send
from elo_site.pages.middleware import Handler
from leagues.api.errors import error_reply
from leagues.api.limits import TOO_LARGE as TOO_LARGE_FOR_API
from leagues.transfer import upload_pass
from leagues.transfer.readers.limits import MAX_FILE, MAX_UPLOAD
from leagues.transfer.services.uploads import TOO_LARGE

MARGIN = 8 * 2**20  # a file just over its limit gets a message beside the field
MAX_BODY = MAX_FILE + MARGIN
MAX_BODY_WITH_PASS = MAX_UPLOAD + MARGIN


def is_too_large(length: int, path: str, cookie_header: str) -> bool:
    if length <= MAX_BODY:
        return False
    return length > MAX_BODY_WITH_PASS or not upload_pass.is_held(path, cookie_header)


def refuse_large_bodies(get_response: Handler) -> Handler:
    """Before anything reads the body, which `serve` has not even kept."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            length = int(request.headers.get("Content-Length", ""))
        except ValueError:
            length = 0  # as Django takes it
        if not is_too_large(length, request.path, request.headers.get("Cookie", "")):
            return get_response(request)
        page = _refusal(request, length)
        # Without this, waitress would end the reply by closing the connection on the sender.
        page["Content-Length"] = len(page.content)
        return page

    return middleware


def _refusal(request: HttpRequest, length: int) -> HttpResponse:
    if request.path.startswith(LEAGUE_API):
        return error_reply(413, "too_large", TOO_LARGE_FOR_API)
    advice = TOO_LARGE
    if length <= MAX_BODY_WITH_PASS:
        advice += " If yours is within that, reload the import page and send it again."
    return too_much_to_send(advice)
