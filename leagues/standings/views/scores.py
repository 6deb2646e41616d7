from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from leagues.core.access import get_visit_or_403
from leagues.core.names import alphabetical
from leagues.standings.queries.scores import game_scores

PAGE_SIZE = 30


@require_safe
def high_scores(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    games = [board for board in visit.boards if board.is_game]
    games.sort(key=lambda game: alphabetical(game.name))
    page = Paginator(games, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "all_scores": game_scores(visit.league, list(page))}
    return visit.render("leagues/standings/high_scores.html", context)
