from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from leagues.boards.queries import find_turns, fingerprint_of_turns, preview_turns
from leagues.boards.services.direction import turn_results
from leagues.core import roster
from leagues.core.access import get_editable_visit_or_403
from leagues.core.errors import Refusal
from leagues.core.match_display import MatchDisplay
from leagues.models import Board

EXAMPLES = 5


def turn(request: HttpRequest, address: str, pk: int | None = None) -> HttpResponse:
    """Offer to turn round the results that go against the league's or a game's direction."""
    visit = get_editable_visit_or_403(request, address)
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
    turns = find_turns(league.matches.filter(game=game), lowest_wins)
    names = roster.names(league)
    context = {
        "game": game,
        "lowest_wins": lowest_wins,
        "back": back,
        "count": len(turns),
        "examples": [
            (MatchDisplay(each.was, names, {}), MatchDisplay(each.now, names, {}))
            for each in turns[-EXAMPLES:]
        ],
        "preview": preview_turns(league, turns),
        "previewed": fingerprint_of_turns(turns),
    }
    return visit.render("leagues/boards/turn.html", context)
