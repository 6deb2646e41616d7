"""Static files have a hash of their content in their names, so that browsers keep them for good.

They are served from where they lie, with no step that collects them.
"""

import hashlib
from contextlib import closing
from functools import cache
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware


def hashed_name(name: str, file: str) -> str:
    digest = hashlib.sha256(Path(file).read_bytes()).hexdigest()[:12]
    plain = PurePosixPath(name)
    return str(plain.with_suffix(f".{digest}{plain.suffix}"))


class Storage(StaticFilesStorage):
    """Remembers each file's address, since every page asks for a dozen."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._remembered_url = cache(self._url)

    def url(self, name: str | None) -> str:
        return self._remembered_url(name)

    def _url(self, name: str) -> str:
        file = finders.find(name)
        if settings.DEBUG or not isinstance(file, str) or not Path(file).is_file():
            return super().url(name)
        return super().url(hashed_name(name, file))


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def add_file_to_dictionary(self, url: str, path: str, stat_cache: Any = None) -> None:
        """Under its plain name too, by which the admin site's stylesheets ask for each other."""
        for each in url, hashed_name(url, path):
            super().add_file_to_dictionary(each, path, stat_cache)

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        """Whole, since a compressed stream has no length, and ends by closing its connection."""
        streamed = WhiteNoiseMiddleware.serve(static_file, request)
        with closing(streamed.file_to_stream or BytesIO()) as file:
            return HttpResponse(file.read(), status=streamed.status_code, headers=streamed.headers)
