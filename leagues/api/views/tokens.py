"""An organiser's page of tokens."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from leagues.api.forms import TokenForm
from leagues.api.services import create_token, revoke_token
from leagues.core.access import Right, get_visit_or_403
from leagues.core.addresses import url_for_visitor
from leagues.core.forms import posted, refusals_on


@never_cache
def tokens(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    form = TokenForm(posted(request))
    context: dict[str, Any] = {"site": url_for_visitor(request)}
    if form.is_valid():
        with refusals_on(form):
            context["new"] = create_token(visit.league, visit.actor, **form.cleaned_data)
            form = TokenForm()
    context |= {"form": form, "tokens": visit.league.tokens.filter(is_revoked=False)}
    return visit.render("leagues/api/tokens.html", context)


@require_POST
def revoke(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    token = get_object_or_404(visit.league.tokens, pk=pk)
    revoke_token(visit.league, visit.actor, token)
    messages.success(request, f"The token “{token.name}” is revoked.")
    return redirect(visit.league.url("tokens"))
