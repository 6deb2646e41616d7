"""What the API refuses, so that it cannot starve the site."""

import math
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ratings.systems.base import RatedMatch

MAX_BODY = 10 * 2**20
MAX_MATCHES = 100_000
MAX_PLAYERS = 20_000
MAX_WORK = 4_500_000
LARGE_BODY = 100_000
LARGE_WORK = 100_000

_large_request = threading.RLock()


class Busy(Exception):
    pass


def work(matches: Iterable[RatedMatch]) -> int:
    """Roughly microseconds under the slowest system."""
    total = 0
    for match in matches:
        player_count = sum(map(len, match.sides))
        work_per_step = 20 * player_count + len(match.sides) ** 2
        total += work_per_step * math.ceil(match.weight)
    return total


@contextmanager
def one_at_a_time(is_large: bool) -> Iterator[None]:
    if not is_large:
        yield
        return
    if not _large_request.acquire(blocking=False):
        raise Busy("Another large request is being rated. Try again in a few seconds.")
    try:
        yield
    finally:
        _large_request.release()
