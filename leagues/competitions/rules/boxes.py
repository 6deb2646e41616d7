"""Who goes up and down between a box league's cycles, and who is in which box."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.tables import Standing

Boxes = list[list[int]]  # of entrants, the top box first

LARGEST_BOX = 12
SHORTFALL_COST = 1000  # for each entrant that a box lacks. Moving someone by a box costs 1


class Move(StrEnum):
    UP = "up"
    STAY = "stay"
    DOWN = "down"
    OUT = "out"  # of the next cycle, for withdrawing or playing too little


class Absence(StrEnum):
    """From one cycle. These are stored and exported: never change one."""

    RESTING = "resting"  # and back in the same box for the next
    LEAVING = "leaving"


class Arrival(NamedTuple):
    """How someone comes to a box. To even the boxes, its first can go up, or its last down."""

    box: int
    precedence: int
    rank: int = 0
    is_out: bool = False  # unless an organiser puts them in a box


class Placing(NamedTuple):
    box: int
    absence: Absence | None = None


# An arrival's precedence. Within a box, people stand in this order from the top.
RELEGATED, PROMOTED, STAYING, RETURNING, JOINING = range(5)


def moves(progress: Progress, box: int) -> dict[int, Move]:
    """As things stand, for all in its table. Those who are level go in the table's order."""
    settings = progress.settings
    rows = progress.table(box)
    by_entrant = {row.entrant: Move.STAY for row in rows}
    if any(row.tally.played for row in rows):
        for row in _relegated(progress, box):
            by_entrant[row.entrant] = Move.DOWN
        for row in _promoted(progress, box):
            by_entrant[row.entrant] = Move.UP
    for row in rows:
        if row.entrant in progress.withdrawn or _matches_played(row) < settings.matches_to_stay_in:
            by_entrant[row.entrant] = Move.OUT
    return by_entrant


def _relegated(progress: Progress, box: int) -> list[Standing]:
    """Nobody from the last box, and never a box's winner."""
    if box >= len(progress.groups):
        return []
    from_the_bottom = list(reversed(progress.table(box)[1:]))
    return from_the_bottom[: progress.settings.relegated]


def _promoted(progress: Progress, box: int) -> list[Standing]:
    """Nobody from the top box, and never whoever is last in a box."""
    if box <= 1:
        return []
    eligible = [row for row in progress.table(box)[:-1] if _may_go_up(row, progress)]
    return eligible[: progress.settings.promoted]


def _matches_played(row: Standing) -> int:
    return row.tally.played - row.tally.walkovers_given


def _may_go_up(row: Standing, progress: Progress) -> bool:
    settings = progress.settings
    needed = max(settings.matches_to_go_up, settings.matches_to_stay_in)
    is_in = row.entrant not in progress.withdrawn
    return is_in and row.tally.points > 0 and _matches_played(row) >= needed


def arrivals(progress: Progress, boxes: Mapping[int, int]) -> dict[int, Arrival]:
    """Where a cycle's results send its entrants. `boxes` has all of them, even if they sat out."""
    arrived = {number: Arrival(box, RETURNING) for number, box in boxes.items()}
    for box in progress.group_numbers:
        for number in progress.struck_off.intersection(progress.members_of(box)):
            arrived[number] = Arrival(box, RETURNING, is_out=True)
        for rank, (number, move) in enumerate(moves(progress, box).items()):
            if move == Move.UP:
                arrived[number] = Arrival(box - 1, PROMOTED, rank)
            elif move == Move.DOWN:
                arrived[number] = Arrival(box + 1, RELEGATED, rank)
            else:
                arrived[number] = Arrival(box, STAYING, rank, is_out=move == Move.OUT)
    return arrived


def draft_placings(
    seeds: Sequence[int], arrived: Mapping[int, Arrival], chosen: Mapping[int, Placing], size: int
) -> dict[int, Placing]:
    """By seed. An organiser's choice of box moves nobody else, but an absence leaves a gap."""
    absences = _absences(seeds, arrived, chosen)
    playing = [number for number in seeds if number not in absences]
    placings = {}
    for box, members in enumerate(next_boxes(playing, arrived, size), start=1):
        for number in members:
            placings[number] = chosen.get(number, Placing(box))
    if absences:  # whoever is absent keeps the box that they would have had
        for box, members in enumerate(next_boxes(seeds, arrived, size), start=1):
            for number in absences.keys() & members:
                due = arrived[number].box if number in arrived else box
                placings[number] = Placing(due, absences[number])
    return {number: placings[number] for number in seeds}


def _absences(
    seeds: Sequence[int], arrived: Mapping[int, Arrival], chosen: Mapping[int, Placing]
) -> dict[int, Absence]:
    """By entrant: as an organiser chose, or else as the cycle before left them."""
    absences = {}
    for number in seeds:
        if number in chosen:
            absence = chosen[number].absence
            if absence:
                absences[number] = absence
        elif number in arrived and arrived[number].is_out:
            absences[number] = Absence.LEAVING
    return absences


