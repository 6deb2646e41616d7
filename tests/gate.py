"""Keeps the live server off the database while it is emptied between tests."""

import threading
from contextlib import closing, contextmanager


class Gate:
    """Wraps a WSGI application, and lets requests through only while it is open.

    A page may still be asking for something as its test ends. On PostgreSQL that request
    and the emptying of the tables would deadlock.
    """

    def __init__(self, application):
        self.application = application
        self.changed = threading.Condition()
        self.is_open = False
        self.in_progress = 0

    @contextmanager
    def opened(self):
        self.is_open = True
        try:
            yield
        finally:
            with self.changed:
                self.is_open = False
                assert self.changed.wait_for(lambda: not self.in_progress, timeout=60)

    def __call__(self, environ, start_response):
        with self.changed:
            if not self.is_open:
                start_response("503 Service Unavailable", [])
                return
            self.in_progress += 1
        try:
            with closing(self.application(environ, start_response)) as response:
                yield from response
        finally:
            with self.changed:
                self.in_progress -= 1
                self.changed.notify_all()
