"""Lose twice and you are out. Losers drop into a bracket of their own."""

from collections.abc import Sequence
from dataclasses import replace

from leagues.competitions.formats.base import Draw, Format, Size
from leagues.competitions.formats.knockout import add_knockout, add_round, in_place_of_a_bye
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.values import (
    Pairing,
    Round,
    Settings,
    Source,
    Stage,
    entrant,
    loser_of,
    winner_of,
)

# How a winners' round's losers are reordered, so that rematches come as late as they can: by the
# bracket's size and then the round. Other rounds keep their order, and larger sizes follow 64.
REORDERINGS = {
    8: {2: "reversed"},
    16: {2: "reversed"},
    32: {2: "reversed", 3: "halves swapped"},
    64: {2: "reversed", 3: "halves swapped", 4: "reversed"},
}


class DoubleElimination(Format):
    key = "double_elimination"
    name = "Double elimination"
    good_for = "A cup with a second chance. Lose twice and you are out."
    options = ("second_final",)

    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Pairing]:
        draw = Draw()
        rounds = add_knockout(draw, [entrant(number) for number in seeds], third_place=False)
        [winners_final] = rounds[-1]
        survivor = _add_losers_bracket(draw, rounds)
        final = draw.add(Round(Stage.FINAL, 1), winner_of(winners_final), survivor)
        if settings.second_final:
            draw.add(Round(Stage.FINAL, 2), winner_of(final), loser_of(final))
        return draw.pairings

    def admit(self, progress: Progress, newcomer: int) -> list[Pairing]:
        return in_place_of_a_bye(progress, newcomer)

    def size(self, count: int, settings: Settings) -> Size:
        """Without the second final, which may not be needed."""
        return super().size(count, replace(settings, second_final=False))


def _add_losers_bracket(draw: Draw, winners_rounds: list[list[int]]) -> Source:
    """Returns who survives it."""
    size = 2 * len(winners_rounds[0])
    survivors = [loser_of(fixture) for fixture in winners_rounds[0]]
    for number, fixtures in enumerate(winners_rounds[1:], start=2):
        among_themselves = add_round(draw, Round(Stage.LOSERS, 2 * number - 3), survivors)
        dropping = _reordered(fixtures, REORDERINGS.get(min(size, 64), {}).get(number))
        survivors = []
        for dropped, survived in zip(dropping, among_themselves, strict=True):
            meeting = Round(Stage.LOSERS, 2 * number - 2)
            survivors.append(winner_of(draw.add(meeting, loser_of(dropped), winner_of(survived))))
    [survivor] = survivors
    return survivor


def _reordered(fixtures: list[int], way: str | None) -> list[int]:
    if way == "reversed":
        return fixtures[::-1]
    if way == "halves swapped":
        half = len(fixtures) // 2
        return fixtures[half:] + fixtures[:half]
    return fixtures
