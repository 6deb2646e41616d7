"""The names in a match form: how many sides and seats it shows, and what they hold."""

import re
from collections.abc import Mapping
from typing import Any

from ratings.systems.base import MAX_SIDE_SIZE, MAX_SIDES

Lineup = list[list[str]]
SHAPES = {"singles": (1, 1), "doubles": (2, 2), "teams": (3, 3), "free": (1, 1, 1, 1)}
_SEAT = re.compile(r"p(\d\d?)_(\d\d?)")


def seat_name(side: int, seat: int) -> str:
    return f"p{side}_{seat}"


def read(data: Mapping[str, Any]) -> Lineup:
    sizes = {0: 1, 1: 1}
    for name in data:
        if found := _SEAT.fullmatch(name):
            side, seat = int(found[1]), int(found[2])
            sizes[side] = min(max(sizes.get(side, 1), seat + 1), MAX_SIDE_SIZE)
    return [
        [data.get(seat_name(side, seat), "") for seat in range(sizes.get(side, 1))]
        for side in range(max(sizes) + 1)
    ]


def as_data(lineup: Lineup) -> dict[str, Any]:
    return {
        seat_name(side, seat): name
        for side, names in enumerate(lineup)
        for seat, name in enumerate(names)
    }


def reshaped(lineup: Lineup, wish: str) -> Lineup:
    """A named shape, the sides swapped, one more side, or one more seat on each."""
    if wish in SHAPES:
        padded = lineup + [[]] * MAX_SIDES
        return [
            (names + [""] * size)[:size] for names, size in zip(padded, SHAPES[wish], strict=False)
        ]
    if wish == "swap":
        return lineup[::-1]
    if wish == "side":
        return [*lineup, [""] * len(lineup[-1])][:MAX_SIDES]
    return [[*names, ""][:MAX_SIDE_SIZE] for names in lineup]


def shape_of(lineup: Lineup) -> str:
    if len(lineup) > 2:
        return "free"
    sizes = tuple(map(len, lineup))
    return next((name for name, shape in SHAPES.items() if shape == sizes), "teams")
