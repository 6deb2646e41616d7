"""Who goes up and down between a box league's cycles, and who is in which box."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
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


RELEGATED, PROMOTED, STAYING, RETURNING, JOINING = range(5)


def moves(progress: Progress, box: int) -> dict[int, Move]:
    """As things stand, for all in its table. Those who are level go in the table's order."""
    settings = progress.settings
    rows = progress.table(box)
    found = {row.entrant: Move.STAY for row in rows}
    if any(row.tally.played for row in rows):
        if box < len(progress.groups):
            lowest = rows[:0:-1][: settings.relegated]  # never its winner
            found |= {row.entrant: Move.DOWN for row in lowest}
        if box > 1:
            eligible = [row for row in rows[:-1] if _may_go_up(row, progress)]
            found |= {row.entrant: Move.UP for row in eligible[: settings.promoted]}
    for row in rows:
        if row.entrant in progress.withdrawn or _matches_played(row) < settings.matches_to_stay_in:
            found[row.entrant] = Move.OUT
    return found


def _matches_played(row: Standing) -> int:
    return row.tally.played - row.tally.walkovers_given


def _may_go_up(row: Standing, progress: Progress) -> bool:
    settings = progress.settings
    needed = max(settings.matches_to_go_up, settings.matches_to_stay_in)
    is_in = row.entrant not in progress.withdrawn
    return is_in and row.tally.points > 0 and _matches_played(row) >= needed


def arrivals(progress: Progress, boxes: Mapping[int, int]) -> dict[int, Arrival]:
    """Where a cycle's results send its entrants. `boxes` has all of them, even if they sat out."""
    found = {number: Arrival(box, RETURNING) for number, box in boxes.items()}
    for box in progress.group_numbers:
        for number in progress.struck_off.intersection(progress.members_of(box)):
            found[number] = Arrival(box, RETURNING, is_out=True)
        for rank, (number, move) in enumerate(moves(progress, box).items()):
            if move == Move.UP:
                found[number] = Arrival(box - 1, PROMOTED, rank)
            elif move == Move.DOWN:
                found[number] = Arrival(box + 1, RELEGATED, rank)
            else:
                found[number] = Arrival(box, STAYING, rank, is_out=move == Move.OUT)
    return found


def draft_placings(
    seeds: Sequence[int], arrived: Mapping[int, Arrival], chosen: Mapping[int, Placing], size: int
) -> dict[int, Placing]:
    """By seed. An organiser's choice of box moves nobody else, but an absence leaves a gap."""
    absent = {}
    for number in seeds:
        arrival = arrived.get(number)
        if number not in chosen:
            if arrival and arrival.is_out:
                absent[number] = Placing(arrival.box, Absence.LEAVING)
        elif chosen[number].absence:
            absent[number] = chosen[number]
    playing = [number for number in seeds if number not in absent]
    placings = {}
    for box, members in enumerate(next_boxes(playing, arrived, size), start=1):
        for number in members:
            placings[number] = chosen.get(number, Placing(box))
    if absent:  # who keep the box that they would have had
        for box, members in enumerate(next_boxes(seeds, arrived, size), start=1):
            for number in absent.keys() & members:
                due = arrived[number].box if number in arrived else box
                placings[number] = Placing(due, absent[number].absence)
    return {number: placings[number] for number in seeds}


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
    return {
        number: placing if placing.absence else Placing(in_use.index(placing.box) + 1)
        for number, placing in placings.items()
    }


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


def _cut(ladder: list[int], due: list[int], size: int) -> Boxes:
    """Into boxes within one of `size`, with everyone as near as can be to where they are due."""
    # The cheapest way to fill so many boxes, by how far down the ladder they reach.
    ways: dict[int, tuple[int, Boxes]] = {0: (0, [])}
    finished = []
    for level in range(len(ladder) // 2):
        longer: dict[int, tuple[int, Boxes]] = {}
        for start, (cost_so_far, boxes) in ways.items():
            for end in range(start + 2, min(start + size + 1, len(ladder)) + 1):
                cost = cost_so_far + sum(abs(each - level) for each in due[start:end])
                cost += SHORTFALL_COST * max(0, size - 1 - (end - start))
                if end not in longer or cost <= longer[end][0]:
                    longer[end] = (cost, [*boxes, ladder[start:end]])
        if len(ladder) in longer:
            finished.append(longer.pop(len(ladder)))
        fewest_short = min((cost // SHORTFALL_COST for cost, _ in longer.values()), default=0)
        ways = {
            end: way
            for end, way in longer.items()
            if way[0] // SHORTFALL_COST <= fewest_short + size
        }
    _, boxes = min(finished, key=lambda way: way[0], default=(0, [ladder]))
    return boxes
