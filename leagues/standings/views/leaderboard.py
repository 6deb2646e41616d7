from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from leagues.core import params
from leagues.core.access import get_visit_or_403
from leagues.core.names import loose_key
from leagues.standings.queries.news import league_news
from leagues.standings.queries.table import add_movement, board_table

PAGE = 50


@require_safe
def leaderboard(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    on = params.date(request, "on")
    found = board_table(visit.league, visit.board, on)
    ranked, unranked = found.ranked, found.unranked
    if query := request.GET.get("q", "").strip()[:100]:
        ranked = [row for row in ranked + unranked if loose_key(query) in loose_key(row.name)]
        unranked = []
    page = Paginator(ranked, PAGE).get_page(request.GET.get("page"))
    folded = Paginator(unranked, PAGE).get_page(request.GET.get("unranked"))
    add_movement(visit.league, visit.board, found, found.rows)
    context = {"table": found, "page": page, "folded": folded, "query": query, "on": on}
    if not query and visit.me and (me := found.row(visit.me)):
        context["pinned"] = [me]
    if not on and not getattr(request, "htmx", None):
        context["news"] = league_news(visit.league, visit.board, found)
    return visit.render(
        params.fragment(request, "leagues/standings/leaderboard.html", "table"), context
    )
