from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from leagues.club.forms import LookForm
from leagues.club.services import change_look
from leagues.core import colours, pictures
from leagues.core.access import Right, get_visit_or_403
from leagues.core.addresses import full_url, is_loopback
from leagues.core.colours import Colour
from leagues.core.forms import refusals_on
from leagues.models import Logo

ICON_SIZES = [192, 512]
# Their addresses change when they do.
kept_for_good = cache_control(private=True, immutable=True, max_age=365 * 24 * 3600)


def look(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    form = LookForm(request, visit.league)
    if form.is_valid():
        with refusals_on(form):
            change_look(visit.league, visit.actor, **form.changes())
            messages.success(request, "Saved.")
            return redirect(visit.league.url("look"))
    loopback = visit.league.has_qr_on_tv and is_loopback(full_url(request, "/"))
    return visit.render("leagues/club/look.html", {"form": form, "loopback": loopback})


@require_safe
def about(request: HttpRequest, address: str) -> HttpResponse:
    return get_visit_or_403(request, address).render("leagues/club/about.html", {})


@require_safe
@kept_for_good
def logo(request: HttpRequest, address: str) -> HttpResponse:
    stored = get_object_or_404(Logo, league=get_visit_or_403(request, address).league)
    return HttpResponse(bytes(stored.png), content_type="image/png")


@require_safe
@kept_for_good
def icon(request: HttpRequest, address: str, size: int) -> HttpResponse:
    league = get_visit_or_403(request, address).league
    if size not in ICON_SIZES:
        raise Http404
    if league.logo_digest:
        png = pictures.icon_of_logo(bytes(league.logo.png), size)
    else:
        png = pictures.icon_of_name(league.name, Colour.parse(league.colour), size)
    return HttpResponse(png, content_type="image/png")


@require_safe
def manifest(request: HttpRequest, address: str) -> HttpResponse:
    """What a phone puts on its home screen."""
    visit = get_visit_or_403(request, address)
    league = visit.league
    icons = []
    for size in ICON_SIZES:
        icons.append({"src": league.icon_url(size), "sizes": f"{size}x{size}", "type": "image/png"})
    content = {
        "id": league.get_absolute_url(),
        "name": league.name,
        "start_url": league.url("my_page" if visit.player_id else "leaderboard"),
        "scope": "/",
        "display": "minimal-ui",  # which keeps a Back button
        "theme_color": league.colour,
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@cache_control(public=True, max_age=24 * 3600)
def stylesheet(request: HttpRequest, code: str) -> HttpResponse:
    """By the colour alone, so that an embedded table does not give its league's address away."""
    colour = Colour.parse(code)
    context = {
        "light": colours.tokens_for(colour, colours.LIGHT),
        "dark": colours.tokens_for(colour, colours.DARK),
    }
    return render(request, "leagues/club/colours.css", context, content_type="text/css")
