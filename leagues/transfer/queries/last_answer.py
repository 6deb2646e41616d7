"""Keep one large answer in memory for a few minutes.

Django's local cache would pickle it, copy it for each reader, and hold it until it was displaced.
"""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

KEPT_SECONDS = 600


class LastAnswer(Generic[T]):
    """Threads share the answer, so none may change it."""

    def __init__(self) -> None:
        self._kept: list[tuple[object, T]] = []  # one, or none
        self._timer: threading.Timer | None = None

    def find(self, question: object) -> T | None:
        for asked, answer in self._kept:
            if asked == question:
                return answer
        return None

    def get(self, question: object, work_out: Callable[[], T]) -> T:
        kept = self.find(question)
        if kept is not None:
            return kept
        self.forget()  # first, so that two are never held
        answer = work_out()
        self._kept = [(question, answer)]
        timer = threading.Timer(KEPT_SECONDS, self.forget)
        timer.daemon = True
        timer.start()
        self._timer = timer
        return answer

    def forget(self) -> None:
        self._kept = []
        if self._timer:
            self._timer.cancel()
