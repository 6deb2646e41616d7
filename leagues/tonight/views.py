from itertools import chain
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from leagues.core import log, roster
from leagues.core.access import Visit, get_visit_or_403
from leagues.core.addresses import full_url
from leagues.matches.forms import lineup
from leagues.models import Board
from leagues.tonight.forms import MOST_PRESENT, TonightForm
from leagues.tonight.queries import Proposal, propose

AN_EVENING = 10 * 3600  # seconds
MOST_OFFERED = 400  # the most recent players
TEMPLATE = "leagues/tonight/tonight.html"


class ProposedSide(NamedTuple):
    names: list[str]
    chance: float


class ProposalDisplay(NamedTuple):
    sides: list[ProposedSide]
    log_query: str  # opens the match form with these players in it
    is_logged: bool


@require_safe
def tonight(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    league = visit.league
    recent_players = roster.recent_first(league)[:MOST_OFFERED]
    players = sorted(recent_players, key=lambda player: player.name.casefold())
    data = _asked_or_remembered(visit)
    form = TonightForm(league, visit.sport, players, data or None)
    context: dict[str, Any] = {"form": form, "players": players, "here": set(data.getlist("here"))}
    if not form.is_valid():
        return visit.render(TEMPLATE, context)

    now = log.next_moment(league, league.today())
    round_moment = form.cleaned_data["at"]
    if round_moment is None:
        return _go_to_round(request, data, now)
    proposals, resting = propose(
        league,
        visit.board,
        present=form.cleaned_data["here"],
        kind=form.cleaned_data["kind"],
        most_tables=form.cleaned_data["tables"] or MOST_PRESENT,
        moment=round_moment,
    )
    if all(proposal.is_logged for proposal in proposals):
        return _go_to_round(request, data, now)

    names = dict(players)
    if league.top_shown:  # the strongest come first, which would show everyone's rank
        proposals.sort(key=lambda proposal: min(names[each] for each in chain(*proposal.sides)))
        resting.sort(key=names.__getitem__)
    context["link"] = full_url(request, f"{request.path}?{data.urlencode()}")
    context["resting"] = [names[player] for player in resting]
    context["proposals"] = [_display(proposal, visit.board, names) for proposal in proposals]
    response = visit.render(TEMPLATE, context)
    response.set_cookie(
        visit.tonight_cookie, data.urlencode(), max_age=AN_EVENING, httponly=True, samesite="Lax"
    )
    return response


def _asked_or_remembered(visit: Visit) -> QueryDict:
    """The ticks are remembered, so that coming back from logging a match finds the same round."""
    if "kind" in visit.request.GET:
        return visit.request.GET
    return QueryDict(visit.request.COOKIES.get(visit.tonight_cookie, ""))


def _go_to_round(request: HttpRequest, data: QueryDict, moment: int) -> HttpResponse:
    query = data.copy()
    query["at"] = str(moment)
    return redirect(f"{request.path}?{query.urlencode()}")


def _display(proposal: Proposal, board: Board, names: dict[int, str]) -> ProposalDisplay:
    sides = []
    for team, chance in zip(proposal.sides, proposal.chances, strict=True):
        team_names = [names[player] for player in team]
        sides.append(ProposedSide(team_names, chance))
    query = lineup.as_query(proposal.sides)
    if board.is_game:
        query.append(("game", str(board.pk)))
    return ProposalDisplay(sides, urlencode(query), proposal.is_logged)
