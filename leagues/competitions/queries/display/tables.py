"""Points tables, with each tie explained."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.competitions.queries.display.labels import Labels, points_text, value_text
from leagues.competitions.rules.round_names import group_name
from leagues.competitions.rules.tables import Standing
from leagues.competitions.rules.tallies import Tally
from leagues.competitions.rules.tiebreaks import DECISION, TIEBREAKS, Step, Tiebreak, Value
from leagues.competitions.rules.values import Origin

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


class TableDisplay(NamedTuple):
    group: int
    title: str
    columns: list[str]  # the tie-breaks that have one
    headings: list[Tiebreak]  # for each of those
    lines: list[TableLine]
    shows_draws: bool
    has_results: bool
    withholds: bool  # all but the top, from the public


def display_tables(labels: Labels) -> list[TableDisplay]:
    return [display_table(labels, group) for group in labels.progress.group_numbers]


def display_table(labels: Labels, group: int) -> TableDisplay:
    state, progress = labels.state, labels.progress
    standings = progress.table(group)
    has_results = any(row.tally.played for row in standings)
    shown = standings
    if state.league.is_for_public and state.league.top_shown:
        shown = [row for row in standings if row.rank <= state.league.top_shown]
    columns = [name for name in state.settings.tiebreaks if TIEBREAKS[name].heading]
    qualifiers = _qualifiers(labels, group) if group else set()
    lines = []
    for index, row in enumerate(shown):
        line = TableLine(
            entrant=row.entrant,
            rank=row.rank,
            name=labels.entrants[row.entrant],
            tally=row.tally,
            points=points_text(row.tally.points),
            tiebreaks=[_text(name, row.tiebreaks[name]) for name in columns],
            why=_why(labels, row, shown[index + 1 : index + 2]),
            has_withdrawn=row.entrant in progress.withdrawn,
            goes_through=row.entrant in qualifiers,
        )
        lines.append(line)
    return TableDisplay(
        group=group,
        title=group_name(group) if group else "Table",
        columns=columns,
        headings=[labels.tiebreak(name) for name in columns],
        lines=lines,
        shows_draws=state.sport.has_draws or any(row.tally.draws for row in standings),
        has_results=has_results,
        withholds=len(shown) < len(standings),
    )


def _qualifiers(labels: Labels, group: int) -> set[int]:
    """As things stand, unless the bracket is kept as it was played before a correction."""
    bracket = labels.progress.bracket
    sources = [departure.source for departure in bracket.departures]
    if any(source.origin == Origin.GROUP and source.number == group for source in sources):
        return {number for fixture in bracket.fixtures.values() for number in fixture.entrants}
    lowest = labels.state.settings.qualifiers
    return {row.entrant for row in labels.progress.table(group) if row.ranks[-1] <= lowest}


def _why(labels: Labels, row: Standing, below: Sequence[Standing]) -> str:
    if not below or below[0].tally.points != row.tally.points:
        return ""
    [other] = below
    name = labels.entrants[other.entrant]
    if other.rank == row.rank:
        return f"level with {name} on every tie-break" if row.tally.played else ""
    step = next(each for each in row.steps if _sets_apart(each, row.entrant, other.entrant))
    if step.code == DECISION:
        return f"ahead of {name} by the organiser’s decision"
    if step.code == "direct_encounter":
        return f"ahead of {name} on the results between those level"
    own, theirs = (_text(step.code, step.values[each.entrant]) for each in (row, other))
    criterion = STEP_NAMES.get(step.code) or labels.tiebreak(step.code).name
    return f"ahead of {name} on {criterion} ({own} to {theirs})"


def _sets_apart(step: Step, one: int, other: int) -> bool:
    return other in step.values and step.values[one] != step.values[other]


def _text(code: str, value: Value) -> str:
    if code in SIGNED and value > 0:
        return f"+{value_text(value)}"
    return value_text(value)
