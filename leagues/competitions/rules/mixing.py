"""Who plays next, and whom: start from a sensible order, and swap two people while it helps."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import combinations

from leagues.competitions.rules.memory import RECENT_COST, Game, Memory
from leagues.competitions.rules.values import Lineup

Chance = Callable[[Lineup, Lineup], float]  # that the first side beats the second
Table = tuple[int, ...]  # the people in one game: the first side, then the second
Cost = Callable[[Table], float]

MOST_PASSES = 12
SWAPS_TO_SPARE = 8000  # for starting again from other orders, while some game is a repeat
MOST_STARTS = 40
GOOD_ENOUGH = 0.001  # a chance within about a point and a half of even
SMALLEST_GAIN = GOOD_ENOUGH / 10  # that a swap is made for
UNRATED_OPPONENT_COST = 1.0  # where ratings play no part


def next_games(
    people: Sequence[int], team_size: int, most: int, memory: Memory, chance: Chance | None = None
) -> list[Game]:
    """`people` are those who are free, the strongest first."""
    table_size = 2 * team_size
    seat_count = table_size * min(most, len(people) // table_size)
    if seat_count <= 0:
        return []
    queue = memory.queue(people)
    # Of those whose turn it is equally, any may be the ones to wait.
    last_tier = memory.tier(queue[seat_count - 1])
    urges = {person: memory.urge(person) for person in queue if memory.tier(person) == last_tier}
    chosen = set(queue[:seat_count])
    seated = [person for person in people if person in chosen]
    bench = [person for person in queue[seat_count:] if person in urges]

    def repeats(table: Table) -> float:
        if chance is None:
            return memory.repeat_cost(_split(table, team_size), UNRATED_OPPONENT_COST)
        return memory.repeat_cost(_split(table, team_size))

    def unevenness(table: Table) -> float:
        return (2 * chance(*_split(table, team_size)) - 1) ** 2 if chance else 0

    seating = _Seating(seated, table_size, cache(repeats), cache(unevenness), bench, urges)
    tables = seating.best_of(min(MOST_STARTS, SWAPS_TO_SPARE // (seat_count * len(queue))))
    return [memory.with_first_move(_split(table, team_size)) for table in tables]


def two_teams(people: Sequence[int], chance: Chance) -> Game:
    """Everyone plays. `people` are the strongest first."""
    first_team = []
    second_team = []
    for pick, person in enumerate(people):
        if pick % 4 in (0, 3):  # picked in turns: first, second, second, first
            first_team.append(person)
        else:
            second_team.append(person)
    first_size = len(first_team)

    def unevenness(table: Table) -> float:
        return abs(chance(*_split(table, first_size)) - 0.5)

    seating = _Seating(first_team + second_team, len(people), lambda _: 0, unevenness, [], {})
    [table] = seating.best_of(1)
    return _split(table, first_size)


def _split(table: Table, first_size: int) -> Game:
    return Game(table[:first_size], table[first_size:])


class _Seating:
    """People in one row of seats, where each `table_size` in a row are a table, and then a bench.

    Only those who have `urges` may be on the bench, and each costs so much there.
    """

    def __init__(
        self,
        seated: list[int],
        table_size: int,
        repeats: Cost,
        unevenness: Cost,
        bench: list[int],
        urges: Mapping[int, float],
    ) -> None:
        self.people = seated + bench
        self.seat_count = len(seated)
        self.table_size = table_size
        self.repeats = repeats
        self.unevenness = unevenness
        self.urges = urges
        self.costs: list[float] = []  # by table

    def best_of(self, starts: int) -> list[Table]:
        lot = random.Random(0)
        attempts = []
        for _ in range(max(1, starts)):
            self._improve()
            tables = [self._table(number) for number in range(len(self.costs))]
            waiting = sum(self.urges[person] for person in self.people[self.seat_count :])
            attempts.append((sum(self.costs) + waiting, tables))
            if all(self.repeats(table) < RECENT_COST for table in tables):
                break
            seated = self.people[: self.seat_count]
            self.people[: self.seat_count] = lot.sample(seated, self.seat_count)
        _, best = min(attempts)
        return best

    def _improve(self) -> None:
        tables = map(self._table, range(self.seat_count // self.table_size))
        self.costs = [self.repeats(table) + self.unevenness(table) for table in tables]
        for _ in range(MOST_PASSES):
            has_improved = False
            for seat, other_seat in combinations(range(len(self.people)), 2):
                if seat >= self.seat_count:
                    break
                has_improved |= self._swap_if_better(seat, other_seat)
            if not has_improved:
                return

    def _swap_if_better(self, seat: int, other_seat: int) -> bool:
        numbers = {seat // self.table_size}
        to_beat = -SMALLEST_GAIN
        if other_seat < self.seat_count:
            numbers.add(other_seat // self.table_size)
        elif self.people[seat] in self.urges:
            to_beat += self.urges[self.people[other_seat]] - self.urges[self.people[seat]]
        else:
            return False
        for number in numbers:
            to_beat += self.costs[number]
        if to_beat < GOOD_ENOUGH:
            return False

        self._swap(seat, other_seat)
        new_costs = {}
        for number in numbers:
            table = self._table(number)
            new_costs[number] = self.repeats(table)
            if new_costs[number] < to_beat:  # or else the slower part need not be worked out
                new_costs[number] += self.unevenness(table)
            to_beat -= new_costs[number]
            if to_beat <= 0:
                self._swap(seat, other_seat)
                return False
        for number, cost in new_costs.items():
            self.costs[number] = cost
        return True

    def _swap(self, seat: int, other_seat: int) -> None:
        people = self.people
        people[seat], people[other_seat] = people[other_seat], people[seat]

    def _table(self, number: int) -> Table:
        first_seat = number * self.table_size
        return tuple(self.people[first_seat : first_seat + self.table_size])
