"""Read the audit trail and the public corrections, and undo an entry."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from leagues.audit.forms import TrailForm
from leagues.audit.queries.previews import preview_undoing
from leagues.audit.queries.trail import describe_entries, trail_page
from leagues.audit.queries.undoing import UNDOABLE
from leagues.audit.services import undo_audit_entry
from leagues.core import params
from leagues.core.access import Right, get_editable_visit_or_403, get_visit_or_403
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.models import AuditEntry, League
from leagues.transfer.queries.receipts import receipt_of
from leagues.transfer.queries.undo_plan import boards_that_go, competitions_after_undo


@require_safe
def corrections(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    page = trail_page(visit.league, params.number(request, "before"), public=True)
    return visit.render("leagues/audit/corrections.html", {"page": page})


@require_safe
def trail(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    form = TrailForm(visit.league, request.GET)
    before = params.number(request, "before")
    page = trail_page(visit.league, before, public=False, wanted=form.chosen())
    return visit.render("leagues/audit/trail.html", {"page": page, "form": form})


def undo(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    entry = get_object_or_404(league.audit, pk=pk, event__in=UNDOABLE)
    if request.method == "POST":
        undo_audit_entry(league, visit.actor, entry)
        messages.success(request, "Undone. Every rating is up to date.")
        return redirect(league.url("audit"))
    [line] = describe_entries(league, [entry])
    context: dict[str, Any] = {
        "line": line,
        "is_merge": entry.event == Event.PLAYER_MERGED,
        "is_turn": entry.event == Event.RESULTS_TURNED,
        "is_sweep": entry.event == Event.ENTRIES_VOIDED,
        "is_import": entry.event == Event.IMPORT_DONE,
    }
    if entry.event == Event.IMPORT_DONE:
        context |= _import_context(league, entry)
    if line.obstacle:
        context["refusal"] = line.obstacle.label
    else:
        try:
            context["preview"] = preview_undoing(league, entry)
        except Refusal as refusal:
            context["refusal"] = refusal
    return visit.render("leagues/audit/undo.html", context)


def _import_context(league: League, entry: AuditEntry) -> dict[str, Any]:
    """What undoing an import would take back, besides its matches."""
    receipt = receipt_of(entry)
    settings_before, _settings_after = receipt.settings
    return {
        "receipt": receipt,
        "restores_settings": bool(settings_before or receipt.starts),
        "boards": boards_that_go(league, entry),
        "competitions": competitions_after_undo(league, entry),
    }
