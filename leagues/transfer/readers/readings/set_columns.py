"""Which columns hold the scores of a match's sets."""

from collections import defaultdict
from itertools import pairwise

from leagues.transfer.readers import cells, words
from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.readings.reading import Roles, Weight, all_as, of_kind
from leagues.transfer.readers.readings.weights import (
    NOT_SCORES,
    could_be_a_score,
    could_be_both_scores,
    weight_of,
)

SET_WORDS = words.HEADERS["set"] | words.HEADERS["game"] | {"s"}


def sets_in(free: list[Column]) -> Roles:
    paired = [column for column in free if could_be_both_scores(column)]
    sets = _numbered_sets(paired) or _list_of_sets(paired, free) or _untitled_sets(paired)
    if sets:
        return all_as("set", sets)
    return _points_in_sets(of_kind("number", free))


def _numbered_sets(paired: list[Column]) -> list[Column]:
    """As under "Set 1, Set 2"."""
    one_set_each = [column for column in paired if _is_one_set(column)]
    if any(column.numbers for column in one_set_each):
        return one_set_each
    return []


def _list_of_sets(paired: list[Column], free: list[Column]) -> list[Column]:
    """One column, beside another score. By itself, a list of sets is a result like any other."""
    lists = [column for column in paired if column.mostly(cells.lists_sets, 0.5)]
    if len(lists) == 1 and (len(paired) > 1 or any(map(_is_a_tally, free))):
        return lists
    return []


def _untitled_sets(paired: list[Column]) -> list[Column]:
    if len(paired) > 1 and all(map(_could_be_an_untitled_set, paired)):
        return paired
    return []


def _is_one_set(column: Column) -> bool:
    if column.says(words.SET_TALLIES) or column.concepts & NOT_SCORES:
        return False
    if "set" in column.concepts:
        return True
    is_numbered = bool(column.numbers) and column.is_plain
    return is_numbered and (not column.subject or "game" in column.concepts)


def _is_a_tally(column: Column) -> bool:
    return could_be_a_score(column) and weight_of(column) >= Weight.SCORE


def _could_be_an_untitled_set(column: Column) -> bool:
    """A set is never level, as a half-time score can be."""
    for cell in column.counts:
        score = cells.score(cell)
        if score and score.points and len(set(score.points)) == 1:
            return False
    return not column.title


def _points_in_sets(numbers: list[Column]) -> Roles:
    """As under "Set 1 A, Set 1 B, Set 2 A", or "W1, L1, W2"."""
    columns = [column for column in numbers if _is_one_set(column) and len(column.markers) > 1]
    by_side = defaultdict(list)
    for column in columns:
        by_side[_side_of(column)].append(column)
    if len(by_side) != 2 or len(columns) < 4:
        return {}
    first, second = by_side
    if second == "1":
        first, second = second, first
    return all_as("setpoints1", by_side[first]) | all_as("setpoints2", by_side[second])


def _side_of(column: Column) -> str:
    """Whichever marker is not the set's number, which follows the word for a set."""
    if column.side:
        return column.side
    markers = list(column.markers)
    for word, following in pairwise(column.tokens):
        if word in SET_WORDS and following in markers:
            markers.remove(following)
            return markers[0]
    if column.concepts & {"winner", "loser"}:
        return markers[-1]
    return words.ORDINALS.get(column.letter, markers[0])
