import datetime as dt

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from leagues.core.access import Right, Visit, get_editable_visit_or_403, get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.seasons.forms import SeasonForm
from leagues.seasons.queries import podium, preview_removal, season_spans
from leagues.seasons.services import remove_season, save_season
from leagues.standings.queries.table import board_table


@require_safe
def seasons(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address)
    page = Paginator(season_spans(visit.league), 6).get_page(request.GET.get("page"))
    listed = [(span, podium(visit.league, visit.board, span)) for span in page]
    return visit.render("leagues/seasons/seasons.html", {"page": page, "listed": listed})


def manage(request: HttpRequest, address: str, pk: int | None = None) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    league = visit.league
    season = None if pk is None else get_object_or_404(league.seasons, pk=pk)
    initial = SeasonForm.values_of(season) if season else {"start": league.today()}
    form = SeasonForm(posted(request), initial=initial)
    current = league.seasons.last()
    if current or not league.match_count:
        del form.fields["earlier"]
    if season in (None, current):
        del form.fields["inactive_after"]
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            save_season(
                league,
                visit.actor,
                pk,
                data["name"],
                data["start"],
                data["pull"],
                data.get("earlier", ""),
                data.get("inactive_after"),
            )
            crowned = "" if season else _crowned(visit, data["start"])
            messages.success(request, f"{data['name']} is saved.{crowned}")
            return redirect(league.url("manage_seasons"))
    return visit.render(
        "leagues/seasons/manage.html",
        {"form": form, "season": season, "spans": season_spans(league)},
    )


def _crowned(visit: Visit, start: dt.date) -> str:
    """Who won the season that ends where a new one starts."""
    ended = board_table(visit.league, visit.overall_board, start - dt.timedelta(days=1))
    if ended.season and ended.leaders:
        return f" {' and '.join(ended.leaders)} won {ended.season.name}."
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
