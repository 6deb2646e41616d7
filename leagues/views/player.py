from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from leagues import params
from leagues.access import enter
from leagues.queries import log, matches
from leagues.queries.chart import rating_chart
from leagues.queries.table import table


@require_safe
def player(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter(request, address)
    league, board = visit.league, visit.board
    found = get_object_or_404(league.players, pk=pk)
    if found.merged_into_id:
        return redirect(league.url("player", found.merged_into_id))
    standings = table(league, board)
    context = {"player": found, "table": standings, "row": (row := standings.row(pk))}
    if row:
        context |= {
            "chart": rating_chart(board, [row]),
            "quantities": row.system.quantities(row.state),
            "page": matches.page_of_player(league, board, pk, params.number(request, "before")),
        }
    else:
        context["start"] = log.rated(league, board).resume(0).record(pk).rating
    return visit.render("player.html", context)
