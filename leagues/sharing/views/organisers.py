"""Invite and remove organisers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from leagues.core.access import Right, get_visit_or_403
from leagues.core.addresses import full_url, is_loopback
from leagues.core.forms import posted
from leagues.sharing.forms import InvitationForm
from leagues.sharing.services.links import unexpired
from leagues.sharing.services.organisers import (
    cancel_invitation,
    invite_organiser,
    remove_organiser,
)


@never_cache
def organisers(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    form = InvitationForm(posted(request))
    invitation = ""
    if form.is_valid():
        path = invite_organiser(visit.league, visit.actor, form.cleaned_data["meant_for"])
        invitation = full_url(request, path)
    context = {
        "form": form,
        "unused": unexpired().filter(league=visit.league),
        "organisers": visit.league.organisers.order_by("username"),
        "invitation": invitation,
        "loopback": is_loopback(invitation),
    }
    return visit.render("leagues/sharing/organisers.html", context)


@require_POST
def cancel(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    cancel_invitation(visit.league, visit.actor, pk)
    messages.success(request, "The invitation is cancelled.")
    return redirect(visit.league.url("organisers"))


@require_POST
def remove(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    remove_organiser(visit.league, visit.actor, pk)
    messages.success(
        request,
        "The organiser is removed, and unused invitations are cancelled. "
        "They may still know the scorekeeper link, which you can revoke under Sharing.",
    )
    if pk == request.user.pk:
        return redirect("home")
    return redirect(visit.league.url("organisers"))
