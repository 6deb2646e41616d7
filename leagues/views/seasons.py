import datetime as dt

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from leagues.access import Role, Visit, enter, enter_to_change
from leagues.forms.base import posted, refusals_on
from leagues.forms.manage import SeasonForm
from leagues.queries import preview
from leagues.queries.seasons import podium, spans
from leagues.queries.table import table
from leagues.services.seasons import remove_season, save_season


@require_safe
def seasons(request: HttpRequest, address: str) -> HttpResponse:
    visit = enter(request, address)
    page = Paginator(spans(visit.league), 6).get_page(request.GET.get("page"))
    listed = [(span, podium(visit.league, visit.board, span)) for span in page]
    return visit.render("seasons.html", {"page": page, "listed": listed})


def manage(request: HttpRequest, address: str, pk: int | None = None) -> HttpResponse:
    visit = enter(request, address, Role.ORGANISER)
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
        "manage/seasons.html", {"form": form, "season": season, "spans": spans(league)}
    )


def _crowned(visit: Visit, start: dt.date) -> str:
    """Who won the season that ends where a new one starts."""
    ended = table(visit.league, visit.boards[0], start - dt.timedelta(days=1))
    if ended.season and ended.leaders:
        return f" {' and '.join(ended.leaders)} won {ended.season.name}."
    return ""


def remove(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = enter_to_change(request, address)
    league = visit.league
    season = get_object_or_404(league.seasons, pk=pk)
    if request.method == "POST":
        remove_season(league, visit.actor, season.pk)
        messages.success(request, f"{season.name} is removed. Its matches stay.")
        return redirect(league.url("manage_seasons"))
    context = {
        "season": season,
        "previous": league.seasons.filter(start__lt=season.start).last(),
        "preview": preview.of_removing(season),
    }
    return visit.render("manage/remove_season.html", context)
