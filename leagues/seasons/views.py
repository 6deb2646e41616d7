import datetime as dt
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.dateformat import format as format_date
from django.views.decorators.http import require_safe

from leagues.core.access import Right, Visit, get_editable_visit_or_403, get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.seasons.forms import SeasonForm
from leagues.seasons.queries import (
    SeasonSpan,
    SeasonSummary,
    preview_removal,
    season_spans,
    season_summary,
)
from leagues.seasons.services import remove_season, save_season
from leagues.standings.queries.table import board_table

PAGE_SIZE = 6


class ListedSeason(NamedTuple):
    span: SeasonSpan
    summary: SeasonSummary | None  # None until it starts


@require_safe
def seasons(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    page = Paginator(season_spans(visit.league), PAGE_SIZE).get_page(request.GET.get("page"))
    listed = []
    for span in page:
        summary = None
        if span.has_started:
            summary = season_summary(visit.league, visit.board, span)
        listed.append(ListedSeason(span, summary))
    return visit.render("leagues/seasons/seasons.html", {"page": page, "listed": listed})


def manage(request: HttpRequest, address: str, pk: int | None = None) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    league = visit.league
    season = None
    if pk is not None:
        season = get_object_or_404(league.seasons, pk=pk)
    form = SeasonForm(league, season, posted(request))
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            save_season(
                league,
                visit.actor,
                pk,
                name=data["name"],
                start=data["start"],
                pull=data["pull"],
                earlier=data.get("earlier", ""),
                inactive_after=data.get("inactive_after"),
                fewest_matches=data.get("fewest_matches"),
            )
            message = _saved_message(visit, data["name"], data["start"], is_new=season is None)
            messages.success(request, message)
            return redirect(league.url("manage_seasons"))
    spans = [span for span in season_spans(league) if span.season]
    context = {"form": form, "season": season, "spans": spans}
    return visit.render("leagues/seasons/manage.html", context)


def _saved_message(visit: Visit, name: str, start: dt.date, is_new: bool) -> str:
    message = f"{name} is saved."
    if start > visit.league.today():
        message += f" It starts by itself on {format_date(start, 'j F Y')}."
    elif is_new:
        message += _champions_before(visit, start)
    return message


def _champions_before(visit: Visit, start: dt.date) -> str:
    """A sentence on who won the season that ends where a new one starts, if anyone did."""
    last_day = start - dt.timedelta(days=1)
    final_table = board_table(visit.league, visit.overall_board, last_day)
    if final_table.season and final_table.leaders:
        return f" {' and '.join(final_table.leaders)} won {final_table.season.name}."
    return ""


def remove(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_editable_visit_or_403(request, address)
    league = visit.league
    season = get_object_or_404(league.seasons, pk=pk)
    if request.method == "POST":
        remove_season(league, visit.actor, season.pk)
        messages.success(request, f"{season.name} is removed. Its matches stay.")
        return redirect(league.url("manage_seasons"))
    context = {
        "season": season,
        "previous": league.seasons.filter(start__lt=season.start).last(),
        "preview": preview_removal(season),
    }
    return visit.render("leagues/seasons/remove.html", context)
