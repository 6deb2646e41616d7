"""Who plays next: start from a sensible order, and swap two players for as long as it helps."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, permutations, product
from typing import NamedTuple

Team = tuple[int, ...]
PlayedMatch = Sequence[Sequence[int]]  # its sides
Chance = Callable[[Team, Team], float]  # that the first team beats the second
Table = tuple[int, ...]  # the players of one match: the first team, then the second
Cost = Callable[[Table], float]

# Unevenness costs from 0 to 1, so any fresh pairing is preferred to a repeat.
REPEAT_COST = 2.0
SEEN_OPPONENT_COST = 0.02  # in doubles, where meeting someone again matters little
MOST_PASSES = 12
GOOD_ENOUGH = 0.001  # a chance within about a point and a half of even
SMALLEST_GAIN = GOOD_ENOUGH / 10  # that a swap is made for


class Pairing(NamedTuple):
    first: Team
    second: Team


class Round(NamedTuple):
    pairings: list[Pairing]
    resting: list[int]


class FirstMoves(NamedTuple):
    """A team's turns at going first (1) and second (-1). The lower of two is due to go first."""

    balance: int
    latest_first: list[int]


def next_round(
    present: Sequence[int],
    team_size: int,
    most_tables: int,
    tonight: Sequence[PlayedMatch],
    chance: Chance,
) -> Round:
    """`present` is strongest first, and `tonight` in the order played."""
    table_size = 2 * team_size
    table_count = min(most_tables, len(present) // table_size)
    queue = _longest_waiting_first(present, tonight)
    chosen = set(queue[: table_count * table_size])
    playing = []
    resting = []
    for player in present:
        if player in chosen:
            playing.append(player)
        else:
            resting.append(player)

    seating = _Seating(playing, table_size, _table_cost(team_size, tonight, chance))
    seating.improve()
    pairings = [_split(table, team_size) for table in seating.tables()]
    return Round(pairings, resting)


def two_teams(present: Sequence[int], chance: Chance) -> Round:
    """Everyone plays. `present` is strongest first."""
    first_team = []
    second_team = []
    for pick, player in enumerate(present):
        if pick % 4 in (0, 3):  # picked in turns: first, second, second, first
            first_team.append(player)
        else:
            second_team.append(player)
    first_size = len(first_team)

    def unevenness(table: Table) -> float:
        return abs(chance(table[:first_size], table[first_size:]) - 0.5)

    seating = _Seating(first_team + second_team, len(present), unevenness)
    seating.improve()
    [table] = seating.tables()
    return Round([_split(table, first_size)], resting=[])


def with_first_move(pairing: Pairing, earlier: Sequence[PlayedMatch]) -> Pairing:
    """Whoever has gone first less often in singles, or else less lately, goes first."""
    first, second = pairing
    if _first_moves(first, earlier) <= _first_moves(second, earlier):
        return Pairing(first, second)
    return Pairing(second, first)


def _first_moves(team: Team, earlier: Sequence[PlayedMatch]) -> FirstMoves:
    turns = []
    for first_side, second_side in reversed(earlier):
        if team == tuple(first_side):
            turns.append(1)
        elif team == tuple(second_side):
            turns.append(-1)
    return FirstMoves(balance=sum(turns), latest_first=turns)


def _split(table: Table, first_size: int) -> Pairing:
    return Pairing(table[:first_size], table[first_size:])


def _longest_waiting_first(present: Sequence[int], tonight: Sequence[PlayedMatch]) -> list[int]:
    """Those who have played least, then those who played longest ago, then by lot."""
    match_counts: Counter[int] = Counter()
    last_played = {}
    for index, match in enumerate(tonight):
        for side in match:
            for player in side:
                match_counts[player] += 1
                last_played[player] = index

    def place_in_queue(player: int) -> tuple[int, int, int]:
        return match_counts[player], last_played.get(player, -1), _lot(player, len(tonight))

    return sorted(present, key=place_in_queue)


def _lot(player: int, turn: int) -> int:
    """Settles who rests first without favouring the strong, and the same way on a reload."""
    return (player * 2_654_435_761 + turn * 40_503) % 65_537


def _table_cost(team_size: int, tonight: Sequence[PlayedMatch], chance: Chance) -> Cost:
    """A table costs more for being uneven, and for repeating tonight's opponents or partners."""
    times_partnered: Counter[tuple[int, ...]] = Counter()
    times_opposed: Counter[tuple[int, ...]] = Counter()
    for match in tonight:
        for side in match:
            times_partnered.update(permutations(side, 2))
        for side, other_side in permutations(match, 2):
            times_opposed.update(product(side, other_side))
    opponent_cost = REPEAT_COST if team_size == 1 else SEEN_OPPONENT_COST

    @cache
    def cost(table: Table) -> float:
        first = table[:team_size]
        second = table[team_size:]
        repeated_opponents = 0
        for opponents in product(first, second):
            repeated_opponents += times_opposed.get(opponents, 0)
        repeated_partners = times_partnered.get(first, 0) + times_partnered.get(second, 0)
        repeats = opponent_cost * repeated_opponents + REPEAT_COST * repeated_partners
        unevenness = (2 * chance(first, second) - 1) ** 2
        return unevenness + repeats

    return cost


class _Seating:
    """Players in one row of seats, where each `table_size` seats in a row are one table."""

    def __init__(self, players: list[int], table_size: int, cost: Cost) -> None:
        self.players = players
        self.table_size = table_size
        self.cost = cost
        self.table_costs = [cost(table) for table in self.tables()]

    def tables(self) -> list[Table]:
        table_count = len(self.players) // self.table_size
        return [self._table(number) for number in range(table_count)]

    def improve(self) -> None:
        for _ in range(MOST_PASSES):
            has_improved = False
            for seat, other_seat in combinations(range(len(self.players)), 2):
                if self._swap_if_better(seat, other_seat):
                    has_improved = True
            if not has_improved:
                return

    def _swap_if_better(self, seat: int, other_seat: int) -> bool:
        table_numbers = {seat // self.table_size, other_seat // self.table_size}  # one or two
        old_cost = 0.0
        for number in table_numbers:
            old_cost += self.table_costs[number]
        if old_cost < GOOD_ENOUGH:
            return False

        self._swap(seat, other_seat)
        new_cost = 0.0
        new_table_costs = {}
        for number in table_numbers:
            new_table_costs[number] = self.cost(self._table(number))
            new_cost += new_table_costs[number]
        if new_cost < old_cost - SMALLEST_GAIN:
            for number, table_cost in new_table_costs.items():
                self.table_costs[number] = table_cost
            return True
        self._swap(seat, other_seat)
        return False

    def _swap(self, seat: int, other_seat: int) -> None:
        players = self.players
        players[seat], players[other_seat] = players[other_seat], players[seat]

    def _table(self, number: int) -> Table:
        first_seat = number * self.table_size
        return tuple(self.players[first_seat : first_seat + self.table_size])
