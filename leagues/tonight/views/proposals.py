"""Fair games or two fair teams, which anyone can work out. Nothing is saved."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpResponse

from leagues.competitions.services.presence import MOST_PRESENT
from leagues.core.access import Visit
from leagues.core.addresses import full_url
from leagues.matches.forms import lineup
from leagues.models import Board
from leagues.tonight.forms import ProposalForm
from leagues.tonight.queries import Proposal, propose

TEMPLATE = "leagues/tonight/proposals.html"


class ProposedSide(NamedTuple):
    names: list[str]
    chance: float


class ProposalDisplay(NamedTuple):
    sides: list[ProposedSide]
    log_query: str  # opens the match form with these players in it


def proposals_page(visit: Visit, **context: Any) -> HttpResponse:
    league, request = visit.league, visit.request
    form = ProposalForm(league, visit.sport, request.GET if "kind" in request.GET else None)
    context["form"] = form
    if not form.is_valid():
        return visit.render(TEMPLATE, context)

    present = form.cleaned_data["here"]
    most_tables = form.cleaned_data["tables"] or MOST_PRESENT
    proposals = propose(league, visit.board, present, form.cleaned_data["kind"], most_tables)
    names = form.members
    if league.top_shown:  # the strongest come first, which would show everyone's rank
        proposals.sort(key=lambda proposal: min(names[each] for each in proposal.players))
    playing = {player for proposal in proposals for player in proposal.players}
    context["link"] = full_url(request, request.get_full_path())
    context["resting"] = sorted(names[player] for player in present if player not in playing)
    context["proposals"] = [_display(proposal, visit.board, names) for proposal in proposals]
    return visit.render(TEMPLATE, context)


def _display(proposal: Proposal, board: Board, names: dict[int, str]) -> ProposalDisplay:
    sides = []
    for team, chance in zip(proposal.sides, proposal.chances, strict=True):
        team_names = [names[player] for player in team]
        sides.append(ProposedSide(team_names, chance))
    query = lineup.as_query(proposal.sides)
    if board.is_game:
        query.append(("game", str(board.pk)))
    return ProposalDisplay(sides, urlencode(query))
