from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from leagues import params
from leagues.access import enter
from leagues.names import loose_key
from leagues.queries.highlights import news
from leagues.queries.table import add_movement, table

PAGE = 50


@require_safe
def leaderboard(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address)
    on = params.date(request, "on")
    found = table(visit.league, visit.board, on)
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
        context["news"] = news(visit.league, visit.board, found)
    return visit.render(params.fragment(request, "leaderboard.html", "table"), context)
