"""The evening as every phone and the TV show it. Each asks again every few seconds."""

from http import HTTPStatus
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from leagues.competitions.queries.open_fixtures import tonights_evening
from leagues.core import params
from leagues.core.access import Visit, get_public_visit_or_403, get_visit_or_403
from leagues.models import Competition
from leagues.standings.views.displays import wall_clock
from leagues.tonight.queries import display_evening, results_of
from leagues.tonight.views.proposals import proposals_page
from leagues.tonight.views.running import people_page
from ratings.database import batches

RESULTS_SHOWN = 12
PAGE_SIZE = 30
WALL_GAMES = 8
WALL_RESULTS = 4
WALL_SECONDS = 4
REFRESHES_A_SCREEN = 3


@require_safe
def tonight(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    evening = tonights_evening(visit.league)
    if params.is_htmx(request):
        return _news(visit, evening)
    if "kind" in request.GET or "fair" in request.GET:
        return proposals_page(visit, is_on=evening is not None)
    if evening:
        return visit.render("leagues/tonight/evening.html", _evening_context(evening))
    if visit.can_log:
        return people_page(visit, None)
    return proposals_page(visit, awaits_evening=True)


def _news(visit: Visit, evening: Competition | None) -> HttpResponse:
    """A page says which version of the league it shows, if it shows an evening."""
    seen = visit.request.GET.get("seen")
    if bool(seen) != bool(evening):
        return HttpResponseClientRefresh()
    if evening is None or seen == visit.league.version:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return visit.render("leagues/tonight/evening.html#evening", _evening_context(evening))


def _evening_context(evening: Competition) -> dict[str, Any]:
    results = results_of(evening, RESULTS_SHOWN + 1)
    return {
        "evening": display_evening(evening),
        "displays": results[:RESULTS_SHOWN],
        "has_more": len(results) > RESULTS_SHOWN,
    }


@require_safe
def wall(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_public_visit_or_403(request, address)
    context: dict[str, Any] = {
        "clock": wall_clock(visit.league),
        "seconds": WALL_SECONDS,
    }
    if evening := tonights_evening(visit.league):
        display = display_evening(evening)
        screens = list(batches(display.in_play, WALL_GAMES)) or [[]]
        turns = REFRESHES_A_SCREEN * len(screens)
        turn = (params.number(request, "page") or 0) % turns
        index = turn // REFRESHES_A_SCREEN
        context |= {
            "evening": display,
            "fixtures": screens[index],
            "displays": results_of(evening, WALL_RESULTS),
            "number": index + 1,
            "count": len(screens),
            "next": (turn + 1) % turns,
        }
    return visit.render("leagues/tonight/wall.html", context)


@require_safe
def earlier(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    evenings = visit.league.competitions.evenings().select_related("game")
    played = Count("fixtures", filter=Q(fixtures__match__void=False))
    page = Paginator(evenings.annotate(played=played), PAGE_SIZE).get_page(request.GET.get("page"))
    return visit.render("leagues/tonight/earlier.html", {"page": page})
