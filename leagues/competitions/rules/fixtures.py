"""Where a fixture stands, given who is in it."""

from dataclasses import dataclass
from enum import StrEnum

from leagues.competitions.rules.values import (
    NOBODY,
    FixtureFacts,
    Lineup,
    Outcome,
    Round,
    Sides,
    Stage,
)

SECOND_FINAL = Round(Stage.FINAL, 2)


class Status(StrEnum):
    WAITING = "waiting"  # for its sides to be known
    READY = "ready"
    PLAYED = "played"  # it has a match, which may be a walkover
    BYE = "bye"
    CONCEDED = "conceded"  # by a withdrawal, with no match
    DROPPED = "dropped"  # it need not be played


@dataclass(slots=True)
class FixtureState:
    facts: FixtureFacts
    sides: Sides
    status: Status
    outcome: Outcome | None = None
    # Who goes on as each. In a bracket that is kept as played, the outcome may say otherwise.
    winner: int | None = None
    loser: int | None = None

    @property
    def number(self) -> int:
        return self.facts.pairing.number

    @property
    def round(self) -> Round:
        return self.facts.pairing.round

    @property
    def group(self) -> int:
        return self.facts.pairing.group

    @property
    def is_open(self) -> bool:
        return self.status in (Status.WAITING, Status.READY)

    @property
    def is_to_play(self) -> bool:
        """One whose result waits is still open, but needs no table and no players."""
        return self.is_open and not self.facts.is_reported

    @property
    def is_ready(self) -> bool:
        return self.status == Status.READY and not self.facts.is_reported

    @property
    def may_not_be_needed(self) -> bool:
        """Only the first final tells whether there is a second."""
        return self.round == SECOND_FINAL and self.status == Status.WAITING

    @property
    def entrants(self) -> list[int]:
        """One for each side that is known. Their partners are in `lineups`."""
        return [side for side in self.sides if side]

    @property
    def lineups(self) -> list[Lineup]:
        if self.outcome and self.outcome.lineups:
            return list(self.outcome.lineups)
        if self.facts.pairing.partners:
            return self.facts.pairing.lineups
        return [(side,) for side in self.sides if side]

    @property
    def everyone(self) -> list[int]:
        return [number for lineup in self.lineups for number in lineup]

    @property
    def paired(self) -> set[int]:
        """Whoever played it in the end. Only of one that is played for points."""
        first, second = self.facts.pairing.lineups
        return {*first, *second}


def settle(facts: FixtureFacts, sides: Sides, withdrawn: set[int]) -> FixtureState:
    first, second = sides
    if first is None or second is None:
        if NOBODY in sides:  # whoever comes will pass straight through
            return FixtureState(facts, sides, Status.BYE, loser=NOBODY)
        return FixtureState(facts, sides, Status.WAITING)
    if NOBODY in sides:
        return FixtureState(facts, sides, Status.BYE, winner=first or second, loser=NOBODY)

    status, outcome = Status.PLAYED, facts.outcome
    if outcome is None:
        is_absent = [side in withdrawn or side in facts.defaulted for side in (first, second)]
        if not any(is_absent):
            return FixtureState(facts, sides, Status.READY)
        present = None if all(is_absent) else is_absent.index(False)
        status, outcome = Status.CONCEDED, Outcome(present, is_forfeit=True)
    if outcome.winner is None:
        return FixtureState(facts, sides, status, outcome, winner=NOBODY, loser=NOBODY)
    winner, loser = sides[outcome.winner], sides[1 - outcome.winner]
    return FixtureState(facts, sides, status, outcome, winner, loser)
