from http import HTTPStatus
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.views.displays import bracket_screens, sole_champion
from leagues.core import params
from leagues.core.access import Visit, get_public_visit_or_403, get_visit_or_403
from leagues.core.addresses import full_url, is_loopback, qr_code
from leagues.live.queries import (
    just_finished,
    latest_results,
    live_competitions,
    live_evening,
    next_to_play,
    unlisted_count,
)
from leagues.standings.queries.movement import add_movement
from leagues.standings.queries.table import board_table
from leagues.standings.views.displays import WALL_ROWS, wall_clock
from ratings.database import batches

RESULTS_SHOWN = 6
LOWER_PAGES_IN_A_ROW = 2  # and then the TV goes back to the top of the table

Screen = dict[str, Any]  # a page of the table or a bracket, as the template takes it


@require_safe
def on_now(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    league, board = visit.league, visit.overall_board
    # An evening lapses, and a deadline passes, with no change to the league.
    seen = f"{league.version}.{league.today()}.{league.has_recent_evening}"
    if params.is_htmx(request) and request.GET.get("seen") == seen:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    competitions = live_competitions(board, visit.me)
    context = {
        "seen": seen,
        "evening": live_evening(board),
        "competitions": competitions,
        "unlisted_count": unlisted_count(board, competitions),
        "results": latest_results(board, RESULTS_SHOWN),
    }
    return visit.render(params.fragment(request, "leagues/live/on_now.html", "live"), context)


@require_safe
def wall(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_public_visit_or_403(request, address)
    board = visit.board
    table = board_table(visit.league, board, tag=params.tag(request))
    pages = Paginator(table.ranked, WALL_ROWS)
    competitions = live_competitions(board)
    results = latest_results(board, RESULTS_SHOWN)
    under_way = [live.labels for live in competitions]
    brackets = _bracket_screens(under_way + just_finished(board, results))
    screens = _screens(pages.num_pages, brackets)

    number = min(params.number(request, "page") or 1, len(screens))
    screen = screens[number - 1]
    context = {"next": number % len(screens) + 1, "clock": wall_clock(visit.league)} | screen
    if "bracket" in screen:
        return visit.render("leagues/live/wall.html", context)

    add_movement(table)
    context |= {
        "table": table,
        "page": pages.page(screen["page_number"]),
        "to_play": next_to_play(board, competitions),
        "results": results,
        "qr_code": _qr_code(visit),
    }
    return visit.render("leagues/live/wall.html", context)


def _screens(page_count: int, brackets: list[Screen]) -> list[Screen]:
    """However long the table is, its top and the brackets come round every few screens."""
    lower_pages = list(batches(range(2, page_count + 1), LOWER_PAGES_IN_A_ROW))
    screens = []
    for numbers in lower_pages or [[]]:
        screens += [{"page_number": number} for number in (1, *numbers)]
        screens += brackets
    return screens


def _bracket_screens(competitions: list[Labels]) -> list[Screen]:
    screens = []
    for labels in competitions:
        heading = {"competition": labels.state.competition, "champion": sole_champion(labels)}
        for bracket in bracket_screens(labels):
            screens.append(heading | {"bracket": bracket})
    return screens


def _qr_code(visit: Visit) -> str:
    """None is shown that a phone could not open."""
    league = visit.league
    if not league.has_qr_on_tv or league.closed:
        return ""
    url = full_url(visit.request, league.get_absolute_url())
    return "" if is_loopback(url) else qr_code(url)
