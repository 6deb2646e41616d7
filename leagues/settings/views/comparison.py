"""Compare rating systems on the league's own matches, and switch to one."""

from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect

from leagues.core.access import Right, Visit, get_visit_or_403
from leagues.core.errors import Refusal
from leagues.settings.forms import SwitchSystemForm
from leagues.settings.queries.comparison import (
    TOP_PLAYERS_SHOWN,
    comparison_for,
    comparison_report,
    system_label,
)
from leagues.settings.queries.projections import rated_by, table_of
from leagues.settings.services.leagues import change_settings, check_log_suits_system
from leagues.standings.queries.previews import compared_with_now
from leagues.standings.queries.table import board_table
from ratings.database import snapshot
from ratings.engine import Comparison, moments

TEMPLATE = "leagues/settings/compare.html"
GAP = b"<!-- the work goes here -->"


def compare(request: HttpRequest, address: str) -> HttpResponse | StreamingHttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    if request.method == "POST":
        return _switch_system(visit)
    try:
        comparison = comparison_for(visit.league)
    except Refusal as refusal:
        return visit.render(TEMPLATE, {"refusal": refusal})
    get_token(request)  # the cookie leaves with the headers, before the forms are made
    empty_page = visit.render(TEMPLATE, {}).content
    parts = _page_in_parts(visit, comparison, empty_page)
    return StreamingHttpResponse(parts, headers={"X-Accel-Buffering": "no"})


def _page_in_parts(visit: Visit, comparison: Comparison, empty_page: bytes) -> Iterator[bytes]:
    """Sent as it is made, so that a long log shows progress with no job queue or script."""
    head, _, foot = empty_page.partition(GAP)
    yield head
    for done, _ in enumerate(comparison.run(), start=1):
        progress = {"done": done, "total": len(comparison.systems)}
        yield visit.render(f"{TEMPLATE}#step", progress).content
    report = comparison_report(visit.league, comparison)
    yield visit.render(f"{TEMPLATE}#report", {"report": report}).content
    yield foot


def _switch_system(visit: Visit) -> HttpResponse:
    form = SwitchSystemForm(visit.request.POST)
    if not form.is_valid():
        raise Refusal("Those settings cannot be read. Compare again.", code="bad_settings")
    system = form.chosen_system()
    if "confirmed" not in visit.request.POST:
        return _ask_first(visit, form)
    parameters = {system.key: form.parameters()}
    change_settings(visit.league, visit.actor, system=system.key, parameters=parameters)
    messages.success(visit.request, f"The whole history is now rated by {system_label(system)}.")
    return redirect(visit.league)


def _ask_first(visit: Visit, form: SwitchSystemForm) -> HttpResponse:
    league, system = visit.league, form.chosen_system()
    switched = rated_by(league, system.key, form.parameters())
    with snapshot():
        check_log_suits_system(switched)
        projection = table_of(switched)
        context = {
            "form": form,
            "label": system_label(system),
            "current_label": system_label(league.rating_system),
            "preview": compared_with_now(league, projection, moments.BEGINNING),
            "tables": {
                "Now": board_table(league, visit.overall_board).ranked[:TOP_PLAYERS_SHOWN],
                "Afterwards": projection.table.ranked[:TOP_PLAYERS_SHOWN],
            },
        }
        return visit.render("leagues/settings/switch.html", context)
