"""How the columns of names in a row could form sides."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from leagues.transfer.readers import words
from leagues.transfer.readers.columns import Column, by_position
from leagues.transfer.readers.readings import name_columns
from leagues.transfer.readers.readings.reading import Names

Sides = list[list[Column]]


class Lineup(NamedTuple):
    sides: Sides
    names: Names
    is_in_finishing_order: bool = False

    @property
    def columns(self) -> list[Column]:
        return list(chain(*self.sides))

    @property
    def has_markers(self) -> bool:
        return any(column.markers for column in self.columns)


def propose(free: list[Column]) -> Iterator[Lineup]:
    for columns, names in name_columns.of_a_match(free):
        columns = sorted(columns, key=by_position)
        one_each = [[column] for column in columns]
        if all(column.is_a_finishing_place for column in columns[1:]):
            yield Lineup(one_each, names, is_in_finishing_order=True)
            continue
        ways = _by_name(columns) or _by_repetition(columns) or _by_letter(columns, free)
        ways = ways or _by_number(columns)
        if not ways:  # how the result is given will tell doubles from a free-for-all
            ways = [*_halves(columns), one_each]
        for sides in ways:
            yield Lineup(sides, names)


def _halves(columns: list[Column]) -> list[Sides]:
    half, odd_one = divmod(len(columns), 2)
    if odd_one or half < 2:
        return []
    return [[columns[:half], columns[half:]]]


def _by_name(columns: list[Column]) -> list[Sides]:
    """As under "Red attack" or "Opponent 2"."""
    side_labels = []
    for column in columns:
        if "winner" in column.concepts:
            side_labels.append("1")
        elif "loser" in column.concepts:
            side_labels.append("2")
        else:
            side_labels.append(column.side)
    return _grouped(columns, side_labels)


def _by_repetition(columns: list[Column]) -> list[Sides]:
    """As under "Player 1, Player 2, Player 1, Player 2"."""
    titles = [column.title for column in columns]
    size = len(set(titles))
    if not 1 < size < len(titles) or titles != titles[:size] * (len(titles) // size):
        return []
    return [[columns[start : start + size] for start in range(0, len(columns), size)]]


def _by_letter(columns: list[Column], free: list[Column]) -> list[Sides]:
    """Beside "Score A" and "Score B", A1 and A2 are partners wherever they stand."""
    scores = [column for column in free if column.kind == "number" and column.letter]
    if len(scores) < 2 or not all(column.letter for column in columns):
        return []
    return _grouped(columns, [words.ORDINALS[column.letter] for column in columns])


def _by_number(columns: list[Column]) -> list[Sides]:
    """As under "A1, A2, B1, B2". Two ways, if the number could be the side's or the seat's."""
    ways = _grouped_by_first_and_last_number(columns)
    if len(columns) == 2:
        return ways[:1]
    teams = [sides for sides in ways if len(sides) < len(columns)]
    if not teams:
        return []
    for sides in teams:
        # In "A1, B1, A2, B2", the letters say one thing and the order another.
        first_side = sides[0]
        is_against_letters = sides is not teams[0] and columns[0].letter != first_side[-1].letter
        if _stand_together(sides) and not is_against_letters:
            return [sides]
    if any(column.says(words.PARTNER | words.POSITIONS) for column in columns):
        return teams[:1]
    return _halves(columns) + teams[:1]


def _grouped_by_first_and_last_number(columns: list[Column]) -> list[Sides]:
    """A title such as "Team 1 Player 2" has two numbers, and either may be the side's."""
    numbers_by_column = [column.numbers or [""] for column in columns]
    first_numbers = [numbers[0] for numbers in numbers_by_column]
    last_numbers = [numbers[-1] for numbers in numbers_by_column]
    return _grouped(columns, first_numbers) + _grouped(columns, last_numbers)


def _grouped(columns: list[Column], side_labels: list[str]) -> list[Sides]:
    """One way, or none. Numbered sides come in their order, and others as they stand."""
    groups: dict[str, list[Column]] = defaultdict(list)
    latest = ""
    for column, label in zip(columns, side_labels, strict=True):
        if label or not column.says(words.PARTNER):  # a partner goes with the column before
            latest = label
        groups[latest].append(column)
    if len(groups) < 2 or ("" in groups and len(groups) > 2):
        return []
    if groups.keys() == {"", "2"}:  # as under "Opponent, Player"
        return [[groups[""], groups["2"]]]
    if all(label.isdigit() for label in groups):
        return [[groups[label] for label in sorted(groups, key=int)]]
    return [list(groups.values())]


def as_they_stand(sides: Sides) -> Sides:
    return sorted(sides, key=lambda side: side[0].index)


def _stand_together(sides: Sides) -> bool:
    columns = list(chain(*as_they_stand(sides)))
    return columns == sorted(columns, key=by_position)
