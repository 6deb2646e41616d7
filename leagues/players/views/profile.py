"""A player’s page."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from leagues.core import log, params
from leagues.core.access import get_visit_or_403
from leagues.core.match_display import page_of_players_matches
from leagues.players.queries.chart import rating_chart
from leagues.players.queries.rivalries import RECENT_MATCHES, player_rivalries
from leagues.standings.queries.table import board_table

A_YEAR = 365 * 24 * 3600


@require_safe
def player(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    league, board = visit.league, visit.board
    found = get_object_or_404(league.players, pk=pk)
    if found.merged_into_id:
        return redirect(league.url("player", found.merged_into_id) + visit.board_query)
    standings = board_table(league, board)
    row, ranked = standings.row(pk), standings.ranked
    leader = next((each for each in ranked if each.id != pk), None)
    context: dict[str, Any] = {"player": found, "row": row, "ranked": len(ranked), "leader": leader}
    if row:
        every = "all" in request.GET or row.state.games <= RECENT_MATCHES
        rivalries = player_rivalries(league, board, standings, pk, every)
        context |= {
            "chart": rating_chart(log.history(league, board), [row]),
            "quantities": row.system.quantities(row.state),
            "rivalries": rivalries,
            "window": None if every else RECENT_MATCHES,
            "opponents": Paginator(rivalries.opponents, 12).get_page(request.GET.get("page")),
            "page": page_of_players_matches(league, board, pk, params.number(request, "before")),
        }
    else:
        context["start"] = log.rater(league, board).starting_rating(pk)
    return visit.render("leagues/players/player.html", context)


@require_POST
def this_is_me(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    get_object_or_404(visit.league.players, pk=pk)
    response = redirect(visit.league.get_absolute_url() + visit.board_query)
    if "unpin" in request.POST:
        response.delete_cookie(visit.me_cookie)
    else:
        response.set_cookie(visit.me_cookie, str(pk), A_YEAR, httponly=True, samesite="Lax")
    return response
