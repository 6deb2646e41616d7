"""Keep a request's Python frames in one block of memory.

CPython keeps frames in blocks of 16 kB, and unmaps a block as soon as it is empty. A template's
loop that happens to lie at the edge of one maps and unmaps the next for every value that it draws,
which adds half to a leaderboard's time. A block is doubled until its first frame fits, so one
oversized frame leaves room behind it for all the rest.
"""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

OVERSIZED_FRAME = 2**15  # in words; it gets a block of twice that, and never touches its own half


def with_roomy_stack(application: WSGIApplication) -> WSGIApplication:
    def call(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return application(environ, start_response)

    call.__code__ = call.__code__.replace(co_stacksize=OVERSIZED_FRAME)
    return call
