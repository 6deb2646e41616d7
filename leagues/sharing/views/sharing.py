"""Links, posters and who can read a league."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from leagues.core.access import Right, Visit, admit_scorekeeper, get_visit_or_403
from leagues.core.addresses import embed_code, full_url, is_loopback, qr_code
from leagues.core.errors import Refusal
from leagues.core.forms import posted, refusals_on
from leagues.models import League
from leagues.sharing.forms import SharingActionForm, VisibilityForm
from leagues.sharing.services.sharing import (
    replace_address,
    set_archived,
    set_embed_address,
    set_scorekeeper_link,
    set_visibility,
)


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
            visibility = form.cleaned_data["visibility"]
            set_visibility(league, visit.actor, visibility, form.cleaned_data["slug"])
            league.refresh_from_db()
            messages.success(request, f"The league is {league.visibility}.")
            return redirect(league.url("sharing"))
    links = _links(request, league)
    context = {
        "form": form,
        "links": links,
        "loopback": is_loopback(links["leaderboard"]),
        "effect_of_new_address": _effect_of_new_address(league),
    }
    if league.embed_token:
        source = full_url(request, reverse("embedded_table", args=[league.embed_token]))
        context["iframe"] = embed_code(source, "Leaderboard")
    return visit.render("leagues/sharing/sharing.html", context)


def _effect_of_new_address(league: League) -> str:
    effect = "Old links and both posters stop working."
    if league.listed:
        effect = (
            "The plain address keeps working, so everyone can still read the league. "
            "Only old unlisted links and the scorekeeper poster stop."
        )
    if league.scorekeeper_token:
        effect += " Phones that already keep score can go on until you revoke their link."
    return effect


@require_POST
def act(request: HttpRequest, address: str, action: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    form = SharingActionForm(request.POST)
    try:
        confirmation = _carry_out(visit, action, form.shown_secret())
        messages.success(request, confirmation)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    visit.league.refresh_from_db()
    return redirect(visit.league.url("sharing"))


def _carry_out(visit: Visit, action: str, shown: str | None) -> str:
    """Returns what to tell the organiser. A page offers a new link only if it showed none."""
    league = visit.league
    match action:
        case "new-link":
            set_scorekeeper_link(league, visit.actor, wanted=True, shown="")
            return "The scorekeeper link is ready."
        case "revoke-link":
            set_scorekeeper_link(league, visit.actor, wanted=False, shown=shown)
            return "The scorekeeper link is revoked, on the phones that used it too."
        case "new-embed":
            set_embed_address(league, visit.actor, wanted=True, shown="")
            return "The code to embed is ready."
        case "revoke-embed":
            set_embed_address(league, visit.actor, wanted=False, shown=shown)
            return "The embedded table is no longer shown anywhere."
        case "new-address":
            replace_address(league, visit.actor, shown)
            return "The unlisted address is replaced."
        case "archive":
            set_archived(league, visit.actor, archived=True)
            return "The league is archived."
        case "reopen":
            set_archived(league, visit.actor, archived=False)
            return "It is open again."
    raise Http404


@require_safe
def poster(request: HttpRequest, address: str, kind: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    url = _links(request, visit.league).get(kind)
    if url is None:
        raise Http404
    context = {"kind": kind, "url": url, "qr_code": qr_code(url), "loopback": is_loopback(url)}
    return visit.render("leagues/sharing/poster.html", context)


@require_safe
def scorekeeper(request: HttpRequest, address: str, token: str) -> HttpResponse:
    league = get_object_or_404(League, secret=address)
    if not admit_scorekeeper(request, league, token):
        raise Http404
    return redirect(league.url("log"))
