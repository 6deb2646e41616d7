"""Answer a result as one of its players, and decide on results as an organiser."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from leagues.core.access import Right, Visit, get_editable_visit_or_403, get_visit_or_403
from leagues.core.errors import Refusal
from leagues.core.trust import MAX_REASON, Review
from leagues.core.wording import counted
from leagues.matches.forms.reviews import AnswerForm, versions_in
from leagues.matches.queries.reviews import Answer, display_reviews
from leagues.matches.services.reviews import (
    Objection,
    answer_result,
    decide_results,
    side_with_objector,
)
from leagues.matches.views.corrections import correction_url
from leagues.models import Match

MOST_LISTED = 100  # of each kind
ANSWERED = {
    "": "Confirmed. It counts now.",
    "waiting": "Thank you. It counts when the other side has confirmed it too.",
    "disputed": "Disputed. It does not count unless an organiser accepts it.",
    "flagged": "Passed to the organisers. It counts as it stands until one of them decides.",
    "void": "Withdrawn. It will not count.",
}


def answered(match: Match, answer: Answer) -> str:
    if answer == Answer.COMPLETE:
        return "Your score is added to it."
    if answer == Answer.CONCEDE and not match.void:
        return "Changed to theirs, which is what counts now."
    if match.review == Review.FOR_ORGANISER:
        return "Thank you. It counts when an organiser accepts it."
    return ANSWERED[match.state]


@require_POST
def answer(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.ANSWER)
    form = AnswerForm(request.POST)
    if not form.is_valid():
        message = f"Go back and answer again, in at most {MAX_REASON} characters."
        raise Refusal(message, code="unreadable_answer")
    data = form.cleaned_data
    try:
        visit.require_own_form()
        match = answer_result(
            visit.league,
            visit.actor,
            pk,
            data["version"],
            data["answer"],
            Objection(data["reason"]),
        )
        messages.success(request, answered(match, data["answer"]))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(visit.league.url("my_page"))


def to_check(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    if "theirs" in request.POST:
        for match, version in versions_in(request.POST, "theirs").items():
            side_with_objector(visit.league, visit.actor, match, version)
        messages.success(request, "Corrected and accepted. Every rating is up to date.")
        return redirect(visit.league.url("to_check"))
    if request.method == "POST":
        return _decide(visit)
    matches = visit.league.matches.select_related("fixture__competition").oldest_first()
    for_opponents = matches.in_review(Review.FOR_OPPONENT)
    context = {
        "for_organisers": display_reviews(
            visit.league, matches.for_organisers()[:MOST_LISTED], None
        ),
        "for_opponents": display_reviews(visit.league, for_opponents[:MOST_LISTED], None),
        "most_listed": MOST_LISTED,
    }
    return visit.render("leagues/matches/to_check.html", context)


def _decide(visit: Visit) -> HttpResponse:
    request, league = visit.request, visit.league
    versions = dict(list(versions_in(request.POST, "result").items())[: 2 * MOST_LISTED])
    decision = request.POST.get("decision")
    if not versions or decision not in ("accept", "correct", "reject"):
        messages.error(request, "Tick a result first.")
    elif decision == "correct":
        return redirect(correction_url(league, list(versions)))
    else:
        count = decide_results(league, visit.actor, versions, accepted=decision == "accept")
        if count:
            done = f"{decision.capitalize()}ed {counted(count, 'result')}."
            messages.success(request, f"{done} Every rating is up to date.")
        if count < len(versions):
            passed_over = counted(len(versions) - count, "result")
            messages.error(request, f"Passed over {passed_over} that had changed in the meantime.")
    return redirect(league.url("to_check"))
