"""Which sides of fixtures an organiser may swap by hand."""

from typing import NamedTuple

from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.values import BYE, Round, Stage

OPENING_ROUND = Round(Stage.MAIN, 1)


class Slot(NamedTuple):
    """A side of a fixture. Or with no fixture, the number of an entrant who sits the round out."""

    fixture: int
    side: int


def partners_for(progress: Progress, slot: Slot) -> dict[Slot, int | None]:
    """The slots that this one can swap with, and who stands in each.

    In a round robin that is just the opponent, or not everyone would meet. In a bracket it is only
    its opening round, and in a Swiss only its latest.
    """
    if progress.kind.mixes:  # whose people change places one at a time: see `Floor`
        return {}
    fixture = progress.fixtures.get(slot.fixture)
    if fixture is None or slot.side not in (0, 1) or not _is_unplayed(progress, fixture):
        return {}
    is_in_latest_swiss = progress.kind.is_swiss and fixture.round.number == len(progress.rounds)
    if is_in_latest_swiss or fixture.round == OPENING_ROUND:
        return _across_the_round(progress, fixture, slot)
    if fixture.round.stage != Stage.TABLE or fixture.status == Status.BYE:
        return {}
    opposite = Slot(slot.fixture, 1 - slot.side)
    return {opposite: fixture.sides[opposite.side]}


def _across_the_round(
    progress: Progress, fixture: FixtureState, slot: Slot
) -> dict[Slot, int | None]:
    partners: dict[Slot, int | None] = {}
    for other in progress.rounds[fixture.round]:
        if not _is_unplayed(progress, other):
            continue
        for side in (0, 1):
            if _leaves_somebody(fixture, slot.side, other, side):
                partners[Slot(other.number, side)] = other.sides[side]
    partners.pop(slot, None)
    if progress.kind.is_swiss:
        for number in progress.sitting_out(fixture.round):
            partners[Slot(0, number)] = number
    return partners


def _is_unplayed(progress: Progress, fixture: FixtureState) -> bool:
    is_settled = fixture.status in (Status.PLAYED, Status.DROPPED) or fixture.facts.is_reported
    return not is_settled and fixture.number not in progress.bracket.held


def _leaves_somebody(one: FixtureState, side: int, other: FixtureState, other_side: int) -> bool:
    """Whether the swap leaves an entrant in each fixture, and does more than move a bye about."""
    ours, theirs = one.facts.pairing.sources, other.facts.pairing.sources
    if one is other:
        return BYE not in ours
    emptied = (BYE, BYE)
    after = ((theirs[other_side], ours[1 - side]), (ours[side], theirs[1 - other_side]))
    return emptied not in after and (ours[side], theirs[other_side]) != emptied