def boxes_in_use(placings: Mapping[int, Placing]) -> list[int]:
    return sorted({placing.box for placing in placings.values() if not placing.absence})


def changes_who_plays(before: Mapping[int, Placing], chosen: Mapping[int, Placing]) -> bool:
    """Whether anyone drops out or comes back, after which the boxes are evened afresh."""
    return any(placing.absence != before[number].absence for number, placing in chosen.items())


def where_boxes_went(
    before: Mapping[int, Placing], after: Mapping[int, Placing], members: Iterable[int]
) -> dict[int, int]:
    """For each box that was, the box that most of its `members` are in now."""
    went: dict[int, Counter[int]] = defaultdict(Counter)
    for number in members:
        if not before[number].absence and not after[number].absence:
            went[before[number].box][after[number].box] += 1
    # On a tie, a box stays what it was.
    return {
        box: max(counts, key=lambda now: (counts[now], now == box)) for box, counts in went.items()
    }


def closed_up(placings: Mapping[int, Placing]) -> dict[int, Placing]:
    """Numbered from 1 again, where an organiser has emptied a box."""
    in_use = boxes_in_use(placings)
    renumbered = dict(placings)
    for number, placing in placings.items():
        if not placing.absence:
            renumbered[number] = Placing(in_use.index(placing.box) + 1)
    return renumbered


def in_boxes(placings: Mapping[int, Placing]) -> Boxes:
    boxes = defaultdict(list)
    for number, placing in placings.items():
        if not placing.absence:
            boxes[placing.box].append(number)
    return [boxes[box] for box in sorted(boxes)]


def first_boxes(seeds: Sequence[int], size: int) -> Boxes:
    """As even as they can be, with any larger ones at the top."""
    count = max(1, round(len(seeds) / size), math.ceil(len(seeds) / (size + 1)))
    smallest, spare = divmod(len(seeds), count)
    boxes = []
    start = 0
    for index in range(count):
        end = start + smallest + (index < spare)
        boxes.append(list(seeds[start:end]))
        start = end
    return boxes


def next_boxes(seeds: Sequence[int], arrived: Mapping[int, Arrival], size: int) -> Boxes:
    """Whoever has not `arrived` is a joiner, and goes among those whose seeds are nearest."""
    known = {number: arrived[number] for number in seeds if number in arrived}
    if not known:
        return first_boxes(seeds, size)
    position = {number: index for index, number in enumerate(seeds)}
    by_box: dict[int, list[float]] = {}
    for number, arrival in known.items():
        by_box.setdefault(arrival.box, []).append(position[number])
    everyone = dict(known)
    for number in position.keys() - known.keys():
        box = nearest_box(by_box, position[number])
        everyone[number] = Arrival(box, JOINING, position[number])
    ladder = sorted(seeds, key=everyone.__getitem__)
    levels = {box: level for level, box in enumerate(sorted(by_box))}  # an emptied box closes up
    return _cut(ladder, [levels[everyone[number].box] for number in ladder], size)


def nearest_box(strengths: Mapping[int, Sequence[float]], strength: float) -> int:
    return min(sorted(strengths), key=lambda box: abs(fmean(strengths[box]) - strength))


@dataclass(slots=True)
class _Cut:
    """Some boxes, filled from the top of the ladder."""

    cost: int
    boxes: Boxes


def _cut(ladder: list[int], due: list[int], size: int) -> Boxes:
    """Into boxes within one of `size`, with everyone as near as can be to where they are due."""
    # The cheapest way to fill so many boxes, by how far down the ladder they reach.
    cuts = {0: _Cut(0, [])}
    finished = []
    for level in range(len(ladder) // 2):
        distances = [abs(each - level) for each in due]  # of each entrant from this box
        longer: dict[int, _Cut] = {}
        for start, cut in cuts.items():
            for end in range(start + 2, min(start + size + 1, len(ladder)) + 1):
                cost = cut.cost + sum(distances[start:end])
                cost += SHORTFALL_COST * max(0, size - 1 - (end - start))
                if end not in longer or cost <= longer[end].cost:
                    longer[end] = _Cut(cost, [*cut.boxes, ladder[start:end]])
        if len(ladder) in longer:
            finished.append(longer.pop(len(ladder)))
        cuts = _still_in_the_running(longer, size)
    if not finished:
        return [ladder]
    return min(finished, key=attrgetter("cost")).boxes


def _still_in_the_running(cuts: dict[int, _Cut], size: int) -> dict[int, _Cut]:
    """Those whose boxes lack no more than a boxful of entrants beyond what the best one's do."""
    shortfalls = {end: cut.cost // SHORTFALL_COST for end, cut in cuts.items()}
    most_allowed = min(shortfalls.values(), default=0) + size
    return {end: cut for end, cut in cuts.items() if shortfalls[end] <= most_allowed}
