"""A box league's boxes, each as a grid of its results."""

from typing import NamedTuple

from leagues.competitions.queries.display.crosstables import result_for
from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.competitions.queries.display.labels import Labels, points_text
from leagues.competitions.queries.display.tables import TableDisplay, TableLine, display_tables
from leagues.competitions.rules.fixtures import FixtureState
from leagues.competitions.rules.tallies import earned


class GridCell(NamedTuple):
    """Where an entrant's row meets an opponent's column."""

    fixture: FixtureDisplay
    opponent: str
    result: str = ""
    points: str = ""
    won: bool = False
    log_query: str = ""  # if it can be played


class GridRow(NamedTuple):
    line: TableLine
    cells: list[GridCell | None]  # None in their own column
    still_to_play: list[str]


class Box(NamedTuple):
    table: TableDisplay
    rows: list[GridRow]  # none where the reader may see only the top
    open_fixtures: list[FixtureDisplay]
    played_count: int
    fixture_count: int


def display_boxes(labels: Labels) -> list[Box]:
    return [_box(labels, table) for table in display_tables(labels)]


def _box(labels: Labels, table: TableDisplay) -> Box:
    struck_off = labels.progress.struck_off
    fixtures = labels.progress.groups[table.group]
    fixtures = [each for each in fixtures if struck_off.isdisjoint(each.entrants)]
    return Box(
        table=table,
        rows=[] if table.withholds else _grid(labels, table, fixtures),
        open_fixtures=[FixtureDisplay(labels, each) for each in fixtures if each.is_open],
        played_count=sum(each.outcome is not None for each in fixtures),
        fixture_count=len(fixtures),
    )


def _grid(labels: Labels, table: TableDisplay, fixtures: list[FixtureState]) -> list[GridRow]:
    between = {frozenset(fixture.entrants): fixture for fixture in fixtures}
    rows = []
    for line in table.lines:
        cells: list[GridCell | None] = []
        still_to_play = []
        for other in table.lines:
            fixture = between.get(frozenset((line.entrant, other.entrant)))
            if fixture is None:
                cells.append(None)
                continue
            cells.append(_cell(labels, fixture, line.entrant, other.name))
            if fixture.is_to_play:
                still_to_play.append(other.name)
        rows.append(GridRow(line, cells, still_to_play))
    return rows


def _cell(labels: Labels, fixture: FixtureState, entrant: int, opponent: str) -> GridCell:
    display = FixtureDisplay(labels, fixture)
    side = fixture.entrants.index(entrant)
    if outcome := fixture.outcome:
        points = points_text(earned(outcome, side, labels.state.settings))
        result = result_for(labels, fixture, side)
        if outcome.is_forfeit:
            result = "none" if outcome.winner is None else "w/o"
        elif outcome.is_retirement:
            result = "ret."
        return GridCell(display, opponent, result, points, outcome.winner == side)
    if not display.is_ready:
        return GridCell(display, opponent)
    # A score is typed as the row reads. But White stays White.
    first_side = 0 if labels.state.sport.is_chess else side
    return GridCell(display, opponent, log_query=display.log_query_from(first_side))
