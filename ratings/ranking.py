from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

ROUNDING_DIGITS = 9
ROUNDING_ERROR = 10**-ROUNDING_DIGITS


def best_first(items: Iterable[T], rating_of: Callable[[T], float]) -> list[T]:
    """Items with equal ratings stay in the order given."""
    return sorted(items, key=lambda item: -round(rating_of(item), ROUNDING_DIGITS))


def ranked(items: Iterable[T], rating_of: Callable[[T], float]) -> list[tuple[int, T]]:
    """Each item with its rank, best first. Ratings equal but for rounding error share a rank."""
    ranking = []
    rank = 0
    rating_above = float("inf")
    for position, item in enumerate(best_first(items, rating_of), start=1):
        rating = rating_of(item)
        if rating_above - rating >= ROUNDING_ERROR:
            rank = position
        ranking.append((rank, item))
        rating_above = rating
    return ranking
