"""An organiser gives players their links, and chooses how far their results are trusted."""

from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from leagues.core import params
from leagues.core.access import Right, Visit, get_visit_or_403
from leagues.core.addresses import full_url, is_loopback, qr_code
from leagues.core.errors import Refusal
from leagues.core.forms import posted, refusals_on
from leagues.core.trust import TRUST_NAMES
from leagues.matches.services.reviews import set_trust
from leagues.personal.forms import TrustForm
from leagues.personal.queries.links import link_holders, newest_link
from leagues.personal.services import STALE, issue_links, revoke_link

PAGE_SIZE = 100
MOST_CARDS = 200  # at a time


class Card(NamedTuple):
    name: str
    url: str
    qr_code: str


def player_links(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    league = visit.league
    form = TrustForm(posted(request), initial={"trust": league.trust})
    if form.is_valid():
        with refusals_on(form):
            trust = form.cleaned_data["trust"]
            set_trust(league, visit.actor, trust)
            messages.success(request, f"Saved: {TRUST_NAMES[trust].lower()}.")
            return redirect(league.url("player_links"))
    query = params.search_text(request)
    holders = link_holders(league, query)
    page = Paginator(holders.players, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "query": query,
        "page": page,
        "holders": holders.listed(list(page)),
        "newest": newest_link(league),
        "new_count": len(holders.without_a_link()[:MOST_CARDS]),
        "unused_count": len(holders.with_an_unused_link()[:MOST_CARDS]),
        "loopback": is_loopback(_sign_in_url(request)),
    }
    return visit.render("leagues/personal/links.html", context)


@require_POST
@never_cache
def cards(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    holders = link_holders(visit.league, params.search_text(request))
    if "unused" in request.POST:  # the button that was pressed
        players = holders.with_an_unused_link()[:MOST_CARDS]
    else:
        players = holders.without_a_link()[:MOST_CARDS]
    if not players or _newest_shown(request) < newest_link(visit.league):
        messages.error(request, STALE)
        return _back_to_list(visit)
    return _show_new_links(visit, players, "leagues/personal/cards.html")


@require_POST
@never_cache
def new_link(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    return _show_new_links(visit, [pk], "leagues/personal/new_link.html")


def _show_new_links(visit: Visit, players: list[int], template: str) -> HttpResponse:
    request = visit.request
    try:
        codes = issue_links(visit.league, visit.actor, players, _newest_shown(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return _back_to_list(visit)
    sign_in_url = _sign_in_url(request)
    new_cards = []
    for player, code in codes.items():
        url = f"{sign_in_url}#{code}"
        new_cards.append(Card(player.name, url, qr_code(url)))
    return visit.render(template, {"cards": new_cards, "loopback": is_loopback(sign_in_url)})


@require_POST
def revoke(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    player = get_object_or_404(visit.league.players, pk=pk)
    try:
        revoke_link(visit.league, visit.actor, pk, _newest_shown(request))
        messages.success(request, f"{player.name}’s link is revoked, on every phone that used it.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return _back_to_list(visit)


def _sign_in_url(request: HttpRequest) -> str:
    return full_url(request, reverse("player_sign_in"))


def _newest_shown(request: HttpRequest) -> int:
    return params.whole_number(request.POST.get("newest", "")) or 0


def _back_to_list(visit: Visit) -> HttpResponse:
    url = visit.league.url("player_links")
    if query := params.search_text(visit.request):
        url += f"?{urlencode({'q': query})}"
    return redirect(url)
