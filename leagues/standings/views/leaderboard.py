from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from leagues.core import params
from leagues.core.access import get_visit_or_403
from leagues.core.names import loose_key
from leagues.standings.queries.news import league_news
from leagues.standings.queries.rows import Rows
from leagues.standings.queries.scores import game_scores
from leagues.standings.queries.table import add_movement, board_table
from leagues.standings.queries.unlisted import unlisted_players

PAGE_SIZE = 50
ROSTER_SHOWN = 200


@require_safe
def leaderboard(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    on = params.date(request, "on")
    query = params.search_text(request)
    table = board_table(visit.league, visit.board, on, params.tag(request))
    add_movement(table, table.snapshots)

    listed = table.ranked
    unranked = table.unranked
    if query:
        wanted, names = loose_key(query), table.names
        found = [player for player in table.listed.players if wanted in loose_key(names[player])]
        listed, unranked = Rows(table, found), Rows(table, [])
    context: dict[str, Any] = {
        "table": table,
        "page": Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page")),
        "unranked": Paginator(unranked, PAGE_SIZE).get_page(request.GET.get("unranked")),
        "query": query,
        "on": on,
        "keeps_scores": any(visit.league.sport_of(each).has_many_players for each in visit.boards),
    }
    if query or not table.player_count:
        unlisted = unlisted_players(table, query)
        context["unlisted"] = Paginator(unlisted, ROSTER_SHOWN).get_page(1)
    if not query and (own_row := table.row(visit.me)):
        context["pinned"] = [own_row]
    if not on and not params.is_htmx(request):
        context["news"] = league_news(visit.league, visit.board, table)
        if visit.board.is_game and visit.sport.has_many_players:
            [context["scores"]] = game_scores(visit.league, [visit.board])
    template = params.fragment(request, "leagues/standings/leaderboard.html", "table")
    return visit.render(template, context)
