"""Preview an uploaded file, and import it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from leagues.core.access import Visit, get_editable_visit_or_403
from leagues.core.wording import counted
from leagues.transfer.forms.choices import ChoicesForm, role_choices
from leagues.transfer.queries import import_preview
from leagues.transfer.queries.import_plan import ImportPlan, plan_for, read_file_for
from leagues.transfer.readers.errors import Question
from leagues.transfer.services.imports import import_file
from leagues.transfer.services.uploads import find_upload, open_upload

MOST_PROBLEMS_SHOWN = 30
MOST_NEW_PLAYERS_SHOWN = 200
MOST_NAMES_OFFERED = 1000


def preview(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    kept = find_upload(league, pk)
    if kept is None:
        messages.info(request, "That file has been imported already, or has expired.")
        return redirect(league.url("import"))
    form = ChoicesForm(request.GET)
    parsed = read_file_for(league, open_upload(kept), form.choices(kept.encoding))
    if request.method == "POST" and form.is_valid():
        plan = import_file(league, visit.actor, parsed, upload=pk)
        if not plan.is_blocked:
            return _after_import(visit, plan)
    else:
        plan = plan_for(league, parsed)
    context = {"upload": kept, "form": form, "plan": plan, "parsed": parsed}
    context |= _choices_context(form, plan)
    context |= _outcome_context(plan)
    return visit.render("leagues/transfer/import_preview.html", context)


def _after_import(visit: Visit, plan: ImportPlan) -> HttpResponse:
    matches = counted(len(plan.matches), "match")
    players = counted(len(plan.new_players), "new player")
    messages.success(
        visit.request, f"Imported {matches} and {players}. The audit trail can undo it."
    )
    if plan.matches:
        return redirect(visit.league)
    return redirect(visit.league.url("roster"))


def _choices_context(form: ChoicesForm, plan: ImportPlan) -> dict[str, Any]:
    """The question that must be answered first, if any, and the choices folded away below it."""
    form.offer_sheets(plan.parsed)
    asked = ""
    if isinstance(plan.error, Question):
        asked = plan.error.option
    question = None
    if asked in form.fields:  # the columns' roles are asked for with a table, not a field
        question = form[asked]
    return {
        "asked_option": asked,
        "question": question,
        "folded_fields": form.folded_fields(plan, asked),
        "roles": role_choices(plan.parsed),
    }


def _outcome_context(plan: ImportPlan) -> dict[str, Any]:
    names = import_preview.names_after_import(plan)
    outcome = None
    if not plan.error and not plan.is_empty:
        outcome = import_preview.projected_outcome(plan)
    return {
        "bad_rows": import_preview.bad_rows(plan, MOST_PROBLEMS_SHOWN),
        "left_out": import_preview.left_out_rows(plan),
        "spellings": import_preview.spellings(plan, names, MOST_PROBLEMS_SHOWN),
        "names": names[:MOST_NAMES_OFFERED],
        "new_players": sorted(plan.new_players)[:MOST_NEW_PLAYERS_SHOWN],
        "preview": outcome,
        "system": plan.league.rating_system,
    }
