from functools import cache
from typing import Any

from django.contrib.staticfiles.storage import StaticFilesStorage


class Storage(StaticFilesStorage):
    """Remembers each file's address, since every page asks for a dozen."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._remembered_url = cache(super().url)

    def url(self, name: str | None) -> str:
        return self._remembered_url(name)
