"""Places, where lower is better and equal is a draw."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any


def places_by(values: Sequence[Any]) -> list[int]:
    """Places such as 1, 1, 3 for values of which the lowest is best."""
    if len(values) == 2:  # nearly every match, and an import asks several times for each
        first, second = values
        if first < second:
            return [1, 2]
        if second < first:
            return [2, 1]
        return [1, 1]
    ordered = sorted(values)
    return [ordered.index(value) + 1 for value in values]


def places_from_scores(scores: Sequence[float], lowest_wins: bool = False) -> list[int]:
    if lowest_wins:
        return places_by(scores)
    return places_by([-score for score in scores])


def scores_contradict_places(
    scored: Iterable[tuple[float, int]], lowest_wins: bool = False
) -> bool:
    """Whether (score, place) pairs contradict each other. Places may break a tie of scores."""
    sign = 1 if lowest_wins else -1
    best_first = sorted([(sign * score, place) for score, place in scored])
    for (score, place), (next_score, next_place) in pairwise(best_first):
        if score != next_score and place >= next_place:
            return True
    return False
