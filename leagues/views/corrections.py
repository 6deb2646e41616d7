"""Correct, void and restore matches, and read and undo the audit trail."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from leagues import params
from leagues.access import Role, enter, enter_to_change
from leagues.forms.base import posted
from leagues.forms.match import MatchForm
from leagues.models import Action, Match
from leagues.queries import audit, log, matches, preview, roster
from leagues.queries.undoing import MATCH_ACTIONS, UNDOABLE
from leagues.results import Refusal
from leagues.services import undo as undoing
from leagues.services.matches import Conflict, edit_match, set_void
from leagues.views.picker import form_context
from ratings.database import snapshot


def edit(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter_to_change(request, address)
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
    context |= form_context(form) | {"line": matches.lines(league, None, [match])[0]}
    return visit.render(params.fragment(request, "correct.html", "entry"), context)


def _preview(match: Match, form: MatchForm) -> dict[str, Any]:
    names, games = roster.names(match.league), {board.pk: board.name for board in form.boards}
    moment = log.moment_for(match, form.result.date, form.moved_after())
    after = audit.match_facts(form.result.as_json(), names, games, public=False)
    if moment and form.result.date == match.date:
        after.append("moved within its day")
    return {
        "previewed": form.fingerprint(),
        "before": audit.match_facts(log.result_of(match).as_json(), names, games, public=False),
        "after": after,
        "preview": preview.of_match(match, None if match.void else form.result, moment),
    }


def void(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    """Void a match that counts, or restore one that is void."""
    visit = enter_to_change(request, address)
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
        "preview": preview.of_match(match, log.result_of(match) if match.void else None),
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
    page = audit.trail(
        visit.league,
        params.number(request, "before"),
        public=False,
        match=params.number(request, "match"),
        player=params.number(request, "player"),
    )
    return visit.render("manage/audit.html", {"page": page})


def undo(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter_to_change(request, address)
    league = visit.league
    entry = get_object_or_404(league.audit, pk=pk, action__in=UNDOABLE)
    if request.method == "POST":
        undoing.undo(league, visit.actor, entry)
        messages.success(request, "Undone. Every rating is up to date.")
        return redirect(league.url("audit"))
    [told] = audit.tell(league, [entry])
    context = {"told": told, "refusal": told.obstacle, "is_turn": entry.action == Action.TURNED}
    if entry.action in MATCH_ACTIONS and not told.obstacle:
        match, result, moment, is_void = undoing.reversal(league, entry)
        try:
            context["preview"] = preview.of_match(match, None if is_void else result, moment)
        except Refusal as refusal:
            context["refusal"] = refusal
    return visit.render("manage/undo.html", context)
