"""results.pgn: each game's tags and result. No moves are kept, so it has none."""

from collections.abc import Mapping, Sequence

from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.display.tables import TableDisplay, display_tables
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.values import Outcome, Stage
from leagues.core import roster
from leagues.core.results import Ref
from leagues.transfer.queries.exports.one_competition.chess import is_of_single_players, white_side
from leagues.transfer.spreadsheet import Writable

UNKNOWN_DATE = "????.??.??"
BOTH_LOSE = "0-0"


def has_pgn(state: CompetitionState) -> bool:
    has_results = any(fixture.outcome for fixture in state.progress.fixtures.values())
    could_be_chess = state.sport.is_chess or state.sport.is_general
    return has_results and could_be_chess and is_of_single_players(state)


def write_pgn(state: CompetitionState, out: Writable) -> None:
    labels = Labels(state)
    tables = display_tables(labels)
    shown = _entrants_in(tables)
    withholds = any(table.withholds for table in tables)
    if withholds:
        out.write(f"% This league shows only its top {state.league.top_shown}.\n\n")
    names = roster.names(state.league)
    for round_number, fixtures in enumerate(state.progress.rounds.values(), start=1):
        for fixture in fixtures:
            # As in a crosstable, the others' games would give their places away.
            is_for_points = fixture.round.stage == Stage.TABLE
            is_withheld = withholds and is_for_points and not shown.issuperset(fixture.everyone)
            if fixture.outcome and not is_withheld:
                out.write(_game(_tags(labels, fixture, round_number, names)))


def _entrants_in(tables: list[TableDisplay]) -> set[int]:
    return {line.entrant for table in tables for line in table.lines}


def _tags(
    labels: Labels, fixture: FixtureState, round_number: int, names: Mapping[int, str]
) -> dict[str, str]:
    """The seven that the standard asks for come first, in its order."""
    state = labels.state
    assert fixture.outcome is not None
    date = UNKNOWN_DATE
    sides: Sequence[Sequence[Ref]] = state.players_in(fixture)
    if fixture.status == Status.PLAYED:  # perhaps by someone who has been replaced since
        result = state.results[fixture.number]
        date = result.date.isoformat().replace("-", ".")
        sides = [side.players for side in result.sides]
    white, black = sides
    tags = {
        "Event": state.competition.name,
        "Site": state.league.name,
        "Date": date,
        "Round": str(round_number),
        "White": _joined(white, names),
        "Black": _joined(black, names),
        "Result": _result(fixture.outcome, white_side(fixture)),
    }
    if state.progress.bracket.fixtures or state.kind.has_boxes:
        tags["Stage"] = labels.stage(fixture)
    if fixture.outcome.is_forfeit:
        tags["Termination"] = "forfeit"
    return tags


def _joined(players: Sequence[Ref], names: Mapping[int, str]) -> str:
    return " & ".join(names[int(player)] for player in players)


def _result(outcome: Outcome, white: int) -> str:
    if outcome.winner is None:
        return BOTH_LOSE if outcome.is_forfeit else "1/2-1/2"
    return "1-0" if outcome.winner == white else "0-1"


def _game(tags: Mapping[str, str]) -> str:
    lines = []
    for name, value in tags.items():
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        lines.append(f'[{name} "{escaped}"]')
    ending = tags["Result"].replace(BOTH_LOSE, "*")  # which among moves would be castling
    return "\n".join([*lines, "", ending, "", ""])
