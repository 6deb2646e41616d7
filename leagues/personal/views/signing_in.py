"""A link's code follows a "#". So it is in no log or referrer, and no chat's preview sees it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from leagues.core.access import Right, get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.core.player_sessions import (
    leagues_signed_in_to,
    player_signed_in,
    sign_in_player,
    sign_out_player,
)
from leagues.core.roster import kept_player
from leagues.personal.forms import LinkForm
from leagues.personal.services import use_link

SWITCHED = (
    "That link is another player’s, so this device is now signed in as them. "
    "To change back, open the other link again."
)


@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    form = LinkForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            link = use_link(form.cleaned_data["link"])
            before = player_signed_in(request, link.player.league)
            sign_in_player(request, link)
            if before not in (None, kept_player(link.player).pk):
                messages.info(request, SWITCHED)
            return redirect(link.player.league.url("my_page"))
    context = {"form": form, "leagues": leagues_signed_in_to(request)}
    return render(request, "leagues/personal/sign_in.html", context)


@require_POST
def sign_out(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.ANSWER)
    sign_out_player(request, visit.league)
    messages.success(request, "This device is signed out. The link still works.")
    return redirect("player_sign_in")
