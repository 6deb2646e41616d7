"""Everyone plays everyone, once or twice, by Berger's tables."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from leagues.competitions.formats.base import Draw, Format
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.values import NOBODY, Pair, Pairing, Round, Settings, Stage, entrant


class RoundRobin(Format):
    key = "round_robin"
    name = "Round robin"
    good_for = "The fairest table for a small field. Everyone plays everyone, in any order."
    options = ("cycles", "points", "tiebreaks")
    most_entrants = 40

    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Pairing]:
        draw = Draw()
        add_all_play_all(draw, {0: seeds}, settings.cycles)
        return draw.pairings

    def admit(self, progress: Progress, newcomer: int) -> list[Pairing]:
        return admit_to_group(progress, newcomer, group=0)


def berger_rounds(seeds: Sequence[int], cycles: int) -> list[list[Pair]]:
    """In an odd field, whoever would meet the dummy rests, and has no pair."""
    field = list(seeds)
    if len(field) % 2:
        field.append(NOBODY)
    *circle, last = field
    rounds = []
    for index in range(len(circle)):
        pivot = index * len(field) // 2 % len(circle)
        pairs = [(circle[pivot], last) if index % 2 == 0 else (last, circle[pivot])]
        for step in range(1, len(field) // 2):
            pairs.append((circle[(pivot + step) % len(circle)], circle[pivot - step]))
        rounds.append([pair for pair in pairs if NOBODY not in pair])
    if cycles == 1:
        return rounds
    returns = [[(second, first) for first, second in pairs] for pairs in rounds]
    # Or someone would take the same side three times running.
    rounds[-2:] = reversed(rounds[-2:])
    return rounds + returns


def add_all_play_all(draw: Draw, groups: dict[int, Sequence[int]], cycles: int) -> None:
    """Round by round, so that the groups keep pace with each other."""
    schedules = {group: berger_rounds(seeds, cycles) for group, seeds in groups.items()}
    for index in range(max(map(len, schedules.values()))):
        for group, rounds in schedules.items():
            if index >= len(rounds):  # a smaller group has finished
                continue
            for first, second in rounds[index]:
                draw.add(Round(Stage.TABLE, index + 1), entrant(first), entrant(second), group)


def admit_to_group(progress: Progress, newcomer: int, group: int) -> list[Pairing]:
    """Each new fixture goes in the first round that both have free. No other one moves."""
    busy: dict[int, set[int]] = defaultdict(set)
    for fixture in progress.groups[group]:
        for number in fixture.entrants:
            busy[number].add(fixture.round.number)
    opponents = [number for number in progress.members_of(group) if number != newcomer]
    draw = Draw.following(progress)
    for cycle in range(progress.settings.cycles):
        for index, opponent in enumerate(opponents):
            taken = busy[opponent] | busy[newcomer]
            free = next(number for number in count(1) if number not in taken)
            busy[opponent].add(free)
            busy[newcomer].add(free)
            first, second = entrant(newcomer), entrant(opponent)
            if (index + cycle) % 2:
                first, second = second, first
            draw.add(Round(Stage.TABLE, free), first, second, group)
    return draw.pairings
