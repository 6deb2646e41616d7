from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from leagues.access import enter_to_change
from leagues.models import Board
from leagues.queries import direction, preview, roster
from leagues.queries.matches import Line
from leagues.results import Refusal
from leagues.services.direction import turn_results

EXAMPLES = 5


def turn(request: HttpRequest, address: str, pk: int | None = None) -> HttpResponse:
    """Offer to turn round the results that go against the league's or a game's direction."""
    visit = enter_to_change(request, address)
    league = visit.league
    game = None if pk is None else get_object_or_404(league.boards, pk=pk, kind=Board.Kind.GAME)
    back = league.url("boards" if game else "settings")
    if request.method == "POST":
        try:
            turn_results(league, visit.actor, pk, request.POST.get("previewed", ""))
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        messages.success(request, "Turned round. Every rating is up to date.")
        return redirect(back)

    lowest_wins = (game or league).lowest_wins
    turns = direction.turns(league.matches.filter(game=game), lowest_wins)
    names = roster.names(league)
    context = {
        "game": game,
        "lowest_wins": lowest_wins,
        "back": back,
        "count": len(turns),
        "examples": [
            (Line(each.was, names, {}), Line(each.now, names, {})) for each in turns[-EXAMPLES:]
        ],
        "preview": preview.of_turns(league, turns),
        "previewed": direction.fingerprint(turns),
    }
    return visit.render("manage/turn.html", context)
