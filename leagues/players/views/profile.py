"""A player’s page."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from leagues.core import log, params
from leagues.core.access import Visit, get_visit_or_403
from leagues.core.addresses import url_for_visitor
from leagues.core.match_display import PLAYERS_PAGE_SIZE, page_of_players_matches
from leagues.core.roster import PlayerChoice
from leagues.core.tags import stored_tags
from leagues.players.queries.careers import CHART_POINTS, career_up_to, curve_up_to
from leagues.players.queries.chart import rating_chart
from leagues.players.queries.rivalries import player_rivalries, recent_window
from leagues.standings.queries.rows import Table, TableRow
from leagues.standings.queries.table import board_table
from ratings.engine import EVERY

A_YEAR = 365 * 24 * 3600
OPPONENTS_A_PAGE = 12


@require_safe
def player(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    league = visit.league
    table = board_table(league, visit.board)
    if pk not in table.members:
        raise Http404
    shown = table.members[pk]
    if shown.merged_into:
        return redirect(league.url("player", shown.merged_into) + visit.board_query)

    before = params.number(request, "before")
    match_ids = log.latest_played_by(visit.board, pk, before, PLAYERS_PAGE_SIZE + 1)
    row = table.row(pk)
    best_others = (other for other in table.ranked[:2] if other.id != pk)
    context: dict[str, Any] = {
        "player": PlayerChoice(pk, shown.name),
        "tags": stored_tags(shown.tags),
        "table": table,
        "row": row,
        "page": page_of_players_matches(league, visit.board, pk, match_ids, table.names),
        "leader": next(best_others, None),
    }
    if row:
        context |= _career(visit, table, row)
    else:
        context["start"] = log.rater(league, visit.board).starting_rating(pk)
    return visit.render("leagues/players/player.html", context)


def _career(visit: Visit, table: Table, row: TableRow) -> dict[str, Any]:
    league, board, request = visit.league, visit.board, visit.request
    window = None if "all" in request.GET else recent_window(row.snapshot)
    history = log.history(league, board)
    career = career_up_to(history, row.snapshot, window or EVERY)
    rivalries = player_rivalries(league, career, table.names)
    opponents = Paginator(rivalries.opponents, OPPONENTS_A_PAGE)
    return {
        "chart": rating_chart([(row, curve_up_to(history, row.snapshot))]),
        "is_sampled": row.state.games > CHART_POINTS,
        "quantities": row.system.quantities(row.state),
        "rivalries": rivalries,
        "window": window,
        "opponents": opponents.get_page(request.GET.get("page")),
    }


@require_POST
@csrf_exempt  # a token would make each viewer's copy of a player's page their own
def this_is_me(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    own_origins = url_for_visitor(request), f"{request.scheme}://{request.get_host()}"
    if request.headers.get("Origin") not in (None, *own_origins):
        raise PermissionDenied
    visit = get_visit_or_403(request, address)
    get_object_or_404(visit.league.players, pk=pk)
    response = redirect(visit.league.get_absolute_url() + visit.board_query)
    if "unpin" in request.POST:
        response.delete_cookie(visit.me_cookie)
    else:
        response.set_cookie(visit.me_cookie, str(pk), A_YEAR, httponly=True, samesite="Lax")
    return response
