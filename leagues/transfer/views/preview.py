"""Preview an uploaded file, and import it."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from leagues.core.access import Visit, get_editable_visit_or_403
from leagues.core.wording import counted
from leagues.models import Upload
from leagues.transfer.forms.choices import ChoicesForm, role_menu
from leagues.transfer.queries import import_preview
from leagues.transfer.queries.again.wording import Narrator
from leagues.transfer.queries.import_plan import ImportPlan
from leagues.transfer.queries.whole_league_import import NeedsNewLeague
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.readers.errors import Question
from leagues.transfer.services.imports import PreviewOutOfDate, import_as_new_league, import_file
from leagues.transfer.services.previews import (
    forget_preview,
    forget_reading,
    preview_upload,
    read_upload,
)
from leagues.transfer.services.uploads import find_upload

MOST_PROBLEMS_SHOWN = 30
MOST_CHANGES_SHOWN = 50
MOST_NEW_PLAYERS_SHOWN = 200
MOST_NAMES_OFFERED = 1000


def preview(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    upload = find_upload(league, pk)
    if upload is None:
        messages.info(request, "That file has been imported already, or has expired.")
        return redirect(league.url("import"))
    form = ChoicesForm(request.GET)
    choices = form.choices(upload.encoding)
    if "choosing" in request.POST and not _confirms(request, choices, upload):
        return _redirect_to_choices(request)
    if request.method == "POST" and form.is_valid():
        response = _confirm(visit, upload, choices)
        if response:
            forget_reading()
            return response
    plan, outcome = preview_upload(league, upload, choices)
    context = {
        "upload": upload,
        "form": form,
        "plan": plan,
        "parsed": plan.parsed,
        "preview": outcome,
        "needs_new_league": isinstance(plan.error, NeedsNewLeague),
    }
    context |= _choices_context(form, plan)
    context |= _changes_context(plan)
    context |= _outcome_context(plan)
    return visit.render("leagues/transfer/import_preview.html", context)


def _confirms(request: HttpRequest, previewed: ImportChoices, upload: Upload) -> bool:
    """Whether Import was pressed with the choices still as they were previewed."""
    if "confirm" not in request.POST:
        return False
    form = ChoicesForm(request.POST)
    if form.is_valid() and form.choices(upload.encoding) == previewed:
        return True
    messages.info(request, "Nothing is imported yet. This is the preview with your new choices.")
    return False


def _redirect_to_choices(request: HttpRequest) -> HttpResponse:
    query = request.POST.copy()
    for name in "csrfmiddlewaretoken", "choosing", "confirm", "previewed":
        query.pop(name, None)
    return redirect(f"{request.path}?{query.urlencode()}")


def _confirm(visit: Visit, upload: Upload, choices: ImportChoices) -> HttpResponse | None:
    """None if the preview must be shown again."""
    request = visit.request
    forget_preview()  # the plan is made afresh, under the league's lock
    parsed = read_upload(visit.league, upload, choices)
    if "new_league" in request.POST and parsed.setup and not parsed.error:
        if not request.user.has_perm("leagues.add_league"):
            raise PermissionDenied
        plan = import_as_new_league(visit.league, visit.actor, parsed, upload)
        return _after_import(request, plan)
    try:
        plan = import_file(
            visit.league,
            visit.actor,
            parsed,
            upload=upload.pk,
            file_name=upload.name,
            previewed=request.POST.get("previewed"),
        )
    except PreviewOutOfDate as refusal:
        messages.error(request, str(refusal))
        return None
    if plan.is_blocked:
        return None
    return _after_import(request, plan)


def _after_import(request: HttpRequest, plan: ImportPlan) -> HttpResponse:
    sentences = [*import_preview.deeds(plan), "The audit trail can undo it."]
    messages.success(request, " ".join(sentences))
    for duplicate, kept in plan.merges:
        messages.info(request, f"{duplicate} and {kept} are still two players. Merge them here.")
    if plan.merges:
        return redirect(plan.merges[0].url(plan.league))
    if plan.matches or plan.changes_matches:
        return redirect(plan.league)
    return redirect(plan.league.url("roster"))


def _changes_context(plan: ImportPlan) -> dict[str, Any]:
    narrator = Narrator(plan.league, plan.parsed)
    answers = plan.parsed.choices.changed_matches
    doubtful = [changed for changed in plan.comparison.changed if changed.is_doubtful]
    # Those still to be answered come first, so that each page of answers brings up the next.
    doubtful.sort(key=lambda changed: changed.match.pk in answers)
    asked = doubtful[:MOST_CHANGES_SHOWN]
    differing = plan.comparison.differing[:MOST_CHANGES_SHOWN]
    asked_ids = {changed.match.pk for changed in asked + differing}
    reordered = [changed.row for changed in plan.comparison.reordered]
    return {
        "doubtful_count": len(doubtful),
        "doubtful": [(each, answers.get(each.match)) for each in narrator.changes(asked)],
        "differing": [(each, answers.get(each.match)) for each in narrator.changes(differing)],
        "other_answers": {match: answers[match] for match in answers if match not in asked_ids},
        "corrections": narrator.changes(plan.corrected[:MOST_CHANGES_SHOWN]),
        "missing": narrator.matches(plan.comparison.missing[:MOST_CHANGES_SHOWN]),
        "reordered": reordered and plan.parsed.name_rows(reordered),
        "out_of_order": plan.parsed.name_rows(plan.comparison.out_of_order),
    }


def _choices_context(form: ChoicesForm, plan: ImportPlan) -> dict[str, Any]:
    """The question that must be answered first, if any, and the choices folded away below it."""
    parsed = plan.parsed
    form.offer_sheets(parsed)
    context: dict[str, Any] = {"role_menu": role_menu(parsed), "guess": "", "asked_option": ""}
    if not parsed.choices.columns:
        context["guess"] = ",".join(column.role for column in parsed.columns)
    if isinstance(plan.error, Question):
        context["asked_option"] = plan.error.option
        context["answers"] = list(plan.error.answers.items())
    context["folded_fields"] = form.folded_fields(plan, context["asked_option"])
    return context


def _outcome_context(plan: ImportPlan) -> dict[str, Any]:
    names = import_preview.names_after_import(plan)
    spellings = import_preview.spellings(plan, names, MOST_PROBLEMS_SHOWN)
    return {
        "additions": import_preview.additions(plan),
        "roster_lines": import_preview.roster_lines(plan, MOST_NEW_PLAYERS_SHOWN),
        "remarks": import_preview.remarks(plan),
        "bad_count": counted(plan.bad_count, plan.parsed.unit),
        "bad_rows": import_preview.bad_rows(plan, MOST_PROBLEMS_SHOWN),
        "left_out": import_preview.left_out_rows(plan),
        "brought_back": import_preview.shown_rows(plan, sorted(plan.parsed.choices.keep_rows)),
        "has_many_bad_rows": plan.bad_count > max(2, len(plan.parsed.matches) / 5),
        "spellings": spellings,
        "has_suggestions": any(spelling.suggestions for spelling in spellings),
        "names": names[:MOST_NAMES_OFFERED],
        "new_players": sorted(plan.new_players)[:MOST_NEW_PLAYERS_SHOWN],
        "system": plan.league.rating_system,
    }
