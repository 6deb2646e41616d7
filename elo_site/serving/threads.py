"""The threads of one lane."""

import logging
import threading
from collections import deque
from queue import SimpleQueue
from typing import Protocol

logger = logging.getLogger(__name__)


class Task(Protocol):
    def service(self) -> None: ...


class Threads:
    """The one that finished last takes the next task, since its database connection is warm.

    Waitress's own take turns, so on a quiet evening nearly every page would connect afresh.
    """

    def __init__(self, count: int) -> None:
        self.waiting: deque[Task] = deque()
        self._idle: list[SimpleQueue[Task]] = []  # their inboxes
        self._lock = threading.Lock()
        for _ in range(count):
            threading.Thread(target=self._work, daemon=True).start()

    def add_task(self, task: Task) -> None:
        with self._lock:
            if self._idle:
                self._idle.pop().put(task)
            else:
                self.waiting.append(task)

    def _work(self) -> None:
        inbox: SimpleQueue[Task] = SimpleQueue()
        while True:
            with self._lock:
                if self.waiting:
                    inbox.put(self.waiting.popleft())
                else:
                    self._idle.append(inbox)
            try:
                inbox.get().service()
            except BaseException:  # whatever it was, the lane must not lose a thread
                logger.exception("A request could not be answered")
