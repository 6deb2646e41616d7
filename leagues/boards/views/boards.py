from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from leagues.boards.forms import GameForm, NewGameForm, ShapesForm
from leagues.boards.queries import has_turns
from leagues.boards.services.boards import SHAPES, remove_game, save_game, set_shape_boards
from leagues.core.access import Right, get_editable_visit_or_403, get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.matches.forms.entry import EntryForm
from leagues.matches.views.entry_page import show_form_again
from leagues.models import Board, League


def boards(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    shown = [board.kind for board in visit.boards if board.kind in SHAPES]
    form = ShapesForm(posted(request), initial={"kinds": shown})
    if form.is_valid():
        set_shape_boards(visit.league, visit.actor, form.cleaned_data["kinds"])
        messages.success(request, "The boards are saved.")
        return redirect(visit.league.url("boards"))
    games = [board for board in visit.boards if board.is_game]
    has_doubles = "doubles" in visit.league.usual_sport.shapes
    context = {"form": form, "games": games, "offers_shapes": has_doubles or bool(shown)}
    return visit.render("leagues/boards/boards.html", context)


def edit_game(request: HttpRequest, address: str, pk: int | None = None) -> HttpResponse:
    """Add a game, or change or remove one."""
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    game = get_game_or_404(league, pk)
    if game and "remove" in request.POST:
        remove_game(league, visit.actor, game.pk)
        messages.success(request, f"{game.name} is removed.")
        return redirect(league.url("boards"))

    if game:
        initial = {"name": game.name, "sport": game.sport, "lowest_wins": game.lowest_wins}
    else:
        initial = {"lowest_wins": league.lowest_wins}
    form = GameForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            saved = save_game(
                league,
                visit.actor,
                pk,
                name=form.cleaned_data["name"],
                lowest_wins=form.cleaned_data["lowest_wins"],
                sport=form.cleaned_data["sport"],
            )
            messages.success(request, f"{saved.name} is saved.")
            return redirect(_url_after_saving(league, game, form))
    has_matches = game is not None and league.matches.filter(game=game).exists()
    context = {"form": form, "game": game, "has_matches": has_matches}
    return visit.render("leagues/boards/game.html", context)


@require_POST
def add_game_to_entry(request: HttpRequest, address: str) -> HttpResponse:
    """From within the match form, which comes back as it was, with the new game chosen."""
    visit = get_editable_visit_or_403(request, address)
    entered = request.POST.copy()
    entered["reshape"] = "game"
    form = NewGameForm(entered)
    if form.is_valid():
        with refusals_on(form):
            name = form.cleaned_data["new_game"]
            lowest_wins = form.cleaned_data["new_game_lowest_wins"]
            game = save_game(visit.league, visit.actor, None, name, lowest_wins)
            entered["game"] = str(game.pk)
    errors: list[str] = []
    for field_errors in form.errors.values():
        errors += map(str, field_errors)
    entry_form = EntryForm(visit.league, visit.boards, entered)
    return show_form_again(visit, entry_form, new_game_error=" ".join(errors))


def _url_after_saving(league: League, game: Board | None, form: GameForm) -> str:
    """A new scoring direction may have left results to turn round."""
    if game and "lowest_wins" in form.changed_data:
        game.refresh_from_db()
        if has_turns(league, game):
            return league.url("turn_game", game.pk)
    return league.url("boards")


def get_game_or_404(league: League, pk: int | None) -> Board | None:
    """None for an address that names no game."""
    if pk is None:
        return None
    return get_object_or_404(league.boards, pk=pk, kind=Board.Kind.GAME)
