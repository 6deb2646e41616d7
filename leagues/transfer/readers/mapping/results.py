"""Find the columns that say who won, where each row is a match."""

import re

from leagues.transfer.readers import cells, date_cells, outcomes
from leagues.transfer.readers.columns import SAMPLED, Column
from leagues.transfer.readers.errors import Question
from leagues.transfer.readers.mapping.claims import (
    NOT_SCORES,
    ColumnRoles,
    Groups,
    counts_up,
    grouped,
    marker_of,
    mostly,
)
from leagues.transfer.readers.roles import IGNORE

SCORE_CONCEPTS = {"score", "result", "set", "game", "winner", "loser"}
# Sets won decide a match before games do, and games before points.
TALLIES = {"sets", "satze", "manches"}, {"games", "spiele", "jeux"}


def claim_results(claims: ColumnRoles, sides: Groups) -> None:
    _set_columns(claims, len(sides))
    places = claims.free(lambda c: "place" in c.concepts and mostly(c, cells.place))
    if len(places) == len(sides) and "loser" not in claims.roles and _are_places(places):
        _one_each(claims, "place", places, sides)
    scores = score_columns(claims, len(sides))
    if len(sides) == 2:
        _result_cell(claims, sides, has_scores=len(scores) == 2 and any(c.concepts for c in scores))
    settled = bool(
        {"result", "set", "setpoints1", "winner", "outcome", "place1"} & set(claims.roles)
    )
    scores = [c for c in scores if claims.roles[c.index] == IGNORE and (c.concepts or not settled)]
    result = [c for c in claims.grid.columns if claims.roles[c.index] == "result"]
    if result and outcomes.scheme_for(result[0].counts):
        return  # beside 1-0, "Pts" is a player's standing in the tournament
    if len(scores) == len(sides):
        _one_each(claims, "score", scores, sides)
    elif len(scores) > len(sides) and not settled:
        _one_each(claims, "score", scores[: len(sides)], sides)
        listed = ", ".join(column.label for column in scores)
        raise Question(f"More than one pair of columns could be the scores: {listed}.", "columns")
    elif not settled and all(
        re.search(r"(?i)1st|first|winner|place|platz", c.title) for c in sides[0]
    ):
        _finishers(claims, sides)


def score_columns(claims: ColumnRoles, sides: int) -> list[Column]:
    numbers = claims.free(lambda c: c.kind == "number" and not c.concepts & NOT_SCORES)
    titled = [c for c in numbers if c.concepts & SCORE_CONCEPTS and not counts_up(c)]
    for tally in TALLIES:
        if len(won := [c for c in titled if tally.intersection(c.tokens)]) == sides:
            return won
    if len(scored := [c for c in titled if "score" in c.concepts]) >= sides:
        titled = scored
    if len(titled) >= sides:
        marked = [c for c in titled if c.markers]
        return marked if len(marked) >= sides else titled
    unknown = [c for c in numbers if not counts_up(c) and len(c.counts) <= 2000]
    return unknown if len(unknown) >= sides and not claims.titled("result") else []


def _finishers(claims: ColumnRoles, sides: Groups) -> None:
    if sorted(sides, key=lambda side: side[0].index) == sides:
        claims.give("finisher", [column for side in sides for column in side])


def _set_columns(claims: ColumnRoles, sides: int) -> None:
    if sides != 2:
        return
    in_one_cell = claims.free(lambda c: c.kind in ("score", "time") and _is_a_set(c))
    if len(in_one_cell) > 1 or any(c.markers for c in in_one_cell):
        claims.give("set", in_one_cell)
        return
    points = claims.free(lambda c: c.kind == "number" and _is_a_set(c) and len(c.markers) > 1)
    if len(points) >= 4 and not len(points) % 2:
        for at in 0, -1:  # the side is whichever marker has two values, the last if both do
            groups = grouped(points, lambda column, at=at: _without_set_number(column)[at])  # type: ignore[misc]
            if len(groups) == 2:
                claims.give("setpoints1", groups[0])
                claims.give("setpoints2", groups[1])
                return


def _result_cell(claims: ColumnRoles, sides: Groups, has_scores: bool) -> None:
    usable = claims.free(lambda c: not c.concepts & {"other", "rating", "time", "match", "date"})
    paired = [c for c in usable if c.kind == "score" or (c.kind == "time" and not _is_clock(c))]
    titled = [c for c in paired if c.concepts & {"result", "score", "set"}]
    found = titled or ([] if has_scores else [c for c in paired if c.kind == "score"] or paired)
    if len(found) > 1 and not any(c.title for c in found) and "set" not in claims.roles:
        claims.give("set", found)
        return
    found = [c for c in found if not {"tiebreak", "tb"} & {*c.tokens}]
    if len(found) == 2 and len(detail := [c for c in found if "set" in c.concepts]) == 1:
        claims.give("set", detail)
        found.remove(detail[0])
    if not found and not has_scores:
        spare = score_columns(claims, 2)
        said = [c for c in usable if outcomes.scheme_for(c.counts) and c not in spare]
        found = [c for c in said if c.concepts & {"result", "score"}] or [
            c for c in said if not c.title
        ]
    claims.give("result", found[:1])
    if len(found) > 1:
        raise Question(
            f"{found[0].label} and {found[1].label} could each be the result.", "columns"
        )
    if (
        found
        and "home" in claims.roles
        and sides[1][0].index < sides[0][0].index
        and found[0].kind == "score"
    ):
        raise Question(
            f"Does {found[0].label} give the home side’s score first? If not, make the "
            "away side player1.",
            "columns",
        )


def _one_each(claims: ColumnRoles, role: str, columns: list[Column], sides: Groups) -> None:
    by_marker = {marker_of(column): column for column in columns}
    wanted = [marker_of(side[0]) for side in sides]
    if len(by_marker) == len(sides) and set(wanted) == set(by_marker):
        columns = [by_marker[marker] for marker in wanted]
    elif any(column.markers for column in columns):
        columns = [column for group in grouped(columns, marker_of) for column in group]
    else:  # nothing says whose is whose, so they run in the same order as the names
        by_position = sorted(sides, key=lambda side: side[0].index)
        columns = [columns[by_position.index(side)] for side in sides]
    for number, column in enumerate(columns, start=1):
        claims.give(f"{role}{number}", [column])


def _are_places(columns: list[Column]) -> bool:
    """Places in a match start from 1 in every row, unlike rankings."""
    rows = list(zip(*(column.values[:SAMPLED] for column in columns), strict=True))
    return sum(1 in map(cells.place, row) for row in rows) > 0.8 * sum(map(any, rows))


def _is_a_set(column: Column) -> bool:
    numbered = bool(column.markers) and (
        not column.concepts or bool(column.concepts & {"game"}) or "s" in column.tokens
    )
    if TALLIES[0].intersection(column.tokens) or (
        column.markers and {"tiebreak", "tb"} & {*column.tokens}
    ):
        return False  # a total, or the tie-break within a set
    return "set" in column.concepts or numbered


def _without_set_number(column: Column) -> list[str]:
    found = re.search(r"\b(?:set|satz|manche|game|g|s) (\d)", " ".join(column.tokens))
    markers = list(column.markers)
    if found:
        markers.reverse()
        markers.remove(found[1])
    return markers


def _is_clock(column: Column) -> bool:
    """19:30 and 20:15, where nothing says that they are scores."""
    on_the_fives = all(
        (time := date_cells.clock(cell)) and not time.minute % 5 for cell in column.counts
    )
    return on_the_fives and not column.concepts & {"result", "score"}
