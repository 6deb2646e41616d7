"""Sort more items than would fit in memory as objects."""

import heapq
import pickle
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

RUN_LENGTH = 10_000
PACK_LENGTH = 100

T = TypeVar("T")


def packed_sorted(items: Iterable[T], key: Callable[[T], Any]) -> Iterator[T]:
    """Equal items keep their order, as with `sorted`."""
    remaining = iter(items)
    runs: list[Iterator[T]] = []
    while True:
        run = sorted(islice(remaining, RUN_LENGTH), key=key)
        if len(run) < RUN_LENGTH:
            return heapq.merge(*runs, run, key=key)
        runs.append(_unpacked(_packed(run)))


def _packed(run: list[T]) -> list[bytes]:
    packs = []
    for start in range(0, len(run), PACK_LENGTH):
        pickled = pickle.dumps(run[start : start + PACK_LENGTH])
        packs.append(zlib.compress(pickled, level=1))
    return packs


def _unpacked(packs: list[bytes]) -> Iterator[Any]:
    for pack in packs:
        yield from pickle.loads(zlib.decompress(pack))
