from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from leagues.core import log, roster
from leagues.core.access import get_visit_or_403
from leagues.core.addresses import full_url
from leagues.models import Board
from leagues.tonight.forms import MOST_PRESENT, TonightForm
from leagues.tonight.queries import Proposal, propose

AN_EVENING = 10 * 3600
OFFERED = 400  # the most recent players


@require_safe
def tonight(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    league, cookie = visit.league, visit.tonight_cookie
    players = sorted(
        roster.recent_first(league)[:OFFERED], key=lambda player: player.name.casefold()
    )
    # The ticks are remembered, so that coming back from logging a game finds the same round.
    data = request.GET if "kind" in request.GET else QueryDict(request.COOKIES.get(cookie, ""))
    form = TonightForm(league, players, data or None)
    context: dict[str, Any] = {"form": form, "players": players, "here": set(data.getlist("here"))}
    if not form.is_valid():
        return visit.render("leagues/tonight/tonight.html", context)

    chosen, now = form.cleaned_data, log.next_moment(league, league.today())
    moment, tables = chosen["at"] or now, chosen["tables"] or MOST_PRESENT
    proposals, resting = propose(
        league, visit.board, chosen["here"], chosen["kind"], tables, moment
    )
    if not chosen["at"] or all(proposal.is_logged for proposal in proposals):
        query = data.copy()
        query["at"] = str(now)
        return redirect(f"{request.path}?{query.urlencode()}")
    names = dict(players)
    context["link"] = full_url(request, f"{request.path}?{data.urlencode()}")
    context["resting"] = [names[player] for player in resting]
    context["proposals"] = [_shown(visit.board, proposal, names) for proposal in proposals]
    response = visit.render("leagues/tonight/tonight.html", context)
    response.set_cookie(cookie, data.urlencode(), AN_EVENING, httponly=True, samesite="Lax")
    return response


def _shown(board: Board, proposal: Proposal, names: dict[int, str]) -> tuple[Any, str, bool]:
    sides = [[names[player] for player in side] for side in proposal.sides]
    query = [("side", ",".join(map(str, side))) for side in proposal.sides]
    query += [("game", str(board.pk))] if board.is_game else []
    return list(zip(sides, proposal.chances, strict=True)), urlencode(query), proposal.is_logged
