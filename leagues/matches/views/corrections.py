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
from leagues.matches.forms.corrections import ConfirmationForm, CorrectionForm, VoidForm
from leagues.matches.queries.previews import preview_correction
from leagues.matches.queries.reviews import display_reviews
from leagues.matches.services.corrections import correct_match, set_void
from leagues.matches.services.states import Conflict
from leagues.matches.views.picker import form_context
from leagues.models import League, Match
from ratings.database import snapshot


def correct(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    """A correction is saved only if it is just what its preview showed."""
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    match = get_object_or_404(league.matches, pk=pk)
    form = CorrectionForm(match, posted(request))
    context: dict[str, Any] = {}
    pressed_save = "save" in request.POST
    if form.is_valid() and pressed_save and ConfirmationForm(request.POST).confirms(form):
        try:
            version = form.cleaned_data["version"]
            correct_match(league, visit.actor, pk, version, form.result, form.moved_after())
        except Conflict as conflict:
            context["conflict"] = conflict
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, "Corrected. Every rating is up to date.")
            return params.go_to(request, _page_after(request, match))
    elif form.is_valid():
        with snapshot():
            context |= _preview_context(form)
        context["is_new_preview"] = pressed_save

    [review] = display_reviews(league, [match], None)
    context |= {"review": review, "display": review.display}
    context |= form_context(form, visit)
    template = params.fragment(request, "leagues/matches/correct.html", "entry")
    return visit.render(template, context)


def correction_url(league: League, matches: list[int]) -> str:
    """To correct these in turn, and then go back to the results to check."""
    if not matches:
        return league.url("to_check")
    first, *others = matches
    return f"{league.url('correct', first)}?then={','.join(map(str, others))}"


def _page_after(request: HttpRequest, match: Match) -> str:
    if "then" in request.GET:
        return correction_url(match.league, params.whole_numbers(request.GET["then"]))
    return match.league.url("match", match.pk)


def _preview_context(form: CorrectionForm) -> dict[str, Any]:
    match = form.match
    league = match.league
    names = roster.names(league)
    games = {board.pk: board for board in form.boards}
    before = match_facts(league, log.result_of(match).as_json(), names, games, public=False)
    after = match_facts(league, form.result.as_json(), names, games, public=False)
    new_moment = log.moment_for(match, form.result.date, form.moved_after())
    if new_moment and form.result.date == match.date:
        after.append("moved within its day")
    counted_result = None if match.is_struck_out else form.result
    return {
        "previewed": form.fingerprint(),
        "before": before,
        "after": after,
        "preview": preview_correction(match, counted_result, new_moment),
    }


def void(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    """Void a match that counts, or restore one that is void."""
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    match = get_object_or_404(league.matches, pk=pk)
    is_voiding = not match.is_struck_out
    if request.method == "POST":
        version = VoidForm(request.POST).version_shown()
        set_void(league, visit.actor, [pk], is_voiding, version)
        messages.success(request, void_message(is_voiding))
        return redirect(league.url("match", pk))

    [display] = display_matches(league, None, [match])
    if is_voiding:
        verb = "Reject" if match.is_under_review else "Void"
        preview = preview_correction(match, None)
    else:
        verb = "Restore"
        preview = preview_correction(match, display.result)
    context = {"verb": verb, "display": display, "preview": preview}
    return visit.render("leagues/matches/void.html", context)


def void_message(is_voided: bool) -> str:
    if is_voided:
        return "Voided. Ratings are up to date."
    return "Restored. Ratings are up to date."
