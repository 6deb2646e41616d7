"""What a box league has that other formats have not: grids, a draft of boxes, and its points."""

import datetime as dt
from dataclasses import asdict
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from leagues.competitions.formats.boxes import schemes
from leagues.competitions.forms.boxes import ABSENCES, PlacingsForm, PointsForm
from leagues.competitions.forms.field import boxes_in_words
from leagues.competitions.queries.display.box_draft import left_out, origins
from leagues.competitions.queries.display.boxes import display_boxes
from leagues.competitions.queries.display.tables import display_tables
from leagues.competitions.queries.strength import Strengths
from leagues.competitions.rules.boxes import Boxes, changes_who_plays, in_boxes
from leagues.competitions.rules.round_names import box_name
from leagues.competitions.rules.settings import settings_from
from leagues.competitions.services import cycles
from leagues.competitions.services.setting_up import change_options
from leagues.competitions.views.pages import CompetitionPage, get_page_or_404
from leagues.core.access import Visit, get_editable_visit_or_403, get_visit_or_403
from leagues.core.errors import Refusal
from leagues.core.forms import posted, refusals_on


def _get_boxes_or_404(visit: Visit, pk: int) -> CompetitionPage:
    page = get_page_or_404(visit, pk)
    if not page.state.kind.has_boxes:
        raise Http404
    return page


def boxes_context(page: CompetitionPage) -> dict[str, Any]:
    state, labels = page.state, page.labels
    following = state.league.competitions.filter(previous=page.competition)
    if not page.visit.is_organiser:
        following = following.started()
    resting = [number for number, team in state.teams.items() if team.entrant.absence]
    return {
        "boxes": display_boxes(labels),
        "tiebreaks": labels.tiebreaks,
        "champions": labels.champions(),
        "resting": [labels.entrants[number] for number in resting],
        "next_cycle": following.first(),
        "is_overdue": state.deadline and state.deadline < state.league.today(),
    }


@require_safe
def tables(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    page = _get_boxes_or_404(get_visit_or_403(request, address), pk)
    context = {"tables": display_tables(page.labels), "tiebreaks": page.labels.tiebreaks}
    return page.render("box_tables.html", context)


class DraftLine(NamedTuple):
    name: str
    rating: float
    origin: str  # such as "up from Box 2"
    field: forms.BoundField


def draft_page(page: CompetitionPage) -> HttpResponse:
    state, labels = page.state, page.labels
    form = PlacingsForm(state, None)
    boxes = in_boxes(state.placings)
    previous_deadline = state.previous.deadline if state.previous else None
    context = {
        "form": form,
        "groups": _draft_lines(page, form, boxes),
        "left_out": left_out(state),
        "days_left": _days_between(state.league.today(), state.deadline),
        "days_added": _days_between(previous_deadline, state.deadline),
        "size": boxes_in_words(boxes),
        "tiebreaks": labels.tiebreaks,
        "is_renumbered": state.placings != state.placings_as_stored,
        "has_lost_a_box": state.previous and len(boxes) < len(state.previous.progress.groups),
        "has_moves": any(team.entrant.box for team in state.teams.values()),
    }
    return page.render("box_draft.html", context)


def _draft_lines(
    page: CompetitionPage, form: PlacingsForm, boxes: Boxes
) -> dict[str, list[DraftLine]]:
    """By heading: each box, and then each kind of absence that anyone has."""
    state, labels = page.state, page.labels
    groups = {box_name(box): members for box, members in enumerate(boxes, start=1)}
    for absence, title in ABSENCES.items():
        groups[title] = [
            number for number, placing in state.placings.items() if placing.absence == absence
        ]

    strengths = Strengths.in_field(state)
    origin_of = origins(state)
    lines: dict[str, list[DraftLine]] = {}
    for title, members in groups.items():
        for number in members:
            line = DraftLine(
                name=labels.entrants[number],
                rating=strengths.rating(state.teams[number].players),
                origin=origin_of.get(number, ""),
                field=form.field_for(labels, number),
            )
            lines.setdefault(title, []).append(line)
    return lines


def _days_between(first: dt.date | None, last: dt.date | None) -> int | None:
    return (last - first).days if first and last else None


@require_POST
def place(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    page = _get_boxes_or_404(get_editable_visit_or_403(request, address), pk)
    competition, actor = page.competition, page.visit.actor
    if not competition.is_draft:
        messages.error(request, "It has started, so its boxes are fixed.")
        return redirect(competition)
    form = PlacingsForm(page.state, request.POST)
    try:
        if not form.is_valid():
            raise Refusal("The entrants have changed. Look at the boxes again.", code="conflict")
        cycles.place_entrants(competition, actor, form.moves())
        if "start" not in request.POST:
            messages.success(request, "The boxes are saved.")
        elif form.is_out_of_date:
            message = "Not started: the boxes have changed since you opened them. Check them again."
            messages.error(request, message)
        elif changes_who_plays(page.state.placings, form.moves()):
            reason = "you changed who plays, which can move others. Check the boxes, and start it."
            messages.error(request, f"Saved, but not started: {reason}")
        else:
            cycles.start_cycle(competition, actor, form.placings())
            messages.success(
                request, "It has started. Anyone who can read the league can follow it."
            )
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(competition)


def points(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    page = _get_boxes_or_404(get_editable_visit_or_403(request, address), pk)
    offered = schemes(page.state.sport.competition)
    settings = stored = page.state.settings
    if scheme := offered.get(request.GET.get("scheme", "")):
        settings = settings_from(scheme.settings)
    form = PointsForm(settings, posted(request))
    if form.is_valid():
        with refusals_on(form):
            if settings_from(asdict(stored) | form.options()) != stored:
                change_options(page.competition, page.visit.actor, **form.options())
            messages.success(request, "The points are saved.")
            return redirect(page.competition)
    return page.render("points.html", {"form": form, "schemes": offered, "chosen": scheme})
