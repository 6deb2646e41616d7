from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from leagues.core import params
from leagues.core.access import get_visit_or_403
from leagues.standings.queries.movement import add_movement
from leagues.standings.queries.news import league_news
from leagues.standings.queries.rows import Rows, Table
from leagues.standings.queries.scores import game_scores
from leagues.standings.queries.table import board_table
from leagues.standings.queries.unlisted import unlisted_players

PAGE_SIZE = 50
ROSTER_SHOWN = 200


@require_safe
def leaderboard(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    on = params.date(request, "on")
    query = params.search_text(request)
    table = board_table(visit.league, visit.board, on, params.tag(request))
    add_movement(table)

    listed = _found(table, query) if query else table.ranked
    context: dict[str, Any] = {
        "table": table,
        "page": Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page")),
        "query": query,
        "on": on,
        "keeps_scores": any(visit.league.sport_of(each).has_many_players for each in visit.boards),
    }
    if not query:
        context |= _not_ranked(request, table)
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


def _found(table: Table, query: str) -> Rows:
    named = set(table.roster.containing(query))
    return Rows(table, [player for player in table.listed.players if player in named])


def _not_ranked(request: HttpRequest, table: Table) -> dict[str, Any]:
    """They are in a fold. A long list of them is fetched only when that is opened."""
    count, ranked_count = table.ranking.unranked_count, len(table.ranked)
    most_have_yet_to_play = table.season is not None and count > ranked_count
    is_open = "unranked" in request.GET or not ranked_count or most_have_yet_to_play
    context: dict[str, Any] = {"unranked_count": count, "shows_unranked": is_open}
    if count and (is_open or count <= PAGE_SIZE):
        pages = Paginator(table.unranked, PAGE_SIZE)
        context["unranked"] = pages.get_page(request.GET.get("unranked"))
    return context
