"""Who is at a mixer, and two people changing places in one or on a club night."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from leagues.competitions.forms.presence import ChangePlacesForm, PresenceForm
from leagues.competitions.services.presence import change_presence, swap_people
from leagues.competitions.views.fixtures import fixture_page, get_fixture_or_404
from leagues.competitions.views.pages import get_page_or_404
from leagues.core.access import Right, get_editable_visit_or_403, get_visit_or_403
from leagues.core.forms import posted, refusals_on


def people(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    page = get_page_or_404(get_editable_visit_or_403(request, address), pk)
    state = page.state
    if not state.kind.mixes or state.kind.is_evening or page.competition.is_draft:
        raise Http404
    form = PresenceForm(state.league, state.players_of(state.progress.present), posted(request))
    if form.is_valid():
        with refusals_on(form):
            change_presence(page.competition, page.visit.actor, form.coming(), form.going())
            messages.success(request, "Saved. The next round is paired among those who are here.")
            return redirect(page.competition)
    return page.render("people.html", {"form": form})


@require_POST
def change_places(request: HttpRequest, address: str, pk: int, number: int) -> HttpResponse:
    page = get_page_or_404(get_visit_or_403(request, address, Right.LOG), pk)
    if not page.state.kind.is_evening and not page.can_mix:
        raise PermissionDenied
    fixture = get_fixture_or_404(page, number)
    form = ChangePlacesForm(page.labels, fixture, request.POST)
    if form.is_valid():
        with refusals_on(form):
            swap_people(page.competition, page.visit.actor, number, **form.cleaned_data)
            messages.success(request, "They have changed places.")
            return redirect(page.competition)
    return fixture_page(page, fixture, places_form=form)
