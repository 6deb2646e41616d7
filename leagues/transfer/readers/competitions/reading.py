"""Read an export's competitions, once the rest is read. One that is damaged refuses the file."""

from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from leagues.core.errors import Refusal
from leagues.core.names import name_key
from leagues.transfer.readers.competitions.checks import Damage, check_competition, repeated
from leagues.transfer.readers.competitions.layout import ExportedCompetition
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.limits import MAX_COMPETITIONS
from leagues.transfer.readers.parse_result import ParseResult
from ratings.api.schemas import first_fault


def read_competitions(parsed: ParseResult, items: Iterable[Any]) -> None:
    for index, data in enumerate(items):
        if index == MAX_COMPETITIONS:
            raise UnreadableFile(
                f"The file has more than {MAX_COMPETITIONS:,} competitions, "
                "which is all that a league holds."
            )
        try:
            competition = ExportedCompetition.model_validate(data)
        except ValidationError as error:
            fault = first_fault(error.errors())
            raise UnreadableFile(f"Competition {index + 1} is damaged at {fault}.") from error
        try:
            check_competition(competition)
            _check_names(parsed, competition)
            _check_matches(parsed, competition)
        except Refusal as refusal:
            message = f"The competition “{competition.name}” is damaged. {refusal}"
            raise UnreadableFile(message) from refusal
        parsed.competitions.append(competition)


def _check_names(parsed: ParseResult, competition: ExportedCompetition) -> None:
    for name in competition.player_names:
        if name not in parsed.roster:
            raise Damage(f"{name} is not among the file’s players.")
    boards = parsed.setup["boards"]
    games = {name_key(board["name"]) for board in boards if board["kind"] == "game"}
    if competition.game and name_key(competition.game) not in games:
        raise Damage(f"{competition.game} is not among the file’s games.")


def _check_matches(parsed: ParseResult, competition: ExportedCompetition) -> None:
    match_count = len(parsed.matches) + sum(map(len, parsed.bad_rows.values()))
    positions = competition.match_positions
    used_twice = set(repeated(positions))
    for position in positions:
        if position > match_count:
            raise Damage(f"A fixture has match {position}, which is not in the file.")
        if position in used_twice or position in parsed.competitions.match_positions:
            raise Damage(f"Match {position} is the result of two fixtures.")
