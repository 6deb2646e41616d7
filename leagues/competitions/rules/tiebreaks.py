"""Ways to order entrants who are level. Each is tried in turn, on those who are still level."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from leagues.competitions.rules import fide
from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.tallies import Number, Tally, count
from leagues.competitions.rules.values import Settings

Value = Number | float  # a ratio can be infinite
Level = list[int]  # entrants who cannot be told apart so far


class Tiebreak(NamedTuple):
    name: str
    heading: str  # of its column, if it gives each entrant a number of their own
    meaning: str


TIEBREAKS = {
    "direct_encounter": Tiebreak(
        "direct encounter", "", "The results between those who are level."
    ),
    "mini_table": Tiebreak(
        "mini-table",
        "",
        "Points, then score difference, then score, in the matches between those who are level.",
    ),
    "mini_table_ratios": Tiebreak(
        "mini-table of ratios",
        "",
        "Between those who are level: points, then games won ÷ lost, then points won ÷ lost, "
        "starting again whenever someone is set apart.",
    ),
    "score_difference": Tiebreak("score difference", "+/−", "Scored, less conceded."),
    "score_for": Tiebreak("total score", "For", "All that an entrant has scored."),
    "set_difference": Tiebreak("set difference", "Sets", "Sets won, less sets lost."),
    "sets_for": Tiebreak("sets won", "SW", "The more sets won, the better."),
    "sets_lost": Tiebreak("sets lost", "SL", "The fewer sets lost, the better."),
    "wins": Tiebreak("number of wins", "", "Walkovers and byes that are worth a win count too."),
    "sonneborn_berger": Tiebreak(
        "Sonneborn-Berger", "SB", "Each opponent’s points, times the points taken from them."
    ),
    "buchholz": Tiebreak("Buchholz", "BH", "The sum of the opponents’ points."),
    "buchholz_cut1": Tiebreak(
        "Buchholz cut 1", "BH-1", "The sum of the opponents’ points, without the lowest."
    ),
}
ONLY_FOR_SWISS = ("buchholz", "buchholz_cut1")
OF_ONES_OWN = ("wins", "score_difference", "score_for")  # which need no fixed opponents
DECISION = "decision"


def _ratio(won: int, lost: int) -> Value:
    if lost == 0:
        return math.inf if won else 0
    return Fraction(won, lost)


# What a mini-table compares, by the code of each step.
MINI_TABLE: dict[str, Callable[[Tally], Value]] = {
    "points_between": attrgetter("points"),
    "difference_between": attrgetter("score_difference"),
    "score_between": attrgetter("score_for"),
}
MINI_TABLE_RATIOS: dict[str, Callable[[Tally], Value]] = {
    "points_between": attrgetter("points"),
    "set_ratio_between": lambda tally: _ratio(tally.sets_for, tally.sets_against),
    "point_ratio_between": lambda tally: _ratio(tally.set_points_for, tally.set_points_against),
}


class Step(NamedTuple):
    """What set an entrant apart from others."""

    code: str  # a tie-break, a step of a mini-table, or the organiser's decision
    values: Mapping[int, Value]  # of all who were compared. The higher is better


@dataclass
class Breaker:
    settings: Settings
    tallies: Mapping[int, Tally]
    fixtures: Sequence[FixtureState]
    event: fide.Event
    is_swiss: bool
    steps: dict[int, list[Step]] = field(default_factory=dict)  # by entrant
    own_values: dict[str, Mapping[int, Value]] = field(default_factory=dict)  # by tie-break

    def apply(self, name: str, levels: list[Level]) -> list[Level]:
        if name == "mini_table":
            return split_each(levels, self._by_mini_table)
        if name == "mini_table_ratios":
            return split_each(levels, self._by_ratios)
        if name == "direct_encounter" and self._rewards_losing:
            return split_each(levels, self._by_wins_between)
        values = self._values(name, levels)
        return split_each(levels, partial(self._split, code=name, values=values))

    def _values(self, name: str, levels: list[Level]) -> Mapping[int, Value]:
        """By entrant, for a tie-break that is worked out for the whole table at once."""
        if name == "direct_encounter":
            ranks = self.event.ranks_by_direct_encounter(levels, self.is_swiss)
            return {number: -rank for number, rank in ranks.items()}
        values: Mapping[int, Value]
        if name in fide.CODES:
            values = self.event.tiebreak_values(name, self.is_swiss)
        else:
            values = {number: getattr(tally, name) for number, tally in self.tallies.items()}
        self.own_values[name] = values
        return values

    def by_decisions(self, level: Level, decisions: Sequence[Sequence[int]]) -> list[Level]:
        """The latest that covers them all. A correction can make a tie that none does."""
        for order in reversed(decisions):
            if set(level) <= set(order):
                values = {number: -order.index(number) for number in level}
                return self._split(level, DECISION, values)
        return [level]

    @property
    def _rewards_losing(self) -> bool:
        """Then points between those level would favour whoever has played more of the others."""
        _, _, for_a_loss = self.settings.points
        return not self.is_swiss and bool(for_a_loss or self.settings.score_points)

    def _by_wins_between(self, level: Level) -> list[Level]:
        values = {number: each.wins - each.losses for number, each in self._among(level).items()}
        parts = self._split(level, "direct_encounter", values)
        if len(parts) == 1:
            return parts
        return split_each(parts, self._by_wins_between)

    def _by_mini_table(self, level: Level) -> list[Level]:
        tallies = self._among(level)
        levels = [level]
        for code, value_of in MINI_TABLE.items():
            values = {number: value_of(tally) for number, tally in tallies.items()}
            levels = split_each(levels, partial(self._split, code=code, values=values))
        return levels

    def _by_ratios(self, level: Level) -> list[Level]:
        tallies = self._among(level)
        for code, value_of in MINI_TABLE_RATIOS.items():
            values = {number: value_of(tally) for number, tally in tallies.items()}
            parts = self._split(level, code, values)
            if len(parts) > 1:
                return split_each(parts, self._by_ratios)
        return [level]

    def _among(self, level: Level) -> dict[int, Tally]:
        if len(level) == 1:
            return count(level, [], self.settings)
        matches = (fixture for fixture in self.fixtures if fixture.status != Status.BYE)
        return count(level, matches, self.settings)

    def _split(self, level: Level, code: str, values: Mapping[int, Value]) -> list[Level]:
        parts = levels_by(level, values)
        if len(parts) > 1:
            step = Step(code, {number: values[number] for number in level})
            for number in level:
                self.steps.setdefault(number, []).append(step)
        return parts


def split_each(levels: list[Level], split: Callable[[Level], list[Level]]) -> list[Level]:
    """The parts of each level take its place in the order."""
    parts = []
    for level in levels:
        parts += split(level)
    return parts


def levels_by(entrants: Sequence[int], values: Mapping[int, Value]) -> list[Level]:
    """The highest first. Those who are level stay in the order given."""
    in_order = sorted(entrants, key=lambda number: -values[number])
    return [list(level) for _, level in groupby(in_order, key=values.__getitem__)]
