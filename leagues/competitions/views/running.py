"""An organiser's pages for a competition that has started: itself, and each entrant."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from leagues.competitions.forms.field import LateEntryForm
from leagues.competitions.forms.running import EntrantForm, OrderForm, OrderRow, SubstituteForm
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.fixtures import Status
from leagues.competitions.rules.tables import Standing
from leagues.competitions.services.entrants import (
    add_and_enter_late,
    enter_late,
    rename_team,
    request_byes,
    substitute,
)
from leagues.competitions.views.pages import CompetitionPage, get_page_or_404
from leagues.core import roster
from leagues.core.access import get_editable_visit_or_403
from leagues.core.addresses import embed_code, full_url
from leagues.core.forms import posted, refusals_on


def run(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    page = get_page_or_404(get_editable_visit_or_403(request, address), pk)
    competition, state = page.competition, page.state
    if competition.is_draft:
        return redirect(competition.url("draft"))
    if state.kind.is_evening:
        return redirect(competition)
    form = LateEntryForm(state, posted(request))
    if form.is_valid():
        with refusals_on(form):
            number = _save_late_entry(page, form)
            messages.success(request, "They are in.")
            return redirect(competition.url("entrant", number))

    names = page.labels.entrants
    context: dict[str, Any] = {
        "form": form,
        "names_to_suggest": _names_not_entered(state),
        "entrants": [(team.entrant, names[number]) for number, team in state.teams.items()],
        "ties": _tie_forms(page),
        "round_to_take_back": _round_to_take_back(page),
    }
    if competition.embed_token:
        source = full_url(request, reverse("embedded_competition", args=[competition.embed_token]))
        context["iframe"] = embed_code(source, competition.name)
    return page.render("run.html", context)


def _save_late_entry(page: CompetitionPage, form: LateEntryForm) -> int:
    """Returns the new entrant's number."""
    newcomer, box = form.cleaned_data["entrant"], form.cleaned_data.get("box")
    if isinstance(newcomer, str):
        return add_and_enter_late(page.competition, page.visit.actor, newcomer, box)
    return enter_late(page.competition, page.visit.actor, newcomer, box)


def _names_not_entered(state: CompetitionState) -> list[str]:
    """Someone who sits a cycle out can still be a late entry."""
    entered: set[int] = set()
    for team in state.teams.values():
        if not team.entrant.absence:
            entered |= team.ever
    return [each.name for each in roster.recent_first(state.league) if each.id not in entered]


def _tie_forms(page: CompetitionPage) -> list[tuple[OrderForm, list[OrderRow]]]:
    """One for each tie that can be decided, with its entrants as the table has them."""
    tie_forms = []
    for tie in page.state.progress.ties_to_decide():
        in_order = [row.entrant for row in _table_with(page, tie) if row.entrant in tie]
        form = OrderForm(in_order, None)
        tie_forms.append((form, form.rows(page.labels)))
    return tie_forms


def _table_with(page: CompetitionPage, tie: list[int]) -> list[Standing]:
    progress = page.state.progress
    group = next(each for each in progress.group_numbers if tie[0] in progress.members_of(each))
    return progress.table(group)


def _round_to_take_back(page: CompetitionPage) -> int | None:
    rounds = page.state.progress.rounds
    if not page.state.kind.pairs_as_it_goes or not rounds:
        return None
    *_, latest = rounds
    if any(each.status == Status.PLAYED or each.facts.is_reported for each in rounds[latest]):
        return None
    return latest.number


def entrant(request: HttpRequest, address: str, pk: int, number: int) -> HttpResponse:
    page = get_page_or_404(get_editable_visit_or_403(request, address), pk)
    competition, state, actor = page.competition, page.state, page.visit.actor
    if number not in state.teams or state.kind.is_evening:
        raise Http404
    team = state.teams[number]
    is_substituting = "substitute" in request.POST
    form = EntrantForm(state, team, None if is_substituting else posted(request))
    substitute_form = SubstituteForm(state, team, request.POST if is_substituting else None)
    if form.is_valid():
        with refusals_on(form):
            if byes := form.changed_byes():
                request_byes(competition, actor, number, byes)
            if "name" in form.changed_data:
                rename_team(competition, actor, number, form.cleaned_data["name"])
            messages.success(request, "Saved.")
            return redirect(request.path)
    if substitute_form.is_valid():
        with refusals_on(substitute_form):
            substitute(competition, actor, number, **substitute_form.cleaned_data)
            messages.success(request, "The substitute plays from now on.")
            return redirect(request.path)
    context = {
        "name": page.labels.entrants[number],
        "entrant": team.entrant,
        "form": form,
        "substitute_form": substitute_form,
        "is_struck_off": number in state.progress.struck_off,
    }
    return page.render("entrant.html", context)
