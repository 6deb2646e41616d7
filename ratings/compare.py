"""Which settings forecast a log best: chosen on its earlier half, and judged on the later."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from operator import attrgetter
from statistics import fmean, stdev
from typing import Any

from ratings.replay import LogItem, RatingSnapshot, Replay
from ratings.systems import SYSTEMS
from ratings.systems.base import HOME_ADVANTAGE, INITIAL, PlayerSeed, RatedMatch, State, System

FEWEST_MATCHES = 60
LEAST_CHANCE = 1e-6  # so that one upset cannot outweigh a whole log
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


def candidates(matches: Sequence[RatedMatch], initial: float) -> list[System]:
    """A modest range of settings for each system that can rate all of these matches."""
    idle_parameters = _idle_parameters(matches)
    systems = []
    for system_class in SYSTEMS.values():
        if not _can_rate_all(system_class(), matches):
            continue
        values_to_try = {}
        for parameter in system_class.parameters:
            if parameter == INITIAL:
                values_to_try[parameter.name] = [initial]
            elif parameter.trials and parameter.name not in idle_parameters:
                values_to_try[parameter.name] = list(parameter.trials)
        for values in product(*values_to_try.values()):
            params = dict(zip(values_to_try, values, strict=True))
            systems.append(system_class(params))
    return systems


def _can_rate_all(system: System, matches: Sequence[RatedMatch]) -> bool:
    return not any(system.cannot_rate(match) for match in matches)


def _idle_parameters(matches: Sequence[RatedMatch]) -> set[str]:
    """Those that this log gives nothing to act on."""
    idle = {HOME_ADVANTAGE.name, "margin"}
    for match in matches:
        if match.home is not None:
            idle.discard(HOME_ADVANTAGE.name)
        if len(match.sides) == 2 and match.scores and None not in match.scores:
            idle.discard("margin")
    return idle


def trial(system: System, start: Callable[[Any], State], items: Sequence[LogItem]) -> Trial:
    replay = Replay(system, start)
    losses = []
    marks = []
    for item in items:
        snapshots = replay.play(item)
        if isinstance(item, RatedMatch):
            # A snapshot's chance is from before the match.
            chances = {snapshot.side: snapshot.chance for snapshot in snapshots}
            winners = _winning_sides(item)
            losses.append(_log_loss(chances, winners))
            marks.append(_mark_for_favourite(chances, winners))
    half = len(losses) // 2
    later_marks = [mark for mark in marks[half:] if mark is not None]
    return Trial(
        system=system,
        earlier_loss=fmean(losses[:half]),
        later_losses=losses[half:],
        picked=fmean(later_marks or [0]),
        snapshots=replay.up_to_date(replay.snapshots),
    )


def _winning_sides(match: RatedMatch) -> list[int]:
    first_place = min(match.places)
    return [side for side, place in enumerate(match.places) if place == first_place]


def _log_loss(chances: dict[int, float], winners: list[int]) -> float:
    """How surprised the forecast was, on average over the sides that shared first place."""
    log_chances = []
    for side in winners:
        log_chances.append(math.log(max(chances[side], LEAST_CHANCE)))
    return -sum(log_chances) / len(winners)


def _mark_for_favourite(chances: dict[int, float], winners: list[int]) -> float | None:
    """1 if the favourite won, a share of that among joint favourites, and None for a draw."""
    if len(winners) > 1:
        return None
    best_chance = max(chances.values())
    if chances[winners[0]] != best_chance:
        return 0.0
    favourite_count = list(chances.values()).count(best_chance)
    return 1 / favourite_count


@dataclass
class Comparison:
    """Iterate over `run` to do the work, a candidate at a time."""

    items: Sequence[LogItem]
    current_system: System
    seeds: Mapping[Any, PlayerSeed]
    initial: float

    def __post_init__(self) -> None:
        self.matches = [item for item in self.items if isinstance(item, RatedMatch)]
        self.systems = candidates(self.matches, self.initial)
        self.best: dict[str, Trial] = {}  # of each system, on the earlier half

    def run(self) -> Iterator[None]:
        self.current = self._try(self.current_system)
        for system in self.systems:
            latest = self._try(system)
            best_so_far = self.best.get(system.key)
            if best_so_far is None or latest.earlier_loss < best_so_far.earlier_loss:
                self.best[system.key] = latest
            yield

    @property
    def pick(self) -> Trial:
        return min(self.current, *self.best.values(), key=attrgetter("earlier_loss"))

    @property
    def guessing(self) -> list[float]:
        """The later matches' losses for someone who gives every side the same chance."""
        half = len(self.matches) // 2
        return [math.log(len(match.sides)) for match in self.matches[half:]]

    @property
    def shows_skill(self) -> bool:
        guessing = self.guessing
        pick_has_skill = _beats(self.pick.later_losses, guessing)
        return pick_has_skill or _beats(self.current.later_losses, guessing)

    @property
    def recommended(self) -> Trial | None:
        """Only the one pick is tested, or one of so many would pass by luck."""
        if self.shows_skill and _beats(self.pick.later_losses, self.current.later_losses):
            return self.pick
        return None

    def _try(self, system: System) -> Trial:
        return trial(system, system.starts_from(self.seeds), self.items)


def _beats(losses: Sequence[float], others: Sequence[float]) -> bool:
    leads = [other - loss for loss, other in zip(losses, others, strict=True)]
    lead_by_luck = STANDARD_ERRORS * stdev(leads) / math.sqrt(len(leads))
    return fmean(leads) > lead_by_luck + 1e-9
