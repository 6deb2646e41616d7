from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect

from leagues.core.access import Right, Visit, get_visit_or_403
from leagues.core.errors import Refusal
from leagues.settings.queries.comparison import comparison_for, comparison_report, system_label
from leagues.settings.services.leagues import change_settings
from ratings.systems import SYSTEMS
from ratings.systems.base import INITIAL

GAP = b"<!-- the work goes here -->"


def compare(request: HttpRequest, address: str) -> HttpResponse | StreamingHttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    if request.method == "POST":
        return _apply(visit)
    try:
        comparison = comparison_for(visit.league)
    except Refusal as refusal:
        return visit.render("leagues/settings/compare.html", {"refusal": refusal})
    get_token(request)  # the cookie leaves with the headers, before the forms are made
    head, _, foot = visit.render("leagues/settings/compare.html", {}).content.partition(GAP)

    def page() -> Iterator[bytes]:
        """Sent as it is made, so that a long log shows progress with no job queue or script."""
        yield head
        for done, _ in enumerate(comparison.run(), start=1):
            yield visit.render(
                "leagues/settings/compare.html#step",
                {"done": done, "total": len(comparison.systems)},
            ).content
        yield visit.render(
            "leagues/settings/compare.html#report",
            {"report": comparison_report(visit.league, comparison)},
        ).content
        yield foot

    return StreamingHttpResponse(page(), headers={"X-Accel-Buffering": "no"})


def _apply(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    try:
        system = SYSTEMS[sent["system"]]
        params = {p.name: float(sent[p.name]) for p in system.parameters if p != INITIAL}
        chosen = system_label(system(params))
    except (KeyError, ValueError) as error:
        raise Refusal(
            "Those settings cannot be read. Compare again.", code="bad_settings"
        ) from error
    change_settings(visit.league, visit.actor, system=system.key, parameters={system.key: params})
    messages.success(visit.request, f"The whole history is now rated by {chosen}.")
    return redirect(visit.league)
