"""What kind of thing a column's cells hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, pairwise

from leagues.core.names import name_key
from leagues.transfer.readers import cells, date_cells, outcomes, partners
from leagues.transfer.readers.headers import Header

SAMPLED = 300  # rows or cells that are looked at, to judge the rest
COMPARED = 60  # rows in which one column is compared with many


@dataclass
class Column(Header):
    index: int
    values: list[str]
    is_set_aside: bool = False  # it has been split into new columns, or is part of another table

    def __hash__(self) -> int:
        return self.index

    def __eq__(self, other: object) -> bool:
        return self is other

    @property
    def label(self) -> str:
        return self.title or f"Column {self.index + 1}"

    @cached_property
    def counts(self) -> Counter[str]:
        """The cells that say something."""
        counts = Counter(self.values)
        for cell in list(counts):
            if cells.is_blank(cell):
                del counts[cell]
        return counts

    @cached_property
    def kind(self) -> str:
        """What most cells are: `date`, `time`, `score`, `number`, `text`, or `empty`."""
        kinds: Counter[str] = Counter()
        for cell, count in islice(self.counts.items(), SAMPLED):
            if not _is_remark(cell):
                kinds[kind_of(cell)] += count
        if not kinds:
            return "empty"
        if kinds["time"] and kinds["score"]:  # 21:17 beside 21:9 is a score
            return "score"
        [(commonest, _)] = kinds.most_common(1)
        return commonest

    @cached_property
    def scheme(self) -> outcomes.Scheme | None:
        """How it says who won, if it is a column of W and L or the like."""
        return outcomes.scheme_for(self.counts)

    @cached_property
    def names(self) -> set[str]:
        """The keys of those whom it would name, if it were a column of players."""
        names: set[str] = set()
        for cell in islice(self.counts, 5 * SAMPLED):
            names.update(_listed_in(cell))
        return names

    def shares_names_with(self, other: "Column") -> bool:
        shared = len(self.names & other.names)
        fewer = min(len(self.names), len(other.names))
        return shared > 0 and shared >= 0.3 * fewer

    def mostly(self, test: Callable[[str], object], share: float = 0.7) -> bool:
        passed = 0
        total = 0
        for cell, count in islice(self.counts.items(), SAMPLED):
            total += count
            if test(cell):
                passed += count
        return passed > share * total

    @property
    def is_clock(self) -> bool:
        """19:30 and 20:15 are times, where nothing says that they are scores."""
        if self.kind != "time" or self.concepts & {"result", "score", "set"}:
            return False
        times = [date_cells.clock(cell) for cell in islice(self.counts, SAMPLED)]
        return all(time and not time.minute % 5 for time in times)

    @cached_property
    def value_range(self) -> tuple[float, float]:
        """The lowest and the highest of its numbers."""
        numbers = numbers_in(self.counts)
        return min(numbers, default=0), max(numbers, default=0)

    @property
    def looks_like_ratings(self) -> bool:
        lowest, highest = self.value_range
        return lowest >= 800 and highest <= 3000

    def overlaps(self, other: "Column") -> bool:
        lowest, highest = self.value_range
        other_lowest, other_highest = other.value_range
        return lowest <= other_highest and other_lowest <= highest

    def share_naming_one_of(self, others: Sequence["Column"]) -> float:
        """Of its filled cells, how many name someone who is in the same row of the others."""
        filled = (index for index, cell in enumerate(self.values) if cell in self.counts)
        repeats = []
        for index in islice(filled, COMPARED):
            in_row: set[str] = set()
            for other in others:
                in_row |= names_in(other.values[index]) | _listed_in(other.values[index])
            repeats.append(not in_row.isdisjoint(names_in(self.values[index])))
        return sum(repeats) / max(len(repeats), 1)

    @property
    def has_gaps(self) -> bool:
        return self.counts.total() < len(self.values)

    @property
    def is_all_different(self) -> bool:
        return len(self.counts) == self.counts.total()

    @cached_property
    def counts_up(self) -> bool:
        """Whether it numbers the rows, upwards or downwards."""
        numbers = [cells.number(cell) for cell in self.values[:SAMPLED]]
        steps: Counter[float] = Counter()
        for above, below in pairwise(numbers):
            if above is not None and below is not None:
                steps[below - above] += 1
        is_long_or_from_one = len(numbers) > 7 or 1 in numbers or bool(self.concepts)
        return (
            len(numbers) > 3
            and is_long_or_from_one
            and max(steps[1], steps[-1]) >= 0.9 * (len(numbers) - 1)
        )


@lru_cache(maxsize=10_000)
def names_in(cell: str) -> frozenset[str]:
    """A comma is left alone, since it may follow a surname."""
    names = partners.ANY.split(cells.without_verb(cell[:2000]))
    return frozenset(name_key(name) for name in names if not cells.is_blank(name))


@lru_cache(maxsize=10_000)
def _listed_in(cell: str) -> frozenset[str]:
    return frozenset(name_key(name) for name in partners.LISTED.split(cell[:2000]))


def kind_of(cell: str) -> str:
    if cells.is_number(cell):
        return "number"
    if date_cells.clock(cell):
        return "time"
    if cells.score(cell):
        return "score"
    if date_cells.looks_like_date(cell):
        return "date"
    return "text"


def _is_remark(cell: str) -> bool:
    """Such as "walkover" or "DNF", which may stand in a column of any kind."""
    if cell in cells.VERSUS or cells.why_no_match(cell):
        return True
    return cells.is_non_finisher(cell) or cells.is_non_starter(cell)


def by_position(column: Column) -> int:
    return column.index


def sampled_rows(columns: Sequence[Column]) -> list[tuple[str, ...]]:
    """The first few hundred, but for any in which these columns are all empty."""
    rows = zip(*(column.values[:SAMPLED] for column in columns), strict=True)
    return [row for row in rows if any(row)]


def numbers_in(written: Iterable[str]) -> list[float]:
    numbers = map(cells.number, written)
    return [number for number in numbers if number is not None]
