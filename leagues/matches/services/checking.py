"""Check a result against the rules of its league."""

from collections.abc import Iterable

from leagues.core.errors import Refusal
from leagues.core.results import Ref, Result, check, check_system_takes, contradicts
from leagues.models import Board, League


def check_result(
    league: League, boards: Iterable[Board], result: Result, old_result: Result | None = None
) -> None:
    """`old_result` is the one that this corrects."""
    lowest_wins = lowest_wins_in(league, boards, result.game)
    if old_result and _keeps_old_direction(result, old_result, lowest_wins):
        lowest_wins = not lowest_wins
    check(result, league.today(), lowest_wins)
    check_system_takes(league.rating_system, result)


def _keeps_old_direction(result: Result, old_result: Result, lowest_wins: bool) -> bool:
    """A result kept from before the scoring direction changed can be corrected in other ways."""
    if not was_kept(old_result, result.game, lowest_wins):
        return False
    return not contradicts(result, not lowest_wins)


def was_kept(old_result: Result, game: Ref | None, lowest_wins: bool) -> bool:
    """Whether a result of this game was left as it stood when the scoring direction changed."""
    return old_result.game == game and contradicts(old_result, lowest_wins)


def lowest_wins_in(league: League, boards: Iterable[Board], game: Ref | None) -> bool:
    """Whether the lowest score wins in a game, or for None in no particular game."""
    if game is None:
        return league.lowest_wins
    for board in boards:
        if board.is_game and board.pk == game:
            return board.lowest_wins
    raise Refusal("That game has been removed.", "game", code="game_gone")
