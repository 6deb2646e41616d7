"""Who won a match that one side gave up. It is never taken from a partial score."""

import re
from collections.abc import Sequence

from leagues.core.endings import Ending
from leagues.core.results import Sets
from leagues.transfer.readers import cells, forfeits, outcomes
from leagues.transfer.readers.details import Details
from leagues.transfer.readers.errors import RETIREMENT_WITHOUT_WINNER, BadRow, LeftOut
from leagues.transfer.readers.partners import Names

NOT_PLAYED_OUT = {Ending.RETIRED, Ending.WALKOVER, Ending.NO_RESULT}

Places = tuple[int, int]
Scores = list[float | None]  # one for each side


def after_retirement(
    details: Details,
    rows: Sequence[int],
    players: Sequence[Names],
    place_cells: Sequence[str],
    score_cells: Sequence[str],
) -> Places:
    """Of two sides, where no column names the winner."""
    places = _from_own_cells(place_cells, score_cells)
    for cell in details.endings.retirement_cells(rows):
        places = places or _from_name_of_who_retired(details, cell, players)
    if not places:
        raise BadRow(RETIREMENT_WITHOUT_WINNER)
    return places


def after_forfeit(
    details: Details, row: int, place_cells: Sequence[str], scores: Scores, sets: Sets
) -> Sequence[int]:
    """Where no column names the winner."""
    if details.endings.is_double_forfeit(row):
        return [1] * len(scores)
    if len(scores) != 2:
        raise LeftOut(forfeits.NO_WINNER)
    places = _from_own_cells(place_cells, ["", ""])
    for cell in details.endings.forfeit_cells(row):
        places = places or forfeits.places_in(cell)
    places = places or forfeits.places_awarded(scores, sets)
    if not places:
        raise LeftOut(forfeits.NO_WINNER)
    return places


def partial_scores(score_cells: Sequence[str]) -> Scores:
    """All of them or none, since RET may stand in the place of one."""
    scores = [cells.number(cells.without_retirement(cell)) for cell in score_cells]
    if None in scores:
        return [None] * len(scores)
    return scores


def _from_own_cells(place_cells: Sequence[str], score_cells: Sequence[str]) -> Places | None:
    """A side may have a place, or RET for its place or score."""
    has_won = []
    has_lost = []
    for place_cell, score_cell in zip(place_cells, score_cells, strict=True):
        place = cells.place(place_cell)
        gave_up = cells.is_non_finisher(place_cell) or cells.is_non_finisher(score_cell)
        has_won.append(place == 1)
        has_lost.append(place == 2 or gave_up)
    other_has_won = has_won[::-1]
    return _where_one_lost(other_has_won) or _where_one_lost(has_lost)


def _from_name_of_who_retired(
    details: Details, cell: str, players: Sequence[Names]
) -> Places | None:
    """From "Ben retired" or "6-4 2-1 (Ben ret.)"."""
    after_any_score = re.split(r"\d+[-–:/]\d+\S*", cells.before_retirement(cell))[-1]
    player_key = details.parsed.player_key
    named = player_key(after_any_score.strip(" ,;-–("))
    return _where_one_lost([named in map(player_key, names) for names in players])


def _where_one_lost(has_lost: list[bool]) -> Places | None:
    if has_lost == [False, True]:
        return outcomes.FIRST_WINS
    if has_lost == [True, False]:
        return outcomes.SECOND_WINS
    return None
