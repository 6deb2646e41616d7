from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from leagues.boards.forms import GameForm, ShapesForm
from leagues.boards.queries import has_turns
from leagues.boards.services.boards import SHAPES, remove_game, save_game, show_shapes
from leagues.core.access import Right, get_editable_visit_or_403, get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.models import Board


def boards(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    shown = [board.kind for board in visit.boards if board.kind in SHAPES]
    form = ShapesForm(posted(request), initial={"kinds": shown})
    if form.is_valid():
        show_shapes(visit.league, visit.actor, form.cleaned_data["kinds"])
        messages.success(request, "The boards are saved.")
        return redirect(visit.league.url("boards"))
    games = [board for board in visit.boards if board.is_game]
    return visit.render("leagues/boards/boards.html", {"form": form, "games": games})


def game(request: HttpRequest, address: str, pk: int | None = None) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    board = None if pk is None else get_object_or_404(league.boards, pk=pk, kind=Board.Kind.GAME)
    if board and "remove" in request.POST:
        remove_game(league, visit.actor, board.pk)
        messages.success(request, f"{board.name} is removed.")
        return redirect(league.url("boards"))
    initial = vars(board) if board else {"lowest_wins": league.lowest_wins}
    form = GameForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            name, lowest_wins = form.cleaned_data["name"], form.cleaned_data["lowest_wins"]
            save_game(league, visit.actor, pk, name, lowest_wins)
            messages.success(request, f"{name} is saved.")
            if board and "lowest_wins" in form.changed_data:
                board.refresh_from_db()
                if has_turns(league, board):
                    return redirect(league.url("turn_game", board.pk))
            return redirect(league.url("boards"))
    has_matches = bool(board) and league.matches.filter(game=board).exists()
    context = {"form": form, "game": board, "has_matches": has_matches}
    return visit.render("leagues/boards/game.html", context)
