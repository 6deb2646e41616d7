"""Links, posters and who can read a league."""

from collections.abc import Callable
from typing import NamedTuple

import segno
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from leagues.core.access import Right, admit_scorekeeper, get_visit_or_403
from leagues.core.addresses import full_url, is_loopback
from leagues.core.change import Actor
from leagues.core.errors import Refusal
from leagues.core.forms import posted, refusals_on
from leagues.models import League
from leagues.sharing.forms import VisibilityForm
from leagues.sharing.services.sharing import (
    replace_address,
    set_archived,
    set_embed_address,
    set_scorekeeper_link,
    set_visibility,
)


class SharingAction(NamedTuple):
    do: Callable[[League, Actor, str | None], None]  # given the secret that the page showed
    done: str


ACTIONS = {
    "new-link": SharingAction(
        lambda league, actor, shown: set_scorekeeper_link(league, actor, True, ""),
        "The scorekeeper link is ready.",
    ),
    "revoke-link": SharingAction(
        lambda league, actor, shown: set_scorekeeper_link(league, actor, False, shown),
        "The scorekeeper link is revoked, on the phones that used it too.",
    ),
    "new-embed": SharingAction(
        lambda league, actor, shown: set_embed_address(league, actor, True, ""),
        "The code to embed is ready.",
    ),
    "revoke-embed": SharingAction(
        lambda league, actor, shown: set_embed_address(league, actor, False, shown),
        "The embedded table is no longer shown anywhere.",
    ),
    "new-address": SharingAction(replace_address, "The unlisted address is replaced."),
    "archive": SharingAction(
        lambda league, actor, shown: set_archived(league, actor, True),
        "The league is archived.",
    ),
    "reopen": SharingAction(
        lambda league, actor, shown: set_archived(league, actor, False),
        "It is open again.",
    ),
}


def _links(request: HttpRequest, league: League) -> dict[str, str]:
    paths = {"leaderboard": league.get_absolute_url()}
    if league.scorekeeper_token:
        paths["scorekeeper"] = reverse(
            "scorekeeper", args=[league.secret, league.scorekeeper_token]
        )
    return {name: full_url(request, path) for name, path in paths.items()}


def sharing(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    league = visit.league
    form = VisibilityForm(posted(request), initial=VisibilityForm.values_of(league))
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            set_visibility(league, visit.actor, data["visibility"], data["slug"])
            league.refresh_from_db()
            messages.success(request, f"The league is {league.visibility}.")
            return redirect(league.url("sharing"))
    links = _links(request, league)
    context = {"form": form, "links": links, "loopback": is_loopback(links["leaderboard"])}
    if league.embed_token:
        source = full_url(request, reverse("embedded_table", args=[league.embed_token]))
        context["iframe"] = (
            f'<iframe src="{source}" title="Leaderboard" width="100%" height="600"></iframe>'
        )
    return visit.render("leagues/sharing/sharing.html", context)


@require_POST
def act(request: HttpRequest, address: str, action: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    if action not in ACTIONS:
        raise Http404
    try:
        ACTIONS[action].do(visit.league, visit.actor, request.POST.get("shown"))
        messages.success(request, ACTIONS[action].done)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    visit.league.refresh_from_db()
    return redirect(visit.league.url("sharing"))


@require_safe
def poster(request: HttpRequest, address: str, kind: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    if not (url := _links(request, visit.league).get(kind)):
        raise Http404
    code = segno.make_qr(url, error="m").svg_data_uri(scale=10, light="white")
    context = {"kind": kind, "url": url, "code": code, "loopback": is_loopback(url)}
    return visit.render("leagues/sharing/poster.html", context)


@require_safe
def scorekeeper(request: HttpRequest, address: str, token: str) -> HttpResponse:
    league = get_object_or_404(League, secret=address)
    if not admit_scorekeeper(request, league, token):
        raise Http404
    return redirect(league.url("log"))
