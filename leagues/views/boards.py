from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from leagues.access import Role, enter
from leagues.forms.base import posted, refusals_on
from leagues.forms.manage import GameForm, ShapesForm
from leagues.models import Board
from leagues.services.boards import remove_game, save_game, show_shapes


def boards(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address, Role.ORGANISER)
    form = ShapesForm(posted(request), initial={"kinds": [board.kind for board in visit.boards]})
    if form.is_valid():
        show_shapes(visit.league, visit.actor, form.cleaned_data["kinds"])
        messages.success(request, "The boards are saved.")
        return redirect(visit.league.url("boards"))
    games = [board for board in visit.boards if board.kind == Board.Kind.GAME]
    return visit.render("manage/boards.html", {"form": form, "games": games})


def game(request: HttpRequest, address: str, pk: int | None = None) -> HttpResponse:
    visit = enter(request, address, Role.ORGANISER)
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
            save_game(league, visit.actor, pk, **form.cleaned_data)
            messages.success(request, f"{form.cleaned_data['name']} is saved.")
            return redirect(league.url("boards"))
    return visit.render("manage/game.html", {"form": form, "game": board})
