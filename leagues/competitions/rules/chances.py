"""Each entrant's chance of winning, from the chance that one beats another."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.values import NOBODY, Kind, Origin, Pair, Stage

Beats = Callable[[int, int], float]
Spread = dict[int, float]  # a chance, by entrant

MOST_ENUMERATED = 12  # fixtures still to play. With more, the rest is simulated
MOST_RUNS = 10_000
MOST_SIMULATED_GAMES = 1_000_000


class Chances(NamedTuple):
    by_entrant: Spread
    runs: int = 0  # of a simulation, unless they are exact


def has_chances(progress: Progress) -> bool:
    """A round robin has, and so has a knockout once it is known who is in it."""
    if progress.kind != Kind.DRAWN or progress.is_finished:
        return False
    for fixture in progress.bracket.fixtures.values():
        if fixture.round.stage == Stage.FINAL:
            return False
        for source, side in zip(fixture.facts.pairing.sources, fixture.sides, strict=True):
            if source.origin == Origin.GROUP and side is None:
                return False
    return True


def chances_of_winning(progress: Progress, beats: Beats) -> Chances:
    if progress.bracket.fixtures:
        return _in_knockout(progress, beats)
    return _in_round_robin(progress, beats)


def _in_knockout(progress: Progress, beats: Beats) -> Chances:
    """Exact, since the two sides of a fixture come from parts of the draw that share nobody."""
    winners: dict[int, Spread] = {}
    for fixture in progress.bracket.fixtures.values():
        if fixture.round.stage == Stage.MAIN:
            winners[fixture.number] = _winner_spread(fixture, winners, progress.withdrawn, beats)
    *_, champion = winners.values()
    champion.pop(NOBODY, None)
    return Chances(champion)


def _winner_spread(
    fixture: FixtureState, winners: dict[int, Spread], withdrawn: set[int], beats: Beats
) -> Spread:
    if fixture.winner is not None:
        return {fixture.winner: 1.0}
    arrivals = []  # for each side, who may come to stand there
    for source, side in zip(fixture.facts.pairing.sources, fixture.sides, strict=True):
        arrivals.append(winners[source.number] if side is None else {side: 1.0})
    first_side, second_side = arrivals
    spread: Spread = defaultdict(float)
    for (first, arrives), (second, meets) in product(first_side.items(), second_side.items()):
        present = [number for number in (first, second) if number and number not in withdrawn]
        if len(present) == 2:
            chance = beats(first, second)
            spread[first] += arrives * meets * chance
            spread[second] += arrives * meets * (1 - chance)
        else:
            spread[present[0] if present else NOBODY] += arrives * meets
    return dict(spread)


def _in_round_robin(progress: Progress, beats: Beats) -> Chances:
    """No game is drawn, and those who are level on points at the top share the chance."""
    win, _, loss = progress.settings.points
    points = {row.entrant: float(row.tally.points) for row in progress.table()}
    games: list[Pair] = []
    for fixture in progress.fixtures.values():
        if fixture.status == Status.READY:
            first, second = fixture.entrants
            games.append((first, second))
            points[first] += loss
            points[second] += loss

    odds = [beats(*game) for game in games]
    runs = 0
    endings = _every_ending(games, odds)
    if len(games) > MOST_ENUMERATED:
        runs = min(MOST_RUNS, MOST_SIMULATED_GAMES // len(games))
        endings = _random_endings(games, odds, runs)
    spread = dict.fromkeys(points, 0.0)
    for weight, winners in endings:
        final = points.copy()
        for number in winners:
            final[number] += win - loss
        best = max(final.values())
        leaders = [number for number, total in final.items() if best - total < 1e-9]
        for number in leaders:
            spread[number] += weight / len(leaders)
    return Chances(spread, runs)


Endings = Iterator[tuple[float, Sequence[int]]]  # how likely each is, and who wins each game


def _every_ending(games: list[Pair], odds: list[float]) -> Endings:
    for winners in product(*games):
        weight = 1.0
        for (first, _), chance, winner in zip(games, odds, winners, strict=True):
            weight *= chance if winner == first else 1 - chance
        yield weight, winners


def _random_endings(games: list[Pair], odds: list[float], runs: int) -> Endings:
    draw = random.Random(0).random  # seeded, so that a reload shows the same numbers
    with_odds = list(zip(games, odds, strict=True))
    for _ in range(runs):
        winners = [first if draw() < chance else second for (first, second), chance in with_odds]
        yield 1 / runs, winners
