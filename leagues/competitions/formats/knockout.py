"""Lose once and you are out. The top seeds get any byes, and meet as late as they can."""

from collections.abc import Sequence

from leagues.competitions.formats.base import Draw, Format
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.values import (
    BYE,
    Pairing,
    Round,
    Settings,
    Source,
    Stage,
    entrant,
    loser_of,
    winner_of,
)
from leagues.core.errors import Refusal


class Knockout(Format):
    key = "knockout"
    name = "Knockout"
    good_for = "A cup: the quickest way to a champion. Lose once and you are out."
    options = ("third_place",)

    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Pairing]:
        draw = Draw()
        add_knockout(draw, [entrant(number) for number in seeds], settings.third_place)
        return draw.pairings

    def admit(self, progress: Progress, newcomer: int) -> list[Pairing]:
        return in_place_of_a_bye(progress, newcomer)


def seed_order(count: int) -> list[int]:
    """Seeds from the top of a bracket to its bottom. Those above the count are byes."""
    order = [1, 2]
    while len(order) < count:
        size = 2 * len(order)
        order = [each for seed in order for each in (seed, size + 1 - seed)]
    return order


def add_round(draw: Draw, round_: Round, sources: Sequence[Source]) -> list[int]:
    """Neighbours meet."""
    pairs = zip(sources[::2], sources[1::2], strict=True)
    return [draw.add(round_, first, second) for first, second in pairs]


def add_knockout(draw: Draw, seeded: Sequence[Source], third_place: bool) -> list[list[int]]:
    """Returns the numbers of each round's fixtures."""
    by_seed = dict(enumerate(seeded, start=1))
    sources = [by_seed.get(seed, BYE) for seed in seed_order(len(seeded))]
    rounds: list[list[int]] = []
    while len(sources) > 1:
        number = len(rounds) + 1
        if third_place and rounds and len(sources) == 2:
            add_round(draw, Round(Stage.THIRD, number), [loser_of(each) for each in rounds[-1]])
        rounds.append(add_round(draw, Round(Stage.MAIN, number), sources))
        sources = [winner_of(each) for each in rounds[-1]]
    return rounds


def in_place_of_a_bye(progress: Progress, newcomer: int) -> list[Pairing]:
    """That of the lowest seed who has one, and whose next match has not been played."""
    first_round = progress.rounds[Round(Stage.MAIN, 1)]
    byes = []
    for fixture in first_round:
        if BYE in fixture.facts.pairing.sources and fixture.number not in progress.bracket.held:
            byes.append(fixture)
    if not byes:
        raise Refusal(
            "The bracket has no bye left for a late entry to take. "
            "They could come in as a substitute.",
            code="no_room",
        )
    seeds = [each.number for each in progress.facts.entrants]
    lowest_seeds_bye = max(byes, key=lambda fixture: seeds.index(fixture.entrants[0]))
    pairing = lowest_seeds_bye.facts.pairing
    [opponent] = (source for source in pairing.sources if source != BYE)
    return [pairing._replace(sources=(opponent, entrant(newcomer)))]
