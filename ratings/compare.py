"""Which settings forecast a log best: chosen on its earlier half, and judged on the later."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean, stdev
from typing import Any

from ratings.replay import LogItem, RatingSnapshot, Replay
from ratings.systems import SYSTEMS
from ratings.systems.base import HOME_ADVANTAGE, INITIAL, PlayerSeed, RatedMatch, State, System

FEWEST_MATCHES = 60
STANDARD_ERRORS = 2  # a lead this large comes by chance about one time in forty


@dataclass
class Trial:
    system: System
    earlier_loss: float
    later_losses: list[float]
    picked: float  # the share of later matches with a sole winner in which that was the favourite
    snapshots: dict[Any, RatingSnapshot]

    @property
    def later_loss(self) -> float:
        return fmean(self.later_losses)


def candidates(games: Sequence[RatedMatch], initial: float) -> list[System]:
    """A modest range for each system, without the options that this log gives nothing to act on."""
    idle = {HOME_ADVANTAGE.name} if all(game.home is None for game in games) else set()
    if not any(len(game.sides) == 2 and game.scores and None not in game.scores for game in games):
        idle.add("margin")
    found = []
    for system in SYSTEMS.values():
        if not any(map(system().cannot_rate, games)):
            ranges = {
                p.name: p.trials for p in system.parameters if p.trials and p.name not in idle
            }
            if INITIAL in system.parameters:
                ranges[INITIAL.name] = (initial,)
            found += [
                system(dict(zip(ranges, values, strict=True)))
                for values in product(*ranges.values())
            ]
    return found


def trial(system: System, start: Callable[[Any], State], events: Sequence[LogItem]) -> Trial:
    replay, losses, picks = Replay(system, start), [], []
    for event in events:
        made = replay.play(event)  # whose chances are from before the game
        if isinstance(event, RatedMatch):
            chances = {record.side: record.chance for record in made}
            first, best = min(event.places), max(chances.values())
            winners = [chances[side] for side, place in enumerate(event.places) if place == first]
            losses.append(-sum([math.log(max(chance, 1e-6)) for chance in winners]) / len(winners))
            favourites = [*chances.values()].count(best)
            picks.append((winners[0] == best) / favourites if len(winners) == 1 else None)
    half = len(losses) // 2
    decided = [pick for pick in picks[half:] if pick is not None]
    return Trial(
        system, fmean(losses[:half]), losses[half:], fmean(decided or [0]), replay.snapshots
    )


@dataclass
class Comparison:
    """Iterate over `run` to do the work, a candidate at a time."""

    events: Sequence[LogItem]
    current_system: System
    seeds: Mapping[Any, PlayerSeed]
    initial: float

    def __post_init__(self) -> None:
        self.games = [event for event in self.events if isinstance(event, RatedMatch)]
        self.systems = candidates(self.games, self.initial)
        self.best: dict[str, Trial] = {}  # of each system, on the earlier half

    def run(self) -> Iterator[None]:
        self.current = trial(
            self.current_system, self.current_system.starts_from(self.seeds), self.events
        )
        for system in self.systems:
            tried = trial(system, system.starts_from(self.seeds), self.events)
            if tried.earlier_loss < self.best.setdefault(system.key, tried).earlier_loss:
                self.best[system.key] = tried
            yield

    @property
    def pick(self) -> Trial:
        return min(self.current, *self.best.values(), key=lambda tried: tried.earlier_loss)

    @property
    def guessing(self) -> list[float]:
        """The later matches' losses for someone who gives every side the same chance."""
        return [math.log(len(game.sides)) for game in self.games[len(self.games) // 2 :]]

    @property
    def shows_skill(self) -> bool:
        return any(_beats(each.later_losses, self.guessing) for each in (self.pick, self.current))

    @property
    def recommended(self) -> Trial | None:
        """Only the one pick is tested, or one of so many would pass by luck."""
        is_better = self.shows_skill and _beats(self.pick.later_losses, self.current.later_losses)
        return self.pick if is_better else None


def _beats(losses: Sequence[float], others: Sequence[float]) -> bool:
    leads = [other - loss for loss, other in zip(losses, others, strict=True)]
    return fmean(leads) > STANDARD_ERRORS * stdev(leads) / math.sqrt(len(leads)) + 1e-9
