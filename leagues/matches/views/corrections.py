"""Correct, void and restore matches."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from leagues.core import log, params, roster
from leagues.core.access import get_editable_visit_or_403
from leagues.core.errors import Refusal
from leagues.core.forms import posted
from leagues.core.match_display import display_matches, match_facts
from leagues.matches.forms.match import MatchForm
from leagues.matches.queries import preview_correction
from leagues.matches.services.corrections import Conflict, edit_match, set_void
from leagues.matches.views.picker import form_context
from leagues.models import Match
from ratings.database import snapshot


def edit(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    match = get_object_or_404(league.matches, pk=pk)
    form = MatchForm(league, posted(request), match=match)
    context: dict[str, Any] = {}
    wants_saving = "save" in request.POST
    if form.is_valid() and wants_saving and request.POST.get("previewed") == form.fingerprint():
        try:
            version = form.cleaned_data["version"]
            edit_match(league, visit.actor, pk, version, form.result, form.moved_after())
            messages.success(request, "Corrected. Every rating is up to date.")
            return params.go_to(request, league.url("match", pk))
        except Conflict as conflict:
            context["conflict"] = conflict
        except Refusal as refusal:
            form.refuse(refusal)
    elif form.is_valid():
        with snapshot():
            context = _preview(match, form) | {"is_new_preview": wants_saving}
    context |= form_context(form) | {"line": display_matches(league, None, [match])[0]}
    return visit.render(params.fragment(request, "leagues/matches/correct.html", "entry"), context)


def _preview(match: Match, form: MatchForm) -> dict[str, Any]:
    names, games = roster.names(match.league), {board.pk: board.name for board in form.boards}
    moment = log.moment_for(match, form.result.date, form.moved_after())
    after = match_facts(form.result.as_json(), names, games, public=False)
    if moment and form.result.date == match.date:
        after.append("moved within its day")
    return {
        "previewed": form.fingerprint(),
        "before": match_facts(log.result_of(match).as_json(), names, games, public=False),
        "after": after,
        "preview": preview_correction(match, None if match.void else form.result, moment),
    }


def void(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    """Void a match that counts, or restore one that is void."""
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    match = get_object_or_404(league.matches, pk=pk)
    if request.method == "POST":
        version = next(iter(params.whole_numbers(request.POST.get("version", ""))), 0)
        set_void(league, visit.actor, [pk], not match.void, version)
        messages.success(
            request, f"{'Restored' if match.void else 'Voided'}. Ratings are up to date."
        )
        return redirect(league.url("match", pk))
    context = {
        "verb": "Restore" if match.void else "Void",
        "line": display_matches(league, None, [match])[0],
        "preview": preview_correction(match, log.result_of(match) if match.void else None),
    }
    return visit.render("leagues/matches/void.html", context)
