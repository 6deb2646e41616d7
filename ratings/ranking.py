from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

ROUNDING_DIGITS = 9
ROUNDING_ERROR = 10**-ROUNDING_DIGITS
_STEPS_IN_A_POINT = 10.0**ROUNDING_DIGITS


def best_first(items: Iterable[T], rating_of: Callable[[T], float]) -> list[T]:
    """Items with equal ratings stay in the order given."""
    items = list(items)
    # Far quicker than rounding to digits.
    steps = [(0.5 - rating * _STEPS_IN_A_POINT) // 1 for rating in map(rating_of, items)]
    return [items[index] for index in sorted(range(len(items)), key=steps.__getitem__)]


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
