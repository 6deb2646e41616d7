from http import HTTPStatus
from itertools import chain, zip_longest
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.competitions.views.displays import bracket_screens
from leagues.core import params
from leagues.core.access import Visit, get_public_visit_or_403, get_visit_or_403
from leagues.core.addresses import full_url, is_loopback, qr_code
from leagues.live.queries import LiveEvent, latest_results, live_evening, live_events
from leagues.standings.queries.rows import Table, TableRow
from leagues.standings.queries.table import add_movement, board_table
from leagues.standings.views.displays import WALL_ROWS, wall_clock

RESULTS_SHOWN = 6
WALL_FIXTURES = 2


@require_safe
def on_now(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    league = visit.league
    if params.is_htmx(request) and request.GET.get("seen") == league.version:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = {
        "evening": live_evening(league),
        "events": live_events(league),
        "results": latest_results(league, visit.overall_board, RESULTS_SHOWN),
    }
    return visit.render(params.fragment(request, "leagues/live/on_now.html", "live"), context)


@require_safe
def wall(request: HttpRequest, address: str) -> HttpResponse:
    """It turns through the pages of the table, and then through the brackets that are live."""
    visit = get_public_visit_or_403(request, address)
    table = board_table(visit.league, visit.board, tag=params.tag(request))
    pages = Paginator(table.ranked, WALL_ROWS)
    events = [event for event in live_events(visit.league) if _suits_the_board(visit, event)]
    brackets = []
    for event in events:
        for bracket in bracket_screens(event.labels):
            brackets.append({"competition": event.competition, "bracket": bracket})

    count = pages.num_pages + len(brackets)
    number = min(params.number(request, "page") or 1, count)
    context: dict[str, Any] = {"number": number, "count": count, "next": number % count + 1}
    context["clock"] = wall_clock(visit.league)
    if number > pages.num_pages:
        context |= brackets[number - pages.num_pages - 1]
    else:
        context |= _table_screen(visit, table, pages.page(number), events)
    return visit.render("leagues/live/wall.html", context)


def _suits_the_board(visit: Visit, event: LiveEvent) -> bool:
    return not visit.board.is_game or event.competition.game_id == visit.board.pk


def _table_screen(
    visit: Visit, table: Table, page: "Page[TableRow]", events: list[LiveEvent]
) -> dict[str, Any]:
    add_movement(table, [row.id for row in page])
    return {
        "table": table,
        "page": page,
        "to_play": _to_play(visit, events)[:WALL_FIXTURES],
        "results": latest_results(visit.league, visit.board, RESULTS_SHOWN),
        "qr_code": _qr_code(visit),
    }


def _to_play(visit: Visit, events: list[LiveEvent]) -> list[FixtureDisplay]:
    """Tonight's come first, and then one from each competition in turn. Nobody has two."""
    evening = live_evening(visit.league)
    tonight = [*evening.in_play, *evening.next_on] if evening else []
    in_turn = chain(*zip_longest(*(event.to_play for event in events)))
    fixtures = []
    busy: set[int] = set()
    for fixture in [*tonight, *filter(None, in_turn)]:
        if busy.isdisjoint(fixture.players):
            fixtures.append(fixture)
            busy.update(fixture.players)
    return fixtures


def _qr_code(visit: Visit) -> str:
    """None is shown that a phone could not open."""
    league = visit.league
    if not league.has_qr_on_tv or league.closed:
        return ""
    url = full_url(visit.request, league.get_absolute_url())
    return "" if is_loopback(url) else qr_code(url)
