from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

ROUNDING_ERROR = 1e-9
# Floats of this size are about `ROUNDING_ERROR` apart. So taking a rating from it rounds that,
# far quicker than `round` does.
_ROUNDING_CEILING = 1.5 * 2**22


def best_first(items: Iterable[T], rating_of: Callable[[T], float]) -> list[T]:
    """Items with equal ratings stay in the order given."""
    return sorted(items, key=lambda item: _ROUNDING_CEILING - rating_of(item))


class Ranks:
    """Ratings that are equal but for rounding error share a rank."""

    def __init__(self, ratings: Iterable[float]) -> None:
        self._ascending = sorted(ratings)

    def of(self, rating: float) -> int:
        not_better = bisect_left(self._ascending, ROUNDING_ERROR, key=lambda other: other - rating)
        return len(self._ascending) - not_better + 1


def ranked(items: Iterable[T], rating_of: Callable[[T], float]) -> list[tuple[int, T]]:
    """Each item with its rank, best first."""
    in_order = best_first(items, rating_of)
    ranks = Ranks(map(rating_of, in_order))
    return [(ranks.of(rating_of(item)), item) for item in in_order]
