"""What a process remembers between requests."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


class Memo(Generic[Value]):
    """Bounded, and safe for threads. Whoever takes a value checks that it still holds."""

    def __init__(self, most: int, size_of: Callable[[Value], int] | None = None) -> None:
        self._values: LRUCache[Hashable, Value] = LRUCache(most, size_of)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            return self._values.get(key)

    def keep(self, key: Hashable, value: Value) -> None:
        with self._lock, suppress(ValueError):  # it is larger than the whole memo
            self._values[key] = value
