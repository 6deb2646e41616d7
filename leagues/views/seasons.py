from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from leagues.access import Role, enter
from leagues.forms.base import posted, refusals_on
from leagues.forms.manage import SeasonForm
from leagues.queries.seasons import podium, spans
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
    if season and "remove" in request.POST:
        remove_season(league, visit.actor, season.pk)
        messages.success(request, f"{season.name} is removed. Its matches stay.")
        return redirect(league.url("manage_seasons"))
    initial = SeasonForm.values_of(season) if season else {"start": league.today()}
    form = SeasonForm(posted(request), initial=initial)
    if league.seasons.exists() or not league.match_count:
        del form.fields["earlier"]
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
            )
            messages.success(request, f"{data['name']} is saved.")
            return redirect(league.url("manage_seasons"))
    return visit.render(
        "manage/seasons.html", {"form": form, "season": season, "spans": spans(league)}
    )
