import re
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import set_response_etag

TEXT = re.compile(r"text/|application/(json|x-chess-pgn)|image/svg")


class CompressText(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: Any) -> Any:
        if response.status_code != HTTPStatus.OK:
            return response
        # Before compressing, which adds random bytes so that a page's length tells no secret.
        if request.method == "GET" and not response.has_header("ETag"):
            set_response_etag(response)
        if not TEXT.match(response.get("Content-Type", "")):
            return response
        return super().process_response(request, response)
