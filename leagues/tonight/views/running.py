"""An organiser or a scorekeeper starts the evening, says who is here, and ends it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from leagues.competitions.forms.running import ActionForm
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.queries.open_fixtures import tonights_evening
from leagues.competitions.services import evenings
from leagues.core.access import Right, Visit, get_visit_or_403
from leagues.core.errors import LeagueArchived, Refusal
from leagues.core.forms import posted, refusals_on
from leagues.models import Competition
from leagues.tonight.forms import EveningForm


def people(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.LOG)
    if visit.league.archived:
        raise LeagueArchived
    return people_page(visit, tonights_evening(visit.league))


def people_page(visit: Visit, evening: Competition | None) -> HttpResponse:
    """If another phone has started the evening meanwhile, those who are ticked here join it."""
    request, league = visit.request, visit.league
    if evening is None and request.POST.get("were_here"):
        messages.error(request, "That evening has ended, so nothing was changed.")
        return redirect(league.url("tonight"))
    state = CompetitionState(evening) if evening else None
    form = EveningForm(visit, state, posted(request))
    if form.is_valid():
        with refusals_on(form):
            if evening:
                options = form.options(only_changed=True)
                evenings.change_evening(evening, visit.actor, form.coming(), form.going(), options)
            else:
                options = form.options(only_changed=False)
                evenings.start_evening(league, visit.actor, form.coming(), **options)
            return redirect(league.url("tonight"))
    context = {"form": form, "evening": evening, "to_resume": evenings.evening_to_resume(league)}
    return visit.render("leagues/tonight/people.html", context)


@require_POST
def act(request: HttpRequest, address: str, pk: int, action: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.LOG)
    evening = get_object_or_404(visit.league.competitions.evenings(), pk=pk)
    try:
        match action:
            case "call-off":
                evenings.call_off(evening, visit.actor, ActionForm(request.POST).value("number"))
                messages.success(request, "That game is called off.")
            case "end":
                evenings.end_evening(evening, visit.actor)
                messages.success(request, "The evening has ended.")
            case "resume":
                evenings.resume_evening(evening, visit.actor)
                messages.success(request, "The evening carries on.")
            case _:
                raise Http404
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(visit.league.url("tonight"))
