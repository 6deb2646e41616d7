"""What the guessers share."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise

from leagues.transfer.readers import cells
from leagues.transfer.readers.columns import SAMPLED, Column
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.roles import IGNORE

NOT_SCORES = {"other", "rating", "match", "born", "date", "time", "weight", "place", "neutral"}
Groups = list[list[Column]]


class ColumnRoles:
    """The roles given so far. After a question, it holds the best guess up to that point."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.roles = [IGNORE] * len(grid.columns)
        self.has_matches = False

    def free(self, test: Callable[[Column], object] = bool) -> list[Column]:
        columns = self.grid.columns
        return [
            c for c in columns if self.roles[c.index] == IGNORE and c.kind != "empty" and test(c)
        ]

    def titled(self, concept: str, *kinds: str) -> list[Column]:
        found = self.free(lambda c: concept in c.concepts and (not kinds or c.kind in kinds))
        return sorted(found, key=lambda column: (not column.is_plain, len(column.concepts)))

    def give(self, role: str, columns: list[Column]) -> None:
        for column in columns:
            self.roles[column.index] = role


def marker_of(column: Column) -> str:
    return column.markers[0] if column.markers else ""


def grouped(columns: list[Column], key: Callable[[Column], str]) -> Groups:
    """Numbered groups in their order, and others, such as colours, as they stand."""
    groups: dict[str, list[Column]] = defaultdict(list)
    for column in columns:
        groups[key(column)].append(column)
    if all(marker.isdigit() or not marker for marker in groups):
        return [groups[marker] for marker in sorted(groups, key=lambda marker: int(marker or 0))]
    return list(groups.values())


def mostly(column: Column, test: Callable[[str], object], share: float = 0.7) -> bool:
    sample = column.counts.most_common(SAMPLED)
    return sum(count for cell, count in sample if test(cell)) > share * sum(n for _, n in sample)


def counts_up(column: Column) -> bool:
    numbers = [cells.number(cell) for cell in column.values[:SAMPLED]]
    steps = Counter(b - a for a, b in pairwise(numbers) if a is not None and b is not None)
    return len(numbers) > 3 and max(steps[1], steps[-1]) >= 0.9 * (len(numbers) - 1)
