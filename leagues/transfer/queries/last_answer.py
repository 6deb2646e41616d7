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
        self._kept: tuple[object, T] | None = None  # a question and its answer
        self._timer: threading.Timer | None = None

    def get(self, question: object, work_out: Callable[[], T]) -> T:
        kept = self._answer_to(question)
        if kept is not None:
            return kept
        self.forget()  # first, so that two are never held
        answer = work_out()
        self._kept = question, answer
        timer = threading.Timer(KEPT_SECONDS, self.forget)
        timer.daemon = True
        timer.start()
        self._timer = timer
        return answer

    def _answer_to(self, question: object) -> T | None:
        kept = self._kept  # read once, since another thread may forget it
        if kept is None:
            return None
        asked, answer = kept
        return answer if asked == question else None

    def forget(self) -> None:
        self._kept = None
        if self._timer:
            self._timer.cancel()
