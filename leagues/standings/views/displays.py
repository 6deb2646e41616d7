"""The leaderboard for another site, for paper and for a chat, and what the TV views share."""

from collections.abc import Callable

from csp.decorators import csp_replace
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from leagues.core import params
from leagues.core.access import Role, Visit, get_public_visit_or_403
from leagues.core.wording import isolated
from leagues.models import League
from leagues.standings.queries.movement import add_movement
from leagues.standings.queries.rows import Table
from leagues.standings.queries.table import board_table

WALL_ROWS = 10
EMBEDDED_ROWS = 50
PASTED_ROWS = 100
PRINTED_ROWS = 300


def wall_clock(league: League) -> str:
    return f"{timezone.localtime(timezone=league.zone):%H:%M}"


def frameable(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponseBase]:
    """Only a page with no form and no button may be framed."""
    allowed = csp_replace({"frame-ancestors": ["*"]})
    return require_safe(xframe_options_exempt(allowed(view)))


@frameable
def embed(request: HttpRequest, address: str) -> HttpResponse:
    """For someone who has the league's address already, so its rows can be links."""
    return _embedded(get_public_visit_or_403(request, address), has_links=True)


@frameable
def embedded_table(request: HttpRequest, token: str) -> HttpResponse:
    """By an address of its own, which must not lead to an unlisted league."""
    league = League.objects.filter(embed_token=token, closed=False).first()
    if league is None:
        return render(request, "leagues/standings/embed_gone.html", status=404)
    return _embedded(Visit(request, league, Role.STRANGER), has_links=league.listed)


def _embedded(visit: Visit, has_links: bool) -> HttpResponse:
    table = board_table(visit.league, visit.board, tag=params.tag(visit.request))
    page = Paginator(table.ranked, EMBEDDED_ROWS).get_page(visit.request.GET.get("page"))
    add_movement(table)
    context = {"table": table, "page": page, "unlinked": not has_links}
    return visit.render("leagues/standings/embed.html", context)


@require_safe
def printout(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_public_visit_or_403(request, address)
    on = params.date(request, "on")
    day = on or visit.league.today()
    table = board_table(visit.league, visit.board, on, params.tag(request))
    title = visit.league.name
    if not visit.board.is_overall:
        title += f": {visit.board.name}"
    if table.tag:
        title += f" ({table.tag})"
    context = {
        "title": title,
        "table": table,
        "page": Paginator(table.ranked, PRINTED_ROWS).get_page(request.GET.get("page")),
        "day": day,
        "text": _as_text(f"{title}, {format_date(day, 'j M Y')}", table),
    }
    return visit.render("leagues/standings/printout.html", context)


def _as_text(heading: str, table: Table) -> str:
    lines = [heading]
    for row in table.ranked[:PASTED_ROWS]:
        line = f"{row.rank}. {isolated(row.name)} {row.rating:.{table.system.decimals}f}"
        if row.provisional:
            line += "?"
        lines.append(line)
    return "\n".join(lines)
