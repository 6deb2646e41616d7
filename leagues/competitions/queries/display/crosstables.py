"""Every result at a glance: against each opponent, or in a Swiss, in each round."""

from collections import defaultdict
from typing import NamedTuple

from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.competitions.queries.display.labels import Labels, points_text
from leagues.competitions.queries.display.tables import TableDisplay, TableLine, display_tables
from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.tallies import earned
from leagues.competitions.rules.values import Outcome, RequestedBye, Round

REQUESTED_BYES = {RequestedBye.HALF: "½ bye", RequestedBye.ZERO: "0 bye"}


class Cell(NamedTuple):
    text: str = ""
    is_own: bool = False  # where an entrant's row meets their column


class Crosstable(NamedTuple):
    title: str
    headings: list[str]
    rows: list[tuple[TableLine, list[Cell]]]


def display_crosstables(labels: Labels) -> list[Crosstable]:
    """None of a table that the reader may see only the top of."""
    build = _by_opponent
    if labels.state.kind.is_swiss:
        build = _by_round
    elif labels.state.kind.mixes:
        build = _banked_by_round
    return [build(labels, table) for table in display_tables(labels) if not table.withholds]


def _by_opponent(labels: Labels, table: TableDisplay) -> Crosstable:
    results = defaultdict(list)
    for fixture in labels.progress.groups[table.group]:
        if fixture.outcome:
            first, second = fixture.entrants
            results[first, second].append(result_for(labels, fixture, 0))
            results[second, first].append(result_for(labels, fixture, 1))
    rows = []
    for line in table.lines:
        cells = []
        for other in table.lines:
            cells.append(Cell(" ".join(results[line.entrant, other.entrant]), other is line))
        rows.append((line, cells))
    return Crosstable(table.title, [str(index + 1) for index in range(len(rows))], rows)


def _by_round(labels: Labels, table: TableDisplay) -> Crosstable:
    texts = _swiss_results(labels, table)
    rounds = [each.number for each in labels.progress.rounds]
    rows = []
    for line in table.lines:
        cells = [Cell(texts.get((line.entrant, number), "–")) for number in rounds]
        rows.append((line, cells))
    return Crosstable(table.title, [f"R{number}" for number in rounds], rows)


def _swiss_results(labels: Labels, table: TableDisplay) -> dict[tuple[int, int], str]:
    """By entrant and round: the opponent's line in this table, any colour, and the result."""
    position = {line.entrant: index + 1 for index, line in enumerate(table.lines)}
    texts = {}
    for each in labels.progress.facts.entrants:
        for round_number, bye in each.byes.items():
            texts[each.number, round_number] = REQUESTED_BYES[bye]
    for fixture in labels.progress.fixtures.values():
        for side, number in enumerate(fixture.entrants):
            text = "bye"
            if fixture.status != Status.BYE:
                opponent = position[fixture.entrants[1 - side]]
                colour = _colour(labels, fixture, side)
                text = f"{opponent}{colour} {result_for(labels, fixture, side)}"
                if fixture.outcome is None and labels.state.settings.colours is None:
                    text = f"v {opponent}"
            texts[number, fixture.round.number] = text.strip()
    return texts


def _banked_by_round(labels: Labels, table: TableDisplay) -> Crosstable:
    rounds = labels.progress.rounds
    texts = _points_banked(labels.progress)
    rows = []
    for line in table.lines:
        cells = [Cell(" + ".join(texts[line.entrant, each]) or "–") for each in rounds]
        rows.append((line, cells))
    return Crosstable(table.title, [f"R{each.number}" for each in rounds], rows)


def _points_banked(progress: Progress) -> defaultdict[tuple[int, Round], list[str]]:
    """By a mixer's player and round, the points from each game. A stand-in can have had two."""
    texts: defaultdict[tuple[int, Round], list[str]] = defaultdict(list)
    for round_, fixtures in progress.rounds.items():
        for number in progress.sitting_out(round_):
            texts[number, round_].append("rest")
        for fixture in fixtures:
            if fixture.outcome is None or fixture.outcome.is_forfeit:
                continue
            for side, lineup in enumerate(fixture.lineups):
                points = points_text(earned(fixture.outcome, side, progress.settings))
                for number in lineup:
                    texts[number, round_].append(points)
    return texts


def _colour(labels: Labels, fixture: FixtureState, side: int) -> str:
    if labels.state.settings.colours is None:
        return ":"
    is_reversed = fixture.outcome is not None and fixture.outcome.is_reversed
    return "w" if (side == 0) != is_reversed else "b"


def result_for(labels: Labels, fixture: FixtureState, side: int) -> str:
    """From one side: its score, or in chess its points."""
    outcome = fixture.outcome
    if outcome is None:
        return ""
    if outcome.is_forfeit:
        return "+" if outcome.winner == side else "−"
    sides = FixtureDisplay(labels, fixture).sides_as_paired
    own, other = sides[side].mark, sides[1 - side].mark
    if labels.state.sport.is_chess:
        return own
    letter = _letter(outcome, side)
    if not any(outcome.scores) or outcome.is_retirement:
        return letter
    is_decided_otherwise = own == other and not outcome.is_draw
    return f"{own}–{other} {letter}" if is_decided_otherwise else f"{own}–{other}"


def _letter(outcome: Outcome, side: int) -> str:
    if outcome.is_draw:
        return "D"
    return "W" if outcome.winner == side else "L"
