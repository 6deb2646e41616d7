from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from leagues.boards.forms import TurnForm
from leagues.boards.queries import (
    Turn,
    fingerprint_of_turns,
    lowest_wins_of,
    preview_turns,
    turns_in,
)
from leagues.boards.services.direction import turn_results
from leagues.boards.views.boards import get_game_or_404
from leagues.core import roster
from leagues.core.access import get_editable_visit_or_403
from leagues.core.errors import Refusal
from leagues.core.match_display import MatchDisplay
from leagues.models import League

MOST_EXAMPLES = 5


class TurnExample(NamedTuple):
    before: MatchDisplay
    after: MatchDisplay


def turn(request: HttpRequest, address: str, pk: int | None = None) -> HttpResponse:
    """Offer to turn round the results that go against the league's or a game's direction."""
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    game = get_game_or_404(league, pk)
    back_url = league.url("boards" if game else "settings")
    if request.method == "POST":
        try:
            turn_results(league, visit.actor, pk, TurnForm(request.POST).fingerprint())
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        messages.success(request, "Turned round. Every rating is up to date.")
        return redirect(back_url)

    turns = turns_in(league, game)
    context = {
        "game": game,
        "lowest_wins": lowest_wins_of(league, game),
        "back_url": back_url,
        "count": len(turns),
        "examples": _latest_examples(league, turns),
        "preview": preview_turns(league, turns),
        "previewed": fingerprint_of_turns(turns),
    }
    return visit.render("leagues/boards/turn.html", context)


def _latest_examples(league: League, turns: list[Turn]) -> list[TurnExample]:
    names = roster.names(league)
    examples = []
    for example in turns[-MOST_EXAMPLES:]:
        before = MatchDisplay(example.before, names, {})
        after = MatchDisplay(example.after, names, {})
        examples.append(TurnExample(before, after))
    return examples
