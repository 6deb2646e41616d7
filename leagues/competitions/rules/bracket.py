"""Who stands in each fixture of a bracket.

Sides follow from earlier results, until a fixture is played. From then on it *holds* the entrants
who played it, and so do the fixtures that led to it. If a correction then contradicts how they got
there, the bracket stays as it was played, and that is a *departure* for an organiser to look at.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from leagues.competitions.rules.fixtures import FixtureState, Status, settle
from leagues.competitions.rules.tables import Standing
from leagues.competitions.rules.values import (
    NOBODY,
    FixtureFacts,
    Origin,
    Round,
    Source,
    Stage,
    loser_of,
    winner_of,
)

SECOND_FINAL = Round(Stage.FINAL, 2)

FinalTable = Callable[[int], Sequence[Standing] | None]  # of a group. None until it is complete


class Departure(NamedTuple):
    source: Source
    went_on: int
    should_have: int | None  # None if the results no longer say

    @property
    def key(self) -> str:
        """An organiser accepts this very departure, and is asked again about any other."""
        return "-".join(map(str, [*self.source, self.went_on, self.should_have]))

    def is_settled_with(self, other: "Departure") -> bool:
        """A group's places go together, or the draw might fit neither old nor new table."""
        if self.source.origin == other.source.origin == Origin.GROUP:
            return self.source.number == other.source.number
        return self == other


class Bracket:
    def __init__(
        self, fixtures: Sequence[FixtureFacts], withdrawn: set[int], final_table: FinalTable
    ) -> None:
        """The fixtures are in the order of their rounds."""
        self.fixtures: dict[int, FixtureState] = {}
        self.departures: list[Departure] = []
        self.held: set[int] = set()
        self.undecided_ties: list[list[int]] = []  # that keep a place from being filled
        self._final_table = final_table
        self._went_on: dict[Source, int] = {}  # as the held fixtures have it
        for facts in reversed(fixtures):
            self._hold_if_played(facts)
        for facts in fixtures:
            self.fixtures[facts.pairing.number] = self._settle(facts, withdrawn)

    def _hold_if_played(self, facts: FixtureFacts) -> None:
        number = facts.pairing.number
        led_on = winner_of(number) in self._went_on or loser_of(number) in self._went_on
        if facts.played_by and (facts.outcome or led_on):
            self.held.add(number)
            for source, side in zip(facts.pairing.sources, facts.played_by, strict=True):
                if side is not None:  # play can go on past a bye that still awaits its entrant
                    self._went_on[source] = side

    def _settle(self, facts: FixtureFacts, withdrawn: set[int]) -> FixtureState:
        pairing = facts.pairing
        if pairing.number in self.held:
            first, second = map(self._entrant_from, pairing.sources)
            fixture = settle(facts, (first, second), withdrawn)
            self._keep_as_played(fixture)
            for source in pairing.sources:
                if source.origin == Origin.GROUP and source in self._went_on:
                    self._check_qualifier(source)
            return fixture
        if pairing.round == SECOND_FINAL:
            first_final = self.fixtures[pairing.sources[0].number]
            if first_final.winner is None:
                return FixtureState(facts, (None, None), Status.WAITING)
            if first_final.winner == first_final.sides[0] or not first_final.loser:
                return FixtureState(facts, (None, None), Status.DROPPED)
        first, second = map(self._entrant_from, pairing.sources)
        return settle(facts, (first, second), withdrawn)

    def _keep_as_played(self, fixture: FixtureState) -> None:
        winner = self._went_on.get(winner_of(fixture.number))
        loser = self._went_on.get(loser_of(fixture.number))
        if winner is not None and winner != fixture.winner:
            self.departures.append(Departure(winner_of(fixture.number), winner, fixture.winner))
        elif loser is not None and loser != fixture.loser:
            self.departures.append(Departure(loser_of(fixture.number), loser, fixture.loser))
        else:
            return
        # Whoever did not take the one way took the other, so that nobody is in two places.
        # If nobody took it and there is no result any more, it stands as a double default.
        if winner is None:
            winner = _other_side(fixture, loser) if loser else (fixture.winner or NOBODY)
        if loser is None:
            loser = _other_side(fixture, winner) if winner else (fixture.loser or NOBODY)
        fixture.winner, fixture.loser = winner, loser

    def _check_qualifier(self, source: Source) -> None:
        went_on = self._went_on[source]
        table = self._final_table(source.number)
        if table is None:
            self.departures.append(Departure(source, went_on, None))
            return
        of_that_rank = [row.entrant for row in table if source.rank in row.ranks] or [NOBODY]
        if went_on not in of_that_rank:
            self.departures.append(Departure(source, went_on, of_that_rank[0]))

    def _entrant_from(self, source: Source) -> int | None:
        if source in self._went_on:
            return self._went_on[source]
        match source.origin:
            case Origin.ENTRANT:
                return source.number
            case Origin.WINNER:
                return self.fixtures[source.number].winner
            case Origin.LOSER:
                return self.fixtures[source.number].loser
            case Origin.GROUP:
                return self._qualifier(source)

    def _qualifier(self, source: Source) -> int | None:
        """The ranks that are not held go to the others, in the table's order."""
        table = self._final_table(source.number)
        if table is None:
            return None
        taken = self._held_ranks(group=source.number)
        others = [row for row in table if row.entrant not in taken.values()]
        position = sum(rank not in taken for rank in range(1, source.rank))
        if position >= len(others):
            return NOBODY
        row = others[position]
        if sum(other.rank == row.rank for other in others) > 1:
            if row.level not in self.undecided_ties:
                self.undecided_ties.append(row.level)
            return None
        return row.entrant

    def _held_ranks(self, group: int) -> dict[int, int]:
        """By rank, the entrants who have gone on from a group and played."""
        held = {}
        for source, number in self._went_on.items():
            if source.origin == Origin.GROUP and source.number == group:
                held[source.rank] = number
        return held

    def after(self, *given: Source) -> list[FixtureState]:
        """The fixtures that depend on these sources. A fixture's winner and loser go together."""
        sources = set(given)
        for source in given:
            if source.origin != Origin.GROUP:
                sources |= {winner_of(source.number), loser_of(source.number)}
        later = []
        for fixture in self.fixtures.values():
            if sources.intersection(fixture.facts.pairing.sources):
                sources |= {winner_of(fixture.number), loser_of(fixture.number)}
                later.append(fixture)
        return later

    def leading_to(self, number: int) -> list[FixtureState]:
        """A fixture, and all that it depends on."""
        wanted = {number}
        earlier = []
        for fixture in reversed(self.fixtures.values()):
            if fixture.number in wanted:
                earlier.append(fixture)
                for source in fixture.facts.pairing.sources:
                    if source.origin in (Origin.WINNER, Origin.LOSER):
                        wanted.add(source.number)
        return earlier


def _other_side(fixture: FixtureState, entrant: int) -> int | None:
    first, second = fixture.sides
    return second if entrant == first else first
