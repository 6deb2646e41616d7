"""Who plays next: start from a sensible order, and swap two players for as long as it helps."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, permutations, product
from typing import NamedTuple

Team = tuple[int, ...]
Played = Sequence[Sequence[int]]  # a match's sides

# Unevenness costs from 0 to 1, so any fresh pairing is preferred to a repeat.
REPEAT_COST = 2.0
SEEN_OPPONENT_COST = 0.02  # in doubles, where meeting someone again matters little
MOST_PASSES = 12
GOOD_ENOUGH = 0.001  # a chance within about a point and a half of even


class Round(NamedTuple):
    games: list[tuple[Team, Team]]
    resting: list[int]


def next_round(
    present: Sequence[int],
    size: int,
    tables: int,
    tonight: Sequence[Played],
    chance: Callable[[Team, Team], float],
) -> Round:
    """`present` is strongest first, and `tonight` in the order played."""
    seats = min(tables, len(present) // (2 * size)) * 2 * size
    played = [[player for side in match for player in side] for match in tonight]
    games = Counter(player for match in played for player in match)
    last_game = {player: at for at, match in enumerate(played) for player in match}
    waiting_longest = sorted(
        present, key=lambda p: (games[p], last_game.get(p, -1), _lot(p, len(tonight)))
    )
    chosen = set(waiting_longest[:seats])

    partnered: Counter[Team] = Counter()
    opposed: Counter[Team] = Counter()
    for match in tonight:
        partnered.update(pair for side in match for pair in permutations(side, 2))
        opposed.update(
            pair for one, other in permutations(match, 2) for pair in product(one, other)
        )
    meeting_again = REPEAT_COST if size == 1 else SEEN_OPPONENT_COST

    @cache
    def cost(game: Team) -> float:
        one, other = game[:size], game[size:]
        repeats = meeting_again * sum([opposed.get(pair, 0) for pair in product(one, other)])
        repeats += REPEAT_COST * (partnered.get(one, 0) + partnered.get(other, 0))
        return (2 * chance(one, other) - 1) ** 2 + repeats

    order = _improved([player for player in present if player in chosen], 2 * size, cost)
    found = [
        (tuple(order[at : at + size]), tuple(order[at + size : at + 2 * size]))
        for at in range(0, seats, 2 * size)
    ]
    return Round(found, [player for player in present if player not in chosen])


def two_teams(present: Sequence[int], chance: Callable[[Team, Team], float]) -> Round:
    first = [player for at, player in enumerate(present) if at % 4 in (0, 3)]  # picked in turns
    order = first + [player for player in present if player not in first]
    half = len(first)
    order = _improved(order, len(order), lambda both: abs(chance(both[:half], both[half:]) - 0.5))
    return Round([(tuple(order[:half]), tuple(order[half:]))], [])


def with_first_move(game: tuple[Team, Team], earlier: Sequence[Played]) -> tuple[Team, Team]:
    """Whoever has gone first less often in singles, or else less lately, goes first."""

    def turns(team: Team) -> tuple[int, list[int]]:
        firsts = [
            1 if team == tuple(match[0]) else -1 for match in earlier if team in map(tuple, match)
        ]
        return sum(firsts), firsts[::-1]

    return game if turns(game[0]) <= turns(game[1]) else (game[1], game[0])


def _improved(order: list[int], group: int, cost: Callable[[Team], float]) -> list[int]:
    """Each `group` seats in a row are one game."""
    costs = {at: cost(tuple(order[at : at + group])) for at in range(0, len(order), group)}
    for _ in range(MOST_PASSES):
        improved = False
        for one, other in combinations(range(len(order)), 2):
            games = {one - one % group, other - other % group}
            before = sum([costs[at] for at in games])
            if before < GOOD_ENOUGH:
                continue
            order[one], order[other] = order[other], order[one]
            tried = {at: cost(tuple(order[at : at + group])) for at in games}
            if sum(tried.values()) < before - GOOD_ENOUGH / 10:
                costs |= tried
                improved = True
            else:
                order[one], order[other] = order[other], order[one]
        if not improved:
            break
    return order


def _lot(player: int, turn: int) -> int:
    """Settles who rests first without favouring the strong, and the same way on a reload."""
    return (player * 2_654_435_761 + turn * 40_503) % 65_537
