"""Places, where lower is better and equal is a draw."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any


def places_by(values: Sequence[Any]) -> list[int]:
    """Places such as 1, 1, 3 for values of which the lowest is best."""
    if len(values) == 2:  # nearly every match, and an import asks several times for each
        return [1 + (values[1] < values[0]), 1 + (values[0] < values[1])]
    ordered = sorted(values)
    return [ordered.index(value) + 1 for value in values]


def places_from_scores(scores: Sequence[float], lowest_wins: bool = False) -> list[int]:
    return places_by(scores if lowest_wins else [-score for score in scores])


def scores_contradict_places(
    scored: Iterable[tuple[float, int]], lowest_wins: bool = False
) -> bool:
    """Whether (score, place) pairs contradict each other. Places may break a tie of scores."""
    best_first = sorted([(score if lowest_wins else -score, place) for score, place in scored])
    return any(a[0] != b[0] and a[1] >= b[1] for a, b in pairwise(best_first))
