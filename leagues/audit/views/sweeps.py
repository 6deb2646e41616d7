"""Preview and void all that one player or phone has sent since a given time."""

import datetime as dt
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from leagues.audit.forms import SweepForm
from leagues.core import params
from leagues.core.access import Visit, get_editable_visit_or_403
from leagues.core.change import changing
from leagues.core.match_display import display_matches
from leagues.core.senders import Sender, SenderNames
from leagues.core.wording import counted
from leagues.matches.queries.sweeps import MOST_SWEPT, entries_of, preview_sweep
from leagues.matches.services.sweeps import void_entries
from leagues.personal.queries.links import links_of
from leagues.personal.services import revoke_link

USUAL_REACH = dt.timedelta(days=7)
MOST_LISTED = 100


def sweep(request: HttpRequest, address: str, who: str) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    sender = Sender.from_key(who)
    if sender is None:
        raise Http404
    with timezone.override(visit.league.zone):
        usual_first_day = timezone.localdate() - USUAL_REACH
        usual_data = {"since": f"{usual_first_day}T00:00:00"}
        form = SweepForm(request.POST or request.GET or usual_data)
        if form.is_valid() and "void" in request.POST:
            since = form.cleaned_data["since"]
            if request.POST.get("shown_since") == since.isoformat():
                return _void(visit, sender, since)
            messages.error(request, "The time has changed, so nothing is voided yet. Check again.")
        context: dict[str, Any] = {"form": form, "sender": sender}
        context["name"] = sender.name(SenderNames(visit.league))
        if form.is_valid():
            context |= _preview_context(visit, sender, form.cleaned_data["since"])
        return visit.render("leagues/audit/sweep.html", context)


def _preview_context(visit: Visit, sender: Sender, since: dt.datetime) -> dict[str, Any]:
    league = visit.league
    matches = list(entries_of(league, sender, since)[:MOST_SWEPT])
    if not matches:
        return {}
    return {
        "shown_since": since.isoformat(),
        "count": len(matches),
        "displays": display_matches(league, None, matches[:MOST_LISTED]),
        "preview": preview_sweep(league, matches),
        "has_link": sender.player_id and links_of(league, sender.player_id).exists(),
    }


def _void(visit: Visit, sender: Sender, since: dt.datetime) -> HttpResponse:
    request, league = visit.request, visit.league
    latest_shown = params.whole_number(request.POST.get("latest", "")) or 0
    with changing(league, visit.actor):
        count = void_entries(league, visit.actor, sender, since, latest_shown)
        message = f"Voided {counted(count, 'result')}. Every rating is up to date."
        if sender.player_id and "revoke" in request.POST:
            revoke_link(league, visit.actor, sender.player_id)
            message += " Their link is revoked."
    messages.success(request, message)
    if entries_of(league, sender, since).exists():
        messages.error(request, "They have sent more than that preview showed. Here is the rest.")
        return redirect(f"{request.path}?since={since:%Y-%m-%dT%H:%M:%S}")
    return redirect(league.url("audit"))
