"""A round robin in each group, and then a knockout among the best of each."""

import math
from collections.abc import Sequence
from typing import Any

from leagues.competitions.formats.base import Draw, Format
from leagues.competitions.formats.knockout import add_knockout, seed_order
from leagues.competitions.formats.round_robin import add_all_play_all, admit_to_group
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.values import Origin, Pairing, Settings, Source
from leagues.core.errors import Refusal
from leagues.core.sports import CompetitionDefaults

USUAL_GROUP = 4
LARGEST_GROUP = 16


class GroupsKnockout(Format):
    key = "groups_knockout"
    name = "Groups, then knockout"
    good_for = "Several matches for everyone, and then a final, as in a World Cup."
    options = ("groups", "qualifiers", "cycles", "third_place", "points", "tiebreaks")

    def defaults(self, count: int, sport: CompetitionDefaults) -> dict[str, Any]:
        groups = max(1, round(count / USUAL_GROUP))
        return super().defaults(count, sport) | {"groups": groups}

    def check(self, count: int, settings: Settings) -> None:
        super().check(count, settings)
        smallest, largest = count // settings.groups, math.ceil(count / settings.groups)
        if smallest < 2 or largest > LARGEST_GROUP:
            message = (
                f"A group has from 2 to {LARGEST_GROUP} entrants, and there are {count} in all."
            )
            raise Refusal(message, "groups", code="group_size")
        if settings.qualifiers > smallest:
            message = f"The smallest group has only {smallest} entrants to go through."
            raise Refusal(message, "qualifiers", code="qualifier_count")
        if settings.groups * settings.qualifiers < 2:
            raise Refusal("At least two must go through.", "qualifiers", code="qualifier_count")

    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Pairing]:
        draw = Draw()
        add_all_play_all(draw, snake(seeds, settings.groups), settings.cycles)
        add_knockout(draw, _seeded_qualifiers(settings), settings.third_place)
        return draw.pairings

    def admit(self, progress: Progress, newcomer: int) -> list[Pairing]:
        if progress.bracket.held:
            raise Refusal("The knockout has begun, so it is too late to enter.", code="no_room")
        sizes = {group: len(progress.members_of(group)) for group in progress.group_numbers}
        smallest = min(sizes, key=sizes.__getitem__)
        if sizes[smallest] >= LARGEST_GROUP:
            raise Refusal("Every group is full.", code="no_room")
        return admit_to_group(progress, newcomer, smallest)


def snake(seeds: Sequence[int], count: int) -> dict[int, Sequence[int]]:
    there_and_back = [*range(1, count + 1), *range(count, 0, -1)]
    groups: dict[int, list[int]] = {group: [] for group in range(1, count + 1)}
    for index, number in enumerate(seeds):
        groups[there_and_back[index % len(there_and_back)]].append(number)
    return dict(groups)


def _seeded_qualifiers(settings: Settings) -> list[Source]:
    """Winners take the top seeds. The others keep away from their own group where they can."""
    order = seed_order(settings.groups * settings.qualifiers)
    top_half = set(order[: len(order) // 2])
    by_seed: dict[int, Source] = {}

    def is_apart(seed: int, source: Source) -> bool:
        if source.rank == 2:  # its group's winner has the group's number as a seed
            return (seed in top_half) != (source.number in top_half)
        opponent = by_seed.get(len(order) + 1 - seed)
        return opponent is None or opponent.number != source.number

    for rank in range(1, settings.qualifiers + 1):
        free = list(range(len(by_seed) + 1, len(by_seed) + settings.groups + 1))
        for group in range(1, settings.groups + 1):
            source = Source(Origin.GROUP, group, rank)
            seed = next((seed for seed in free if is_apart(seed, source)), free[0])
            free.remove(seed)
            by_seed[seed] = source
    return [by_seed[seed] for seed in sorted(by_seed)]
