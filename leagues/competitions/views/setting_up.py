"""Create a competition, and work on its draft."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from leagues.competitions.forms.field import FieldForm, size_in_words
from leagues.competitions.forms.options import OptionsForm
from leagues.competitions.forms.running import OrderForm
from leagues.competitions.queries.display.brackets import display_bracket
from leagues.competitions.queries.display.tables import display_tables
from leagues.competitions.queries.strength import Strengths
from leagues.competitions.services.setting_up import (
    change_field,
    change_options,
    create_competition,
    delete_competition,
)
from leagues.competitions.views import boxes
from leagues.competitions.views.pages import get_page_or_404
from leagues.competitions.views.reading import round_context
from leagues.core import params
from leagues.core.access import Right, Visit, get_editable_visit_or_403, get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.models import Competition

FIELD_TEMPLATE = "leagues/competitions/field.html"


def create(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    form = FieldForm(visit.league, None, posted(request))
    if not params.is_htmx(request) and form.is_valid():
        with refusals_on(form):
            name, format_key = form.cleaned_data["name"], form.cleaned_data["format"]
            competition = create_competition(
                visit.league, visit.actor, name, format_key, form.entrants(), **form.options()
            )
            return redirect(competition.url("draft"))
    return _field_page(visit, form, None)


def edit_field(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    page = get_page_or_404(visit, pk)
    competition = page.competition
    if not competition.is_draft and request.method != "POST":
        return redirect(competition.url("run_competition"))
    form = FieldForm(visit.league, page.state, posted(request))
    if not params.is_htmx(request) and form.is_valid():
        with refusals_on(form):
            name, format_key = form.cleaned_data["name"], form.cleaned_data["format"]
            change_field(
                competition, visit.actor, name, format_key, form.entrants(), **form.options()
            )
            return redirect(competition.url("draft"))
    return _field_page(visit, form, competition)


def _field_page(visit: Visit, form: FieldForm, competition: Competition | None) -> HttpResponse:
    """htmx asks only for the count of rounds and matches."""
    template = params.fragment(visit.request, FIELD_TEMPLATE, "summary")
    return visit.render(template, {"form": form, "competition": competition})


@require_safe
def draft(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    page = get_page_or_404(get_visit_or_403(request, address, Right.MANAGE), pk)
    if not page.competition.is_draft:
        return redirect(page.competition)
    if page.state.kind.has_boxes:
        return boxes.draft_page(page)
    state, labels = page.state, page.labels
    count = len(state.teams)
    form = OrderForm(list(state.teams), None)
    strengths = Strengths.in_field(state)
    seeds = []
    for number, name, field in form.rows(labels):
        seeds.append((number, name, field, strengths.rating(state.teams[number].players)))
    context: dict[str, Any] = {"form": form, "seeds": seeds}
    if not state.obstacle:
        context |= {
            "size": size_in_words(state.format, count, state.settings),
            "warning": state.format.warning(count, state.settings),
            "tiebreaks": labels.tiebreaks,
            "bracket": display_bracket(labels),
            "groups": [table for table in display_tables(labels) if table.group],
        }
        if not state.progress.bracket.fixtures:
            first_round_if_any = list(state.progress.rounds)[:1]
            context["rounds"] = [round_context(labels, each) for each in first_round_if_any]
    return page.render("draft.html", context)


def options(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    page = get_page_or_404(get_editable_visit_or_403(request, address), pk)
    form = OptionsForm(page.labels, posted(request))
    if form.is_valid():
        with refusals_on(form):
            change_options(page.competition, page.visit.actor, **form.options())
            messages.success(request, "The options are saved.")
            return redirect(page.competition)
    return page.render("options.html", {"form": form})


def delete(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    page = get_page_or_404(get_editable_visit_or_403(request, address), pk)
    competition = page.competition
    if request.method == "POST":
        delete_competition(competition, page.visit.actor)
        messages.success(request, f"{competition.name} is deleted. Its matches stay.")
        listed_on = "tonight" if page.state.kind.is_evening else "competitions"
        return redirect(page.visit.league.url(listed_on))
    return page.render("delete.html", {"played": len(page.state.results)})
