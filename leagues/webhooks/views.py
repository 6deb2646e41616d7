"""An organiser's pages of webhooks and their deliveries."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from leagues.core import params
from leagues.core.access import Right, get_visit_or_403
from leagues.core.forms import posted, refusals_on
from leagues.core.wording import counted
from leagues.webhooks.forms import NewWebhookForm, TopicsForm
from leagues.webhooks.queries.deliveries import deliveries_of, health_of
from leagues.webhooks.services import managing


@sensitive_post_parameters()
def webhooks(request: HttpRequest, address: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    league = visit.league
    form = NewWebhookForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            added = managing.add_webhook(league, visit.actor, **form.choices())
            messages.success(request, "Added. Send a test to see that it works.")
            return redirect(league.url("webhook", added.pk))
    context = {"form": form, "healths": list(map(health_of, league.webhooks.all()))}
    return visit.render("leagues/webhooks/webhooks.html", context)


@never_cache
def webhook(request: HttpRequest, address: str, pk: int) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    shown = get_object_or_404(visit.league.webhooks, pk=pk)
    stored = {"name": shown.name, "topics": shown.topics, "sends_address": shown.sends_address}
    form = TopicsForm(posted(request), initial=stored)
    if form.is_valid():
        managing.change_webhook(shown, visit.actor, **form.choices())
        messages.success(request, "Saved.")
        return redirect(request.path)
    context = {
        "form": form,
        "webhook": shown,
        "trouble": health_of(shown).trouble,
        "deliveries": deliveries_of(shown),
        "is_backing_off": shown.failures and shown.send_after > timezone.now(),
    }
    template = params.fragment(request, "leagues/webhooks/webhook.html", "deliveries")
    return visit.render(template, context)


@require_POST
def act(request: HttpRequest, address: str, pk: int, action: str) -> HttpResponse:
    visit = get_visit_or_403(request, address, Right.MANAGE)
    shown = get_object_or_404(visit.league.webhooks, pk=pk)
    match action:
        case "test":
            managing.send_test(shown, visit.actor)
        case "again":
            count = managing.send_failed_again(shown, visit.actor)
            messages.success(request, f"Sending {counted(count, 'message')} again.")
        case "remove":
            managing.remove_webhook(shown, visit.actor)
            messages.success(request, "Removed. Nothing more is sent there.")
            return redirect(visit.league.url("webhooks"))
        case _:
            raise Http404
    return redirect(visit.league.url("webhook", pk))
