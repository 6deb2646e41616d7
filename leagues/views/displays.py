"""The leaderboard for a TV, for another site, for paper and for a chat."""

from csp.decorators import csp_replace
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from leagues import params
from leagues.access import enter
from leagues.queries.table import add_movement, table
from leagues.wording import isolated

WALL_ROWS = 10
EMBEDDED_ROWS = 50
PASTED_ROWS = 100


@require_safe
def wall(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address)
    found = table(visit.league, visit.board)
    page = Paginator(found.ranked, WALL_ROWS).get_page(request.GET.get("page"))
    add_movement(visit.league, visit.board, found, list(page))
    context = {
        "table": found,
        "page": page,
        "next": page.number % page.paginator.num_pages + 1,
        "clock": f"{timezone.localtime(timezone=visit.league.zone):%H:%M}",
    }
    return visit.render("wall.html", context)


@require_safe
@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})  # type: ignore[arg-type]
def embed(request: HttpRequest, address: str) -> HttpResponse:
    """The only page that may be framed, so it has no form and no button."""
    visit = enter(request, address)
    found = table(visit.league, visit.board)
    rows = found.ranked[:EMBEDDED_ROWS]
    add_movement(visit.league, visit.board, found, rows)
    return visit.render("embed.html", {"rows": rows})


@require_safe
def printout(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address)
    on = params.date(request, "on")
    found, day = table(visit.league, visit.board, on), on or visit.league.today()
    title = visit.league.name + (f": {visit.board.name}" if visit.board_query else "")
    lines = [
        f"{row.rank}. {isolated(row.name)} "
        f"{row.rating:.{found.system.decimals}f}{'?' * row.provisional}"
        for row in found.ranked[:PASTED_ROWS]
    ]
    page = Paginator(found.ranked, 300).get_page(request.GET.get("page"))
    text = "\n".join([f"{title}, {day.day} {day:%b %Y}", *lines])
    return visit.render(
        "printout.html", {"title": title, "table": found, "page": page, "day": day, "text": text}
    )
