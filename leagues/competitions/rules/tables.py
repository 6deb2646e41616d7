"""A points table: of a round robin, a Swiss or one group."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from leagues.competitions.rules import fide
from leagues.competitions.rules.fixtures import FixtureState
from leagues.competitions.rules.tallies import Number, Tally, count, exact
from leagues.competitions.rules.tiebreaks import Breaker, Step, Value, levels_by, split_each
from leagues.competitions.rules.values import EntrantFacts, Facts, RequestedBye, Settings


class Standing(NamedTuple):
    entrant: int
    rank: int
    tally: Tally
    tiebreaks: Mapping[str, Value]  # those that give each entrant a number of their own
    steps: list[Step]  # what set them apart from others on the same points
    level: list[int]  # all who share the rank

    @property
    def ranks(self) -> range:
        """Those that its level shares."""
        return range(self.rank, self.rank + len(self.level))


def points_table(
    facts: Facts, entrants: Sequence[EntrantFacts], fixtures: Sequence[FixtureState]
) -> list[Standing]:
    """Best first, and by seed where level. The fixtures are all among these entrants."""
    if not entrants:
        return []
    settings = facts.settings
    # A bye waits for its round's first result, or it would lead the table before anyone has played.
    last_played = max((each.round.number for each in fixtures if each.outcome), default=0)
    tallies = _tallies(facts, entrants, fixtures, last_played)
    event = fide.Event(settings, entrants, fixtures, last_played)
    breaker = Breaker(settings, tallies, fixtures, event, facts.kind.is_swiss)
    merits = {number: merit(tally, settings) for number, tally in tallies.items()}
    levels = levels_by(list(tallies), merits)
    for name in settings.tiebreaks:
        levels = breaker.apply(name, levels)
    levels = split_each(levels, partial(breaker.by_decisions, decisions=facts.decisions))

    standings: list[Standing] = []
    for level in levels:
        rank = len(standings) + 1
        for number in level:
            tiebreaks = {name: values[number] for name, values in breaker.own_values.items()}
            steps = breaker.steps.get(number, [])
            standings.append(Standing(number, rank, tallies[number], tiebreaks, steps, level))
    return standings


def merit(tally: Tally, settings: Settings) -> Number:
    """What a table is in the order of. Among those who have played alike, that is the points."""
    return tally.points_a_match if settings.match_points else tally.points


def _tallies(
    facts: Facts, entrants: Sequence[EntrantFacts], fixtures: Sequence[FixtureState], rounds: int
) -> dict[int, Tally]:
    """Over the first so many rounds, by seed."""
    so_far = [fixture for fixture in fixtures if fixture.round.number <= rounds]
    tallies = count([each.number for each in entrants], so_far, facts.settings)
    _, for_a_draw, _ = facts.settings.points
    for each in entrants:
        for round_number, bye in each.byes.items():
            if bye == RequestedBye.HALF and round_number <= rounds:
                tallies[each.number].points += exact(for_a_draw)
    if facts.kind.mixes:  # where someone can leave without having played
        for each in entrants:
            if each.has_withdrawn and not tallies[each.number].played:
                del tallies[each.number]
    return tallies
