"""A league's export goes whole only into a league that has nothing of its own in the way."""

from typing import Any

from leagues.club.queries import lacked_by
from leagues.core.errors import Refusal
from leagues.core.names import name_key
from leagues.core.trust import Trust
from leagues.models import Board, League
from leagues.transfer.queries.competition_import import has_other_competitions
from leagues.transfer.readers.parse_result import ParseResult


class NeedsNewLeague(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, code="needs_new_league")


def takes_setup(league: League, parsed: ParseResult) -> bool:
    return not parsed.choices.only_matches and not _in_the_way(league, parsed)


def _in_the_way(league: League, parsed: ParseResult) -> str:
    """What the league has of its own that keeps the file from going in whole, if anything."""
    if league.match_count:
        return "matches"
    if parsed.setup.get("seasons") and league.seasons.exists():
        return "seasons"
    if parsed.competitions and league.competitions.exists():
        return "competitions"
    return ""


def settings_to_take(league: League, parsed: ParseResult) -> dict[str, Any]:
    """The file's, except that nobody is shown more, or trusted further, than they are now."""
    settings = dict(parsed.setup.get("settings", {}))
    if league.trust != Trust.AT_ONCE:
        settings.pop("trust", None)
    if settings.pop("closed", False) and not league.closed:
        settings |= {"closed": True, "listed": False}
    if league.shortens_names:
        settings.pop("shortens_names", None)
    if not _shows_fewer(settings.get("top_shown", 0), than=league.top_shown):
        settings.pop("top_shown", None)
    return settings


def _shows_fewer(top_shown: int, than: int) -> bool:
    """0 is everyone."""
    return top_shown > 0 and (than == 0 or top_shown < than)


def privacy_beyond(league: League, parsed: ParseResult) -> list[str]:
    """What the file's league shows the public, in each way that is less than this league shows."""
    settings = settings_to_take(league, parsed)
    limits = []
    if settings.get("shortens_names"):
        limits.append("shortened names")
    if "top_shown" in settings:
        limits.append(f"the top {settings['top_shown']:,}")
    return limits


def check_nothing_is_lost(league: League, parsed: ParseResult) -> None:
    if not parsed.setup or parsed.choices.only_matches or takes_setup(league, parsed):
        return
    lost = _parts_that_differ(league, parsed)
    if lost:
        own = _in_the_way(league, parsed)
        *others, last = lost
        listed = f"{', '.join(others)} and {last}" if others else last
        raise NeedsNewLeague(
            f"This league has {own} of its own. The file holds a whole league, "
            f"whose {listed} can only go into a new one."
        )


def _parts_that_differ(league: League, parsed: ParseResult) -> list[str]:
    parts = []
    settings = settings_to_take(league, parsed)
    if any(getattr(league, name) != value for name, value in settings.items()):
        parts.append("settings")
    for name in lacked_by(league, parsed.setup.get("look")):
        parts.append("rules" if name == "about" else name)
    if _has_other_boards(league, parsed):
        parts.append("boards")
    starts = set(league.seasons.values_list("start", "pull"))
    seasons = parsed.setup.get("seasons", [])
    if any((season["start"], season["pull"]) not in starts for season in seasons):
        parts.append("seasons")
    if _has_other_starts(league, parsed):
        parts.append("starting ratings")
    if has_other_competitions(league, parsed.competitions):
        parts.append("competitions")
    return parts


def _has_other_boards(league: League, parsed: ParseResult) -> bool:
    present = {board_identity(board.kind, board.name): board for board in league.boards.all()}
    for wanted in parsed.setup.get("boards", []):
        board = present.get(board_identity(wanted["kind"], wanted["name"]))
        if board is None or (board.is_game and board.lowest_wins != wanted["lowest_wins"]):
            return True
        if wanted["sport"] not in ("", board.sport):
            return True
    return False


def _has_other_starts(league: League, parsed: ParseResult) -> bool:
    """A player who has a starting rating here would keep it."""
    started = league.players.current().exclude(starting_rating=None)
    starts = {name_key(player.name): player.starting_rating for player in started}
    for spelling, details in parsed.roster.items():
        wanted = details["starting_rating"]
        if wanted is not None and starts.get(parsed.player_key(spelling), wanted) != wanted:
            return True
    return False


def board_identity(kind: str, name: str) -> tuple[str, str]:
    """Games differ by name. Of any other kind a league has one board, whatever it is called."""
    if kind == Board.Kind.GAME:
        return kind, name_key(name)
    return kind, ""
