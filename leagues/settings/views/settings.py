"""Create a league, and change its settings."""

from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from leagues.boards.queries import has_turns
from leagues.core.access import Right, get_visit_or_403, signed_in
from leagues.core.change import Actor
from leagues.core.forms import posted, refusals_on
from leagues.models import League
from leagues.settings.forms import DeleteLeagueForm, DemoForm, LeagueForm
from leagues.settings.queries.projections import table_without_margin
from leagues.settings.services.demo import create_demo
from leagues.settings.services.leagues import (
    change_settings,
    create_league,
    delete_league,
    settle_margin,
)
from leagues.standings.queries.previews import compared_with_now
from leagues.standings.queries.rows import TableRow
from leagues.standings.queries.table import board_table
from ratings.engine import moments

may_create_leagues = permission_required("leagues.add_league", raise_exception=True)


@may_create_leagues
def create(request: HttpRequest) -> HttpResponse:
    form = LeagueForm(posted(request))
    if form.is_valid():
        league = create_league(Actor(signed_in(request)), **form.settings())
        return redirect(league)
    return render(request, "leagues/settings/create.html", {"form": form})


@require_POST
@may_create_leagues
def demo(request: HttpRequest) -> HttpResponse:
    form = DemoForm(request.POST)
    league = create_demo(Actor(signed_in(request)), form.time_zone_or_utc())
    return redirect(league)


@require_safe
def manage(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    return visit.render("leagues/settings/manage.html", {})


def settings(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    # A copy, because a model form writes what was typed into its instance.
    form = LeagueForm(posted(request), instance=League.objects.get(pk=visit.league.pk))
    if form.is_valid():
        with refusals_on(form):
            change_settings(visit.league, visit.actor, **form.settings())
            messages.success(request, "Saved. Every rating follows these settings.")
            if "lowest_wins" in form.changed_data and has_turns(form.instance):
                return redirect(visit.league.url("turn"))
            return redirect(visit.league.url("settings"))
    return visit.render("leagues/settings/settings.html", {"form": form})


class MarginOption(NamedTuple):
    title: str
    keep: bool
    rows: list[TableRow]


def margin(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    league = visit.league
    if not league.has_margin_question:
        messages.info(request, "That has been answered already. Elo options shows the choice.")
        return redirect(league.url("settings"))
    if request.method == "POST":
        keep = "keep" in request.POST  # the button that was pressed
        settle_margin(league, visit.actor, keep)
        if keep:
            messages.success(request, "The score margin stays.")
        else:
            messages.success(request, "The whole history is now plain Elo.")
        return redirect(league)
    projection = table_without_margin(league)
    plain = projection.table
    current = board_table(league, visit.overall_board)
    context = {
        "options": [
            MarginOption("Without it", keep=False, rows=plain.listed[:]),
            MarginOption("With it, as now", keep=True, rows=current.listed[:]),
        ],
        "preview": compared_with_now(league, projection, moments.BEGINNING),
    }
    return visit.render("leagues/settings/margin.html", context)


def delete(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    league = visit.league
    form = DeleteLeagueForm(posted(request), league)
    if form.is_valid():
        delete_league(league, visit.actor)
        messages.success(request, f"{league.name} is deleted.")
        return redirect("home")
    context = {"typed": form["name"].value() or "", "is_wrong": bool(form.errors)}
    return visit.render("leagues/settings/delete.html", context)
