"""Read an export's competitions, once the rest is read. One that is damaged refuses the file."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from leagues.competitions.formats import FORMATS
from leagues.competitions.rules.values import Kind
from leagues.core.errors import Refusal
from leagues.core.names import name_key
from leagues.transfer.readers.competitions.checks import Damage, check_competition, repeated
from leagues.transfer.readers.competitions.layout import ExportedCompetition
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.limits import MAX_COMPETITIONS, MAX_EVENINGS
from leagues.transfer.readers.parse_result import ParseResult
from ratings.api.schemas import first_fault


def read_competitions(parsed: ParseResult, items: Iterable[Any]) -> None:
    counts: Counter[str] = Counter()
    last_cycles: set[int] = set()  # the positions of box leagues that nothing follows yet
    for index, data in enumerate(items):
        try:
            competition = ExportedCompetition.model_validate(data)
        except ValidationError as error:
            fault = first_fault(error.errors())
            raise UnreadableFile(f"Competition {index + 1} is damaged at {fault}.") from error
        try:
            check_competition(competition)
            _check_names(parsed, competition)
            _check_matches(parsed, competition)
            if competition.previous and competition.previous not in last_cycles:
                raise Damage("The cycle before it is missing, or has another after it.")
        except Refusal as refusal:
            message = f"The competition “{competition.name}” is damaged. {refusal}"
            raise UnreadableFile(message) from refusal
        kind = FORMATS[competition.format].kind
        _count(counts, kind)
        last_cycles.discard(competition.previous or 0)
        if kind.has_boxes and competition.started_on:
            last_cycles.add(index + 1)
        parsed.competitions.append(competition)


def _count(counts: Counter[str], kind: Kind) -> None:
    word, most = "competitions", MAX_COMPETITIONS
    if kind.is_evening:
        word, most = "evenings", MAX_EVENINGS
    counts[word] += 1
    if counts[word] > most:
        raise UnreadableFile(
            f"The file has more than {most:,} {word}, which is all that a league holds."
        )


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
