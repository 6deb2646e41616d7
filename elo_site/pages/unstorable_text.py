"""Keep text that PostgreSQL can neither store nor search for away from every view."""

import re
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import unquote

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin

from elo_site.pages.errors import error_page

UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")  # NUL, or half of a surrogate pair


class KeepOutUnstorableText(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        # A browser sends a cookie again and again, so refusing it would lock the visitor out.
        for name, value in list(request.COOKIES.items()):
            if UNSTORABLE.search(unquote(value)):
                del request.COOKIES[name]
        headers = [str(value) for name, value in request.headers.items() if name != "Cookie"]
        if _any_unstorable([request.path, *headers, *_names_and_values(request.GET)]):
            raise BadRequest("NUL in the address or in a header")

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *view_arguments: Any
    ) -> HttpResponse | None:
        if getattr(view, "csrf_exempt", False):  # an API, which reads its own body
            return None
        if not _any_unstorable(_names_and_values(request.POST)):  # files are not among them
            return None
        return error_page(
            400,
            "That text cannot be saved",
            "It holds an invisible NUL character, which usually comes from pasting. Go back and "
            "type it afresh. To import results, choose the file instead of pasting from it.",
        )


def _names_and_values(fields: QueryDict) -> list[str]:
    texts = []
    for name, values in fields.lists():
        texts += [name, *values]
    return texts


def _any_unstorable(texts: Iterable[str]) -> bool:
    return any(UNSTORABLE.search(text) for text in texts)
