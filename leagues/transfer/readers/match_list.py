"""Matches as a file gives them, held so that half a million fit in a little memory."""

import datetime as dt
import pickle
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from leagues.core.results import Ref, Result
from leagues.core.trust import WAITING

UNPACKED_SEATS = 120_000  # a list with fewer players' appearances than this is never packed
SEATS_IN_A_PACK = 5_000


class ParsedMatch(NamedTuple):
    """A match with its players as the file spells them."""

    row: int
    result: Result
    dated: str  # what the file says of when, to know the row again; empty if nothing
    lowest_wins: bool = False
    void: bool = False
    source: str = ""  # only a league export brings its own
    instant: dt.datetime | None = None  # where the date depends on the league's time zone
    review: str = ""  # only a league export has one

    @property
    def is_struck_out(self) -> bool:
        return self.void and self.review not in WAITING


class MatchList:
    """It can be added to and gone through. Going through a long one is slow, so do it seldom.

    As objects, a match takes about 700 bytes. Pickled and compressed, it takes about 30.
    """

    def __init__(self, matches: Iterable[ParsedMatch] = ()) -> None:
        self.appearances: Counter[Ref] = Counter()  # in the order of first appearance
        self._packs: list[bytes] = []
        self._loose: list[ParsedMatch] = []
        self._loose_seats = 0
        self._length = 0
        for match in matches:
            self.append(match)

    def append(self, match: ParsedMatch) -> None:
        self._loose.append(match)
        self._length += 1
        for side in match.result.sides:
            for player in side.players:
                self.appearances[player] += 1
                self._loose_seats += 1
        if self._loose_seats > (SEATS_IN_A_PACK if self._packs else UNPACKED_SEATS):
            self._pack()

    def _pack(self) -> None:
        pack_count = self._loose_seats // SEATS_IN_A_PACK
        size = len(self._loose) // pack_count + 1
        for start in range(0, len(self._loose), size):
            pickled = pickle.dumps(self._loose[start : start + size])
            self._packs.append(zlib.compress(pickled, level=1))
        self._loose = []
        self._loose_seats = 0

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[ParsedMatch]:
        for pack in self._packs:
            yield from _unpacked(pack)
        yield from self._loose

    def first(self, count: int) -> list[ParsedMatch]:
        return list(islice(self, count))

    def last(self, count: int) -> list[ParsedMatch]:
        matches = self._loose
        for pack in reversed(self._packs):
            if len(matches) >= count:
                break
            matches = _unpacked(pack) + matches
        return matches[-count:]


def _unpacked(pack: bytes) -> list[ParsedMatch]:
    matches: list[ParsedMatch] = pickle.loads(zlib.decompress(pack))
    return matches
