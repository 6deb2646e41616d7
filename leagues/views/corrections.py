"""Correct, void and restore matches, and read and undo the audit trail."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from leagues import params
from leagues.access import Role, enter
from leagues.forms.base import posted
from leagues.forms.match import MatchForm
from leagues.queries import audit, log, matches, preview
from leagues.results import Refusal
from leagues.services import undo as undoing
from leagues.services.matches import Conflict, edit_match, set_void
from leagues.views.entry import form_context
from ratings.database import snapshot


def edit(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter(request, address, Role.ORGANISER)
    league = visit.league
    match = get_object_or_404(league.matches, pk=pk)
    form = MatchForm(league, posted(request), match=match)
    context: dict[str, Any] = {}
    if form.is_valid() and "save" in request.POST:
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
            result = None if match.void else form.result
            context["shifts"] = preview.of_match(match, result, form.moved_after())
            context["previewed"] = True
    context |= form_context(form) | {"line": matches.lines(league, None, [match])[0]}
    return visit.render(params.fragment(request, "correct.html", "entry"), context)


def void(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    """Void a match that counts, or restore one that is void."""
    visit = enter(request, address, Role.ORGANISER)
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
        "line": matches.lines(league, None, [match])[0],
        "shifts": preview.of_match(match, log.result_of(match) if match.void else None),
    }
    return visit.render("void.html", context)


@require_safe
def corrections(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address)
    page = audit.trail(visit.league, params.number(request, "before"), public=True)
    return visit.render("corrections.html", {"page": page})


@require_safe
def trail(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address, Role.ORGANISER)
    before, match = params.number(request, "before"), params.number(request, "match")
    return visit.render(
        "manage/audit.html", {"page": audit.trail(visit.league, before, False, match)}
    )


def undo(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter(request, address, Role.ORGANISER)
    league = visit.league
    entry = get_object_or_404(league.audit, pk=pk, action__in=audit.UNDOABLE)
    if request.method == "POST":
        undoing.undo(league, visit.actor, entry)
        messages.success(request, "Undone. Every rating is up to date.")
        return redirect(league.url("audit"))
    context: dict[str, Any] = {"told": audit.tell(league, [entry])[0]}
    if entry.action in audit.MATCH_ACTIONS:
        try:
            match, result, after, is_void = undoing.reversal(league, entry)
            context["shifts"] = preview.of_match(match, None if is_void else result, after)
        except Refusal as refusal:
            context["refusal"] = refusal
    return visit.render("manage/undo.html", context)
