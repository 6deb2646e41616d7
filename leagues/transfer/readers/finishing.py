"""Who finished where, from a cell of score or of place for each side."""

import math
from collections.abc import Sequence

from leagues.transfer.readers import cells
from leagues.transfer.readers.errors import UNPLAYED, BadRow, LeftOut
from ratings.places import places_by

LAST = math.inf  # sorts after every real place and score


def score_of(cell: str) -> float | None:
    """None for a blank, or for someone who did not finish."""
    score = cells.number(cell)
    if score is not None:
        return score
    if cells.is_blank(cell) or cells.is_non_finisher(cell):
        return None
    raise BadRow("A score is not a number.")


def finishing_order(
    place_cells: Sequence[str], score_cells: Sequence[str], lowest_wins: bool
) -> list[int]:
    """From places if there are any, or else from scores. Non-finishers share last place."""
    for cell in place_cells:
        if not cells.is_blank(cell) and not cells.is_non_finisher(cell):
            return _order_by_place(place_cells, score_cells)
    for cell in *score_cells, *place_cells:
        if not cells.is_blank(cell):
            return _order_by_score(place_cells, score_cells, lowest_wins)
    raise LeftOut(UNPLAYED)


def _order_by_place(place_cells: Sequence[str], score_cells: Sequence[str]) -> list[int]:
    sort_keys: list[float] = []
    for place_cell, score_cell in zip(place_cells, score_cells, strict=True):
        place = cells.place(place_cell)
        if place is not None:
            sort_keys.append(place)
        elif cells.is_non_finisher(place_cell) or cells.is_non_finisher(score_cell):
            sort_keys.append(LAST)
        else:
            raise BadRow("A place is missing or cannot be read.")
    return places_by(sort_keys)


def _order_by_score(
    place_cells: Sequence[str], score_cells: Sequence[str], lowest_wins: bool
) -> list[int]:
    sort_keys = []
    for place_cell, score_cell in zip(place_cells, score_cells, strict=True):
        score = score_of(score_cell)
        if score is not None:
            sort_keys.append(score if lowest_wins else -score)
        elif cells.is_non_finisher(place_cell) or cells.is_non_finisher(score_cell):
            sort_keys.append(LAST)
        else:
            raise BadRow("A score is missing.")
    return places_by(sort_keys)
