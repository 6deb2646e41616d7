"""A set number of rounds, each pairing those on the same points, by FIDE's Dutch system."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from leagues.competitions.formats.base import Draw, Format, Size
from leagues.competitions.rules import fide
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.tiebreaks import TIEBREAKS
from leagues.competitions.rules.values import (
    NOBODY,
    Kind,
    Pair,
    Pairing,
    Round,
    Settings,
    Stage,
    entrant,
)
from leagues.core.errors import Refusal
from leagues.core.sports import CompetitionDefaults


class DeadEnd(Refusal):
    """The rules allow no pairing of the next round."""


class Swiss(Format):
    key = "swiss"
    name = "Swiss"
    good_for = "A large field in a few rounds. Nobody goes out, and you meet those on your score."
    options = ("rounds", "colours", "points", "tiebreaks")
    kind = Kind.SWISS
    tiebreaks = tuple(TIEBREAKS)

    def defaults(self, count: int, sport: CompetitionDefaults) -> dict[str, Any]:
        to_find_a_winner = max(1, math.ceil(math.log2(max(count, 1))))
        _, for_a_draw, _ = sport.points
        return {
            # Even where no game is drawn, a bye or a postponed game can count as one.
            "points": sport.points if for_a_draw else (1, 0.5, 0),
            "tiebreaks": ("buchholz_cut1", "buchholz", "sonneborn_berger", "direct_encounter"),
            "rounds": max(to_find_a_winner, min(to_find_a_winner + 1, count // 2)),
            "colours": "white" if sport.has_colours else None,
        }

    def warning(self, count: int, settings: Settings) -> str:
        if 2 * settings.rounds <= count:
            return ""
        return (
            "That is more rounds than half the field, so the pairings may run out before the end. "
            "A round robin suits a small field better."
        )

    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Pairing]:
        return []

    def admit(self, progress: Progress, newcomer: int) -> list[Pairing]:
        if not progress.rounds_to_pair:
            raise Refusal("The last round is paired, so it is too late to enter.", code="no_room")
        return []

    def size(self, count: int, settings: Settings) -> Size:
        return Size(settings.rounds, settings.rounds * (count // 2))

    def next_round(self, progress: Progress, loosely: bool = False) -> list[Pairing]:
        number = len(progress.rounds) + 1
        present = []
        for each in progress.facts.entrants:
            if not each.has_withdrawn and number not in each.byes:
                present.append(each.number)
        if len(present) < 2:
            raise Refusal("Fewer than two entrants are left to pair.", code="too_few_to_pair")
        pair_up = _with_fewest_rematches if loosely else _by_the_rules
        draw = Draw.following(progress)
        for first, second in pair_up(progress, present):
            draw.add(Round(Stage.TABLE, number), entrant(first), entrant(second))
        return draw.pairings


def _by_the_rules(progress: Progress, present: list[int]) -> list[Pair]:
    fixtures = list(progress.fixtures.values())
    event = fide.Event(progress.settings, progress.facts.entrants, fixtures, len(progress.rounds))
    try:
        return event.next_pairs(set(present))
    except fide.NoLegalPairing as error:
        raise DeadEnd(
            "The rules allow no pairing for this round: too many have met already.",
            code="no_legal_pairing",
        ) from error


def _with_fewest_rematches(progress: Progress, present: list[int]) -> list[Pair]:
    """And then with those closest in the table meeting. A second bye counts as a rematch."""
    import networkx  # which takes half a second to load

    field = [row.entrant for row in progress.table() if row.entrant in present]
    if len(field) % 2:
        field.append(NOBODY)
    meetings = Counter(frozenset(fixture.sides) for fixture in progress.fixtures.values())
    rematch_cost = len(field) ** 3  # more than all of a round's distances can add up to
    graph = networkx.Graph()
    for higher, lower in combinations(range(len(field)), 2):
        rematches = meetings[frozenset((field[higher], field[lower]))]
        graph.add_edge(higher, lower, weight=rematches * rematch_cost + (lower - higher) ** 2)
    matching = sorted(map(sorted, networkx.min_weight_matching(graph)))
    pairs = [(field[higher], field[lower]) for higher, lower in matching]
    return sorted(pairs, key=lambda pair: NOBODY in pair)
