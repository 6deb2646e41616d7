"""A league's export goes whole only into a league with no matches or seasons of its own."""

from leagues.core.errors import Refusal
from leagues.core.names import name_key
from leagues.models import Board, League
from leagues.transfer.readers.parse_result import ParseResult


class NeedsNewLeague(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, code="needs_new_league")


def takes_setup(league: League, parsed: ParseResult) -> bool:
    if league.match_count or parsed.choices.only_matches:
        return False
    return not (parsed.setup.get("seasons") and league.seasons.exists())


def check_nothing_is_lost(league: League, parsed: ParseResult) -> None:
    if not parsed.setup or parsed.choices.only_matches or takes_setup(league, parsed):
        return
    lost = _parts_that_differ(league, parsed)
    if lost:
        own = "matches" if league.match_count else "seasons"
        listed = " and ".join(filter(None, [", ".join(lost[:-1]), lost[-1]]))
        raise NeedsNewLeague(
            f"This league has {own} of its own. The file holds a whole league, "
            f"whose {listed} can only go into a new one."
        )


def _parts_that_differ(league: League, parsed: ParseResult) -> list[str]:
    parts = []
    settings = parsed.setup.get("settings", {})
    if any(getattr(league, name) != value for name, value in settings.items()):
        parts.append("settings")
    present = {board_identity(board.kind, board.name) for board in league.boards.all()}
    boards = parsed.setup.get("boards", [])
    if any(board_identity(board["kind"], board["name"]) not in present for board in boards):
        parts.append("boards")
    starts = set(league.seasons.values_list("start", "pull"))
    seasons = parsed.setup.get("seasons", [])
    if any((season["start"], season["pull"]) not in starts for season in seasons):
        parts.append("seasons")
    return parts


def board_identity(kind: str, name: str) -> tuple[str, str]:
    """Games differ by name. Of any other kind a league has one board, whatever it is called."""
    if kind == Board.Kind.GAME:
        return kind, name_key(name)
    return kind, ""
