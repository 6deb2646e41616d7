"""A reading gives each column a role, and says how far the titles support it."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from leagues.transfer.readers.columns import Column
from leagues.transfer.readers.roles import IGNORE

Roles = dict[Column, str]


class Names(IntEnum):
    """Why some columns are thought to be the players'."""

    GUESSED = 1
    SHARED = 2  # the same people turn up in each
    TITLED = 3


class Weight(IntEnum):
    """How surely some columns decide a match. Sets outweigh games, and games outweigh points."""

    NONE = 0
    UNKNOWN = 1
    LIKELY = 2
    POINTS = 3
    SCORE = 4
    SETS = 5
    STATED = 6  # a winner, a W or an L, or places


class Decider(NamedTuple):
    """Some columns that could say who won: a verdict, a tally of scores, or both."""

    roles: Roles
    weight: Weight
    backing: Weight = Weight.NONE  # of the tally that stands beside a verdict
    doubt: str = ""  # why it must not be taken without asking


class Reading(NamedTuple):
    roles: Roles
    names: Names
    weight: Weight
    backing: Weight = Weight.NONE
    doubt: str = ""

    @property
    def grounds(self) -> tuple[Names, Weight]:
        return self.names, self.weight

    @property
    def support(self) -> tuple[Names, Weight, bool, Weight]:
        """Of two sound readings, that with more is taken. Two with the same are rivals."""
        return self.names, self.weight, self.has("team"), self.backing

    @property
    def is_a_roster(self) -> bool:
        return self.has("player") and self.weight == Weight.NONE

    def has(self, role: str) -> bool:
        return role in self.roles.values()

    def columns_with(self, *roles: str) -> list[Column]:
        return [column for column, role in self.roles.items() if role in roles]

    def role_list(self, columns: Sequence[Column]) -> list[str]:
        return [self.roles.get(column, IGNORE) for column in columns]


def reading_of(roles: Roles, names: Names, decider: Decider) -> Reading:
    return Reading(roles | decider.roles, names, decider.weight, decider.backing, decider.doubt)


def deciders(verdicts: Iterable[Decider], tallies: list[Decider]) -> Iterator[Decider]:
    yield from tallies
    for verdict in verdicts:
        yield from with_backing(verdict, tallies)


def with_backing(verdict: Decider, tallies: list[Decider]) -> Iterator[Decider]:
    """The verdict with each tally that could bear it out, and by itself."""
    is_stated = verdict.weight == Weight.STATED
    doubt = verdict.doubt
    for tally in tallies:
        if verdict.roles.keys() & tally.roles.keys():
            continue
        if is_stated or tally.weight <= verdict.weight:
            yield Decider(verdict.roles | tally.roles, verdict.weight, tally.weight)
        if tally.weight >= Weight.POINTS or not is_stated:
            doubt = f"The scores under {labels(tally.roles)} would be left unused."
    yield verdict._replace(doubt=doubt)


def all_as(role: str, columns: Iterable[Column]) -> Roles:
    return dict.fromkeys(columns, role)


def of_kind(kind: str, columns: Iterable[Column]) -> list[Column]:
    return [column for column in columns if column.kind == kind]


def without(taken: Iterable[Column], columns: Iterable[Column]) -> list[Column]:
    unwanted = set(taken)
    return [column for column in columns if column not in unwanted]


def titled(concept: str, columns: Iterable[Column]) -> list[Column]:
    """The plainest title first."""
    matching = [column for column in columns if concept in column.concepts]
    return sorted(matching, key=_obscurity)


def _obscurity(column: Column) -> tuple[bool, int]:
    return not column.is_plain, len(column.concepts)


def labels(columns: Iterable[Column]) -> str:
    return ", ".join(column.label for column in columns)
