"""table.csv: every table of a competition, and the places of its bracket."""

from collections.abc import Iterator
from typing import Any

from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.display.tables import TableDisplay, as_shown, display_tables
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.tiebreaks import Value
from leagues.core.names import tidy
from leagues.transfer.spreadsheet import Writable, write_csv

Row = dict[str, Any]  # by column

COUNTS = ["played", "wins", "draws", "losses"]


def write_table(state: CompetitionState, out: Writable) -> None:
    labels = Labels(state)
    tables = display_tables(labels)
    rows: dict[int, Row] = {}  # by entrant
    for table in tables:
        rows.update(_table_rows(labels, table))
    if state.progress.bracket.fixtures:
        for number, place in _shown_places(state).items():
            rows.setdefault(number, {})["place"] = place
    for number, row in rows.items():
        row["entrant"] = tidy(labels.entrants[number])  # without the marks that a page needs
        row["withdrawn"] = "yes" if number in state.progress.withdrawn else ""
    columns = _columns(state, tables)
    lines: list[list[Any]] = [columns]
    for row in rows.values():
        lines.append([row.get(column) for column in columns])
    write_csv(out, lines)


def _columns(state: CompetitionState, tables: list[TableDisplay]) -> list[str]:
    columns = ["entrant"]
    if tables:
        tiebreaks = dict.fromkeys(tables[0].columns)
        columns = ["group", "rank", "entrant", *COUNTS, "points", *tiebreaks]
    if state.settings.match_points:
        columns.append("points_a_match")
    if state.kind.has_boxes:
        columns.append("move")
    if state.progress.bracket.fixtures:
        columns.append("place")
    return [*columns, "withdrawn"]


def _table_rows(labels: Labels, table: TableDisplay) -> Iterator[tuple[int, Row]]:
    """The display says who may be shown. Its numbers are text, so these are the standings' own."""
    standings = {standing.entrant: standing for standing in labels.progress.table(table.group)}
    for line in table.lines:
        row: Row = {"group": table.title if table.group else "", "rank": line.rank}
        for name in COUNTS:
            row[name] = getattr(line.tally, name)
        row["points"] = _number(line.tally.points)
        row["points_a_match"] = _number(line.tally.points_a_match)
        row["move"] = line.move
        for name in table.columns:
            row[name] = _number(as_shown(name, standings[line.entrant].tiebreaks[name]))
        yield line.entrant, row


def _shown_places(state: CompetitionState) -> dict[int, int | None]:
    """By entrant, best first. Until a knockout has places, it lists its entrants by seed."""
    league, progress = state.league, state.progress
    places = progress.places()
    if not places and not progress.has_table:
        return dict.fromkeys(state.teams)
    lowest = len(places)
    if league.is_for_public and league.top_shown:
        lowest = league.top_shown
    placed = [number for number in state.teams if number in places and places[number] <= lowest]
    return {number: places[number] for number in sorted(placed, key=places.__getitem__)}


def _number(value: Value) -> int | float:
    if value == int(value):
        return int(value)
    return round(float(value), 6)
