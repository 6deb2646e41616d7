"""One fixture, which anyone can read and an organiser can change."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from leagues.competitions.forms.presence import ChangePlacesForm
from leagues.competitions.forms.running import SwapForm
from leagues.competitions.queries.display.fixtures import FixtureDisplay
from leagues.competitions.queries.open_fixtures import matches_to_attach
from leagues.competitions.rules.fixtures import FixtureState
from leagues.competitions.services.rounds import swap
from leagues.competitions.views.pages import CompetitionPage, get_page_or_404
from leagues.core.access import get_editable_visit_or_403, get_visit_or_403
from leagues.core.forms import refusals_on
from leagues.core.match_display import display_matches


@require_safe
def fixture(request: HttpRequest, address: str, pk: int, number: int) -> HttpResponse:
    page = get_page_or_404(get_visit_or_403(request, address), pk)
    return fixture_page(page, get_fixture_or_404(page, number))


@require_POST
def swap_pairing(request: HttpRequest, address: str, pk: int, number: int) -> HttpResponse:
    page = get_page_or_404(get_editable_visit_or_403(request, address), pk)
    fixture_state = get_fixture_or_404(page, number)
    form = SwapForm(page.labels, fixture_state, request.POST)
    if form.is_valid():
        with refusals_on(form):
            swap(page.competition, page.visit.actor, *form.slots())
            messages.success(request, "The pairing is changed.")
            return redirect(page.competition.url("fixture", number))
    return fixture_page(page, fixture_state, form)


def get_fixture_or_404(page: CompetitionPage, number: int) -> FixtureState:
    if page.competition.is_draft or number not in page.state.progress.fixtures:
        raise Http404
    return page.state.progress.fixtures[number]


def fixture_page(
    page: CompetitionPage,
    fixture_state: FixtureState,
    form: SwapForm | None = None,
    places_form: ChangePlacesForm | None = None,
) -> HttpResponse:
    visit, state, number = page.visit, page.state, fixture_state.number
    context: dict[str, Any] = {"fixture": FixtureDisplay(page.labels, fixture_state)}
    if page.can_mix or places_form:
        context["places_form"] = places_form or ChangePlacesForm(page.labels, fixture_state, None)
    if visit.can_edit:
        context["form"] = form or SwapForm(page.labels, fixture_state, None)
        if fixture_state.is_ready:
            matches = matches_to_attach(state, fixture_state)
            context["attachable"] = display_matches(visit.league, None, matches)
    if match := state.rows[number].match:
        [context["display"]] = display_matches(visit.league, None, [match])
    context["misfit"] = state.misfits.get(number)
    return page.render("fixture.html", context)
