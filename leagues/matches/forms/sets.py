"""The sets of a match form: a grid of boxes, or one box in which the score is typed."""

import re
from collections.abc import Mapping
from itertools import product
from typing import Any

from django import forms

from leagues.core.errors import Refusal
from leagues.core.results import Sets, sets_won, write_sets
from leagues.core.sports import MOST_SETS_WON, Sport

GRID_SETS = 5  # as many as fit on a phone. A longer match is typed
MOST_POINTS = 9999

Pair = tuple[int, int]


def box_names(index: int) -> tuple[str, str]:
    return f"set{index}_0", f"set{index}_1"


def grid_fields(sport: Sport) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    for index, side in product(range(GRID_SETS), (0, 1)):
        label = f"{sport.set_word} {index + 1}, side {side + 1}"
        error = f"{sport.set_word} {index + 1}: give a whole number from 0 to {MOST_POINTS}."
        fields[box_names(index)[side]] = forms.IntegerField(
            required=False,
            min_value=0,
            max_value=MOST_POINTS,
            widget=forms.TextInput({"inputmode": "numeric", "aria-label": label, "size": 2}),
            error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], error),
        )
    return fields


def cleaned_sets(cleaned_data: Mapping[str, Any], sport: Sport) -> Sets:
    in_grid = []
    for index in range(GRID_SETS):
        first, second = (cleaned_data.get(name) for name in box_names(index))
        if first is not None and second is not None:
            in_grid.append((first, second))
        elif first is not None or second is not None:
            message = f"Give both scores of {sport.set_word.lower()} {index + 1}, or neither."
            raise Refusal(message, "sets", code="unreadable_sets")
    typed: Sets = cleaned_data.get("sets", ())
    if in_grid and typed and typed != tuple(in_grid):
        message = "The typed score differs from the one in the boxes. Empty one of them."
        raise Refusal(message, "sets", code="unreadable_sets")
    return typed or tuple(in_grid)


def with_dashes(typed: str) -> str:
    """Squash players write 11/7. Where there is a dash, a stroke parts two sets instead."""
    if re.search("[-–—−:]", typed):
        return typed
    return typed.replace("/", "-")


def apart_from_total(typed: Sets, sport: Sport, is_finished: bool) -> tuple[Pair | None, Sets]:
    """The sets won, as in "3-1", "2-0 (11-7 11-5)" or "11-7 11-5 (2-0)", and the sets."""
    if not sport.has_sets or not typed:
        return None, typed
    # A tennis set can stand at 2-1 when someone retires.
    could_be_under_way = not is_finished and any(race.target <= 6 for race in sport.races)
    if _counts_sets(typed[0], sport) and (len(typed) > 1 or not could_be_under_way):
        return typed[0], typed[1:]
    if is_finished and _counts_sets(typed[-1], sport) and typed[-1] == sets_won(typed[:-1]):
        return typed[-1], typed[:-1]
    return None, typed


def _counts_sets(pair: Pair, sport: Sport) -> bool:
    return max(pair) <= MOST_SETS_WON and not any(race.can_end(pair) for race in sport.races)


def set_values(sets: Sets, sport: Sport) -> dict[str, str]:
    if not sport.has_sets or len(sets) > GRID_SETS:
        return {"sets": write_sets(sets)}
    values: dict[str, str] = {}
    for index, score in enumerate(sets):
        values.update(zip(box_names(index), map(str, score), strict=True))
    return values
