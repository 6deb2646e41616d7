"""What can be played now, with nobody in two places and one fixture at a table."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.competitions.rules.fixtures import FixtureState
from leagues.competitions.rules.progress import Progress


def playable(progress: Progress) -> list[FixtureState]:
    """In the order of their rounds."""
    fixtures = []
    for fixture in progress.fixtures.values():
        is_overtaken = fixture.number in progress.bracket.held
        if fixture.is_ready and not fixture.facts.is_postponed and not is_overtaken:
            fixtures.append(fixture)
    return fixtures


def next_for_both(progress: Progress) -> list[FixtureState]:
    """Those that are each side's earliest. No other result can take one off this list."""
    has_earlier: set[int] = set()
    fixtures = []
    for fixture in playable(progress):
        if has_earlier.isdisjoint(fixture.entrants):
            fixtures.append(fixture)
        has_earlier.update(fixture.entrants)
    return fixtures


class Waiting(NamedTuple):
    """A fixture of any competition that is played at the club's tables."""

    id: int
    players: frozenset[int]
    tables: int  # it may take any from 1 to this
    table: int | None  # the one that it has been given


def seat(waiting: Sequence[Waiting]) -> dict[int, int]:
    """Tables by fixture id. Those who have one keep it, and the rest take their turn."""
    tables: dict[int, int] = {}
    busy: set[int] = set()
    for fixture in sorted(waiting, key=lambda fixture: fixture.table is None):
        if not busy.isdisjoint(fixture.players):
            continue
        taken = set(tables.values())
        free = [table for table in range(1, fixture.tables + 1) if table not in taken]
        if free:
            tables[fixture.id] = fixture.table if fixture.table in free else free[0]
            busy |= fixture.players
    return tables
