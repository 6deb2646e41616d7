"""What the match form asks for while it is being filled in: players, and the points at stake."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from leagues.core import log, roster
from leagues.core.access import Right, Visit, get_visit_or_403
from leagues.core.errors import Refusal
from leagues.core.match_display import MatchDisplay
from leagues.core.names import MAX_NAME, close_names, loose_key, name_key, tidy
from leagues.core.results import check_ratable, check_sides
from leagues.matches.forms.match import MatchForm
from ratings.database import snapshot
from ratings.engine import Stake, moments
from ratings.systems.base import RatedMatch

OFFERED = 12
FOUND = 6  # with the offer of a new player, these fit in the picker's smallest size


def form_context(form: MatchForm) -> dict[str, Any]:
    players = roster.recent_first(form.league)
    # On a phone, the choice of game takes the room of one row of players.
    offered = OFFERED - 3 if "game" in form.fields else OFFERED
    return {"form": form, "players": players[:offered], "all_players": players[:300]}


@require_safe
def search(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.LOG)
    players = roster.recent_first(visit.league)
    context: dict[str, Any] = {"players": players[:OFFERED]}
    if typed := tidy(request.GET.get("q", ""))[:MAX_NAME]:
        found = roster.search(players, typed)
        context = {"players": found[:FOUND]}
        if name_key(typed) not in roster.by_key(visit.league):
            close = close_names(typed, [player.name for player in players])
            starting = [p for p in found if f" {loose_key(typed)}" in f" {loose_key(p.name)}"]
            only = starting[0] if len(starting) == 1 else None
            context |= {"new": typed, "close": close, "only": only}
    return visit.render("leagues/matches/_fields.html#options", context)


@require_POST
def stakes(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.LOG)
    with snapshot():
        form = MatchForm(visit.league, request.POST)
        form.full_clean()
        rows = _stakes(visit, form) if form.is_bound and not form.unknown_names else []
        told = ""
        if form.is_valid() and not form["winner"].value():  # so the scores settled it
            told = MatchDisplay(form.result, roster.names(visit.league), {}).sentence_in_full
        has_scores = all(form.sides[row].score.value() for row in form.players)
        context = {"stakes": rows, "told": told, "has_scores": has_scores}
        return visit.render("leagues/standings/_stakes.html", context)


def _stakes(visit: Visit, form: MatchForm) -> list[tuple[str, Stake]]:
    data, rows = form.cleaned_data, list(form.players)
    day = data.get("date") or visit.league.today()
    home = rows.index(data["home"]) if data.get("home") in rows else None
    sides = list(form.players.values())
    scores = [data.get(f"score{side}") for side in rows]
    game = RatedMatch(sides, (), scores, data.get("weight") or 1.0, home, day.toordinal())
    try:
        check_sides(sides)
        check_ratable(visit.league.rating_system, game)
    except Refusal:
        return []
    found = log.rater(visit.league, visit.board).stakes(game, moments.end_of(day))
    return [(form.sides[side].label, stake) for side, stake in zip(rows, found, strict=True)]
