"""Points tables, with each tie explained."""

from itertools import zip_longest
from typing import NamedTuple

from leagues.competitions.queries.display.labels import Labels, points_text, value_text
from leagues.competitions.rules.boxes import Move, moves
from leagues.competitions.rules.tables import Standing, merit
from leagues.competitions.rules.tallies import Tally
from leagues.competitions.rules.tiebreaks import DECISION, TIEBREAKS, Step, Tiebreak, Value
from leagues.competitions.rules.values import Origin
from leagues.core.wording import score_text

STEP_NAMES = {
    "points_between": "points in the matches between those level",
    "difference_between": "score difference in the matches between those level",
    "score_between": "score in the matches between those level",
    "set_ratio_between": "games won ÷ lost between those level",
    "point_ratio_between": "points won ÷ lost between those level",
}
SIGNED = ("score_difference", "set_difference", "difference_between")


class TableLine(NamedTuple):
    entrant: int
    rank: int
    name: str
    tally: Tally
    points: str
    tiebreaks: list[str]  # for each column
    why: str  # it stands above the next line, on the same points
    has_withdrawn: bool
    goes_through: bool
    average: str  # points a match
    move: Move | None  # from a box, unless they stay


class TableDisplay(NamedTuple):
    group: int
    title: str
    columns: list[str]  # the tie-breaks that have one
    headings: list[Tiebreak]  # for each of those
    lines: list[TableLine]
    shows_draws: bool
    has_results: bool
    withholds: bool  # all but the top, from the public
    by_average: bool  # since they have played different numbers of matches


def display_tables(labels: Labels) -> list[TableDisplay]:
    return [display_table(labels, group) for group in labels.progress.group_numbers]


def display_table(labels: Labels, group: int) -> TableDisplay:
    state, progress = labels.state, labels.progress
    standings = progress.table(group)
    has_results = any(row.tally.played for row in standings)
    shown = [row for row in standings if not state.league.hides_rank(row.rank)]
    columns = [name for name in state.settings.tiebreaks if TIEBREAKS[name].heading]
    is_uneven = len({row.tally.played for row in standings}) > 1
    return TableDisplay(
        group=group,
        title=labels.group(group) or "Table",
        columns=columns,
        headings=[labels.tiebreak(name) for name in columns],
        lines=_lines(labels, group, shown, columns, has_results),
        shows_draws=state.sport.has_draws or any(row.tally.draws for row in standings),
        has_results=has_results,
        withholds=len(shown) < len(standings),
        by_average=bool(state.settings.match_points) and is_uneven,
    )


def _lines(
    labels: Labels, group: int, shown: list[Standing], columns: list[str], has_results: bool
) -> list[TableLine]:
    progress = labels.progress
    qualifiers = _qualifiers(labels, group) if progress.bracket.fixtures else set()
    moving = _moves(labels, group) if labels.state.kind.has_boxes and has_results else {}
    lines = []
    for row, below in zip_longest(shown, shown[1:]):
        line = TableLine(
            entrant=row.entrant,
            rank=row.rank,
            name=labels.entrants[row.entrant],
            tally=row.tally,
            points=points_text(row.tally.points),
            tiebreaks=[_text(name, row.tiebreaks[name]) for name in columns],
            why=_why(labels, row, below),
            has_withdrawn=row.entrant in progress.withdrawn,
            goes_through=row.entrant in qualifiers,
            average=score_text(round(float(row.tally.points_a_match), 2)),
            move=moving.get(row.entrant),
        )
        lines.append(line)
    return lines


def _moves(labels: Labels, box: int) -> dict[int, Move]:
    moved = moves(labels.progress, box)
    return {number: move for number, move in moved.items() if move != Move.STAY}


def _qualifiers(labels: Labels, group: int) -> set[int]:
    """As things stand, unless the bracket is kept as it was played before a correction."""
    bracket = labels.progress.bracket
    sources = [departure.source for departure in bracket.departures]
    if any(source.origin == Origin.GROUP and source.number == group for source in sources):
        return {number for fixture in bracket.fixtures.values() for number in fixture.entrants}
    lowest = labels.state.settings.qualifiers
    return {row.entrant for row in labels.progress.table(group) if row.ranks[-1] <= lowest}


def _why(labels: Labels, row: Standing, below: Standing | None) -> str:
    """Why it stands above the next row, if that is on the same points."""
    settings = labels.state.settings
    if below is None or merit(below.tally, settings) != merit(row.tally, settings):
        return ""
    name = labels.entrants[below.entrant]
    if below.rank != row.rank:
        return f"ahead of {name} {_how_set_apart(labels, row, below)}"
    if row.tally.played and settings.tiebreaks:
        return f"level with {name} on every tie-break"
    return ""


def _how_set_apart(labels: Labels, row: Standing, below: Standing) -> str:
    step = next(each for each in row.steps if _sets_apart(each, row.entrant, below.entrant))
    if step.code == DECISION:
        return "by the organiser’s decision"
    if step.code == "direct_encounter":
        return "on the results between those level"
    criterion = STEP_NAMES.get(step.code) or labels.tiebreak(step.code).name
    own = _text(step.code, step.values[row.entrant])
    theirs = _text(step.code, step.values[below.entrant])
    return f"on {criterion} ({own} to {theirs})"


def _sets_apart(step: Step, one: int, other: int) -> bool:
    return other in step.values and step.values[one] != step.values[other]


def as_shown(code: str, value: Value) -> Value:
    """A tie-break is kept so that the higher is the better."""
    return -value if code == "sets_lost" else value


def _text(code: str, value: Value) -> str:
    value = as_shown(code, value)
    if code in SIGNED and value > 0:
        return f"+{value_text(value)}"
    return value_text(value)
