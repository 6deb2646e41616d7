"""Boards beside the overall one."""

from collections.abc import Collection

from leagues.core.change import Actor, Change, changing, set_attributes
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import name_key, tidy
from leagues.models import Board, League
from leagues.models.board import MAX_GAMES
from ratings.engine import delete_history

SHAPES = Board.Kind.SINGLES, Board.Kind.DOUBLES


def set_shape_boards(league: League, actor: Actor, kinds: Collection[str]) -> None:
    """Keep a board for each of these shapes, and for no other."""
    with changing(league, actor) as change:
        shown = {board.kind: board for board in change.boards}
        for kind in SHAPES:
            if kind in kinds and kind not in shown:
                add_board(change, kind, kind.label)
            elif kind in shown and kind not in kinds:
                remove_board(change, shown[kind])


def save_game(
    league: League, actor: Actor, pk: int | None, name: str, lowest_wins: bool, sport: str = ""
) -> Board:
    with changing(league, actor) as change:
        name = tidy(name)
        _check_game_name(change, pk, name)
        if pk is None:
            return add_board(change, Board.Kind.GAME, name, lowest_wins, sport)
        board = locked_game(change, pk)
        values = {"name": name, "lowest_wins": lowest_wins, "sport": sport}
        before, after = set_attributes(board, values)
        if after:
            board.save()
            change.emit(Event.BOARD_CHANGED, before=before, after=after | {"game": name})
        return board


def _check_game_name(change: Change, pk: int | None, name: str) -> None:
    if not name:
        raise Refusal("Give the game a name.", "name", code="name_length")
    for board in change.boards:
        is_another_game = board.is_game and board.pk != pk
        if is_another_game and name_key(board.name) == name_key(name):
            raise Refusal(f"There is already a game called {name}.", "name", code="name_taken")


def remove_game(league: League, actor: Actor, pk: int) -> None:
    with changing(league, actor) as change:
        board = locked_game(change, pk)
        if change.league.matches.filter(game=board).exists():
            raise Refusal(
                f"{board.name} has matches, so it can be renamed but not removed.",
                code="game_has_matches",
            )
        if competition := board.competitions.first():
            message = f"{board.name} is the game of {competition.name}, so it cannot be removed."
            raise Refusal(message, code="game_in_competition")
        remove_board(change, board)


def add_board(
    change: Change, kind: str, name: str, lowest_wins: bool = False, sport: str = ""
) -> Board:
    games = [board for board in change.boards if board.is_game]
    if kind == Board.Kind.GAME and len(games) >= MAX_GAMES:
        raise Refusal(f"A league holds at most {MAX_GAMES} games.", code="too_many_games")
    board = Board.objects.create(
        league=change.league, kind=kind, name=name, lowest_wins=lowest_wins, sport=sport
    )
    change.boards.append(board)
    change.touch_board(board)
    change.emit(Event.BOARD_ADDED, after={"name": name})
    return board


def locked_game(change: Change, pk: int) -> Board:
    for board in change.boards:
        if board.pk == pk and board.is_game:
            return board
    raise Refusal("That game has been removed.", code="game_gone")


def remove_board(change: Change, board: Board) -> None:
    delete_history(board.pk)
    change.boards.remove(board)
    change.emit(Event.BOARD_REMOVED, before={"name": board.name})
    board.delete()
