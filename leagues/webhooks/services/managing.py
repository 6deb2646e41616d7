"""Add, change, test and remove a league's webhooks."""

import base64
import secrets
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from leagues.core.change import Actor, Change, changing, set_attributes
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.models import Announced, Delivery, League, Webhook
from leagues.webhooks.rules.destinations import addresses_as_typed, check_addresses, read_url
from leagues.webhooks.rules.payloads import check_suits_service, service_at
from leagues.webhooks.rules.topics import Kind, News
from leagues.webhooks.services.outbox import catch_up, queue_for, something_to_send
from leagues.webhooks.transport import own_networks

MAX_WEBHOOKS = 10
SECRET_BYTES = 32


def add_webhook(
    league: League,
    actor: Actor,
    url: str,
    topics: Sequence[str],
    service: str = "",
    sends_address: bool = False,
    name: str = "",
) -> Webhook:
    """With no service, it goes by the address. Nothing is sent, or looked up."""
    destination = read_url(url)
    typed = addresses_as_typed(destination.host)
    check_addresses(destination, typed, own_networks(), settings.WEBHOOK_HOSTS)
    check_suits_service(destination)
    with changing(league, actor, even_archived=True) as change:
        webhooks = change.league.webhooks
        if webhooks.filter(url=url).exists():
            raise Refusal("This league sends there already.", "url", code="webhook_exists")
        if webhooks.count() >= MAX_WEBHOOKS:
            raise Refusal(
                f"A league has at most {MAX_WEBHOOKS} webhooks.", code="too_many_webhooks"
            )
        webhook = webhooks.create(
            name=name,
            url=url,
            service=service or service_at(destination),
            secret="whsec_" + base64.b64encode(secrets.token_bytes(SECRET_BYTES)).decode(),
            topics=list(topics),
            sends_address=sends_address,
        )
        _record_change(change, Event.WEBHOOK_ADDED, webhook)
        return webhook


def change_webhook(
    webhook: Webhook,
    actor: Actor,
    topics: Sequence[str],
    sends_address: bool = False,
    name: str = "",
) -> None:
    with changing(webhook.league, actor, even_archived=True) as change:
        stored = _reread(change, webhook)
        values = {"name": name, "topics": list(topics), "sends_address": sends_address}
        _, changed = set_attributes(stored, values)
        if changed:
            stored.save(update_fields=changed)
            _record_change(change, Event.WEBHOOK_CHANGED, stored)


def remove_webhook(webhook: Webhook, actor: Actor) -> None:
    with changing(webhook.league, actor, even_archived=True) as change:
        _reread(change, webhook).delete()
        _record_change(change, Event.WEBHOOK_REMOVED, webhook)


def send_test(webhook: Webhook, actor: Actor) -> None:
    """It goes behind whatever is waiting, which is tried again at once."""
    with changing(webhook.league, actor, even_archived=True) as change:
        stored = _reread(change, webhook)
        if not stored.deliveries.filter(kind=Kind.TEST, state=Delivery.State.WAITING).exists():
            stored.is_stopped = False
            queue_for(stored, News(Kind.TEST, {}))
        _try_now(stored)


def send_failed_again(webhook: Webhook, actor: Actor) -> int:
    """Returns how many."""
    with changing(webhook.league, actor, even_archived=True) as change:
        stored = _reread(change, webhook)
        _try_now(stored)
        failed = stored.deliveries.filter(state=Delivery.State.FAILED).exclude(kind=Kind.TEST)
        return failed.update(state=Delivery.State.WAITING, trouble="")


def _try_now(webhook: Webhook) -> None:
    afresh = {"is_stopped": False, "failures": 0, "failing_since": None}
    Webhook.objects.filter(pk=webhook.pk).update(send_after=timezone.now(), **afresh)
    transaction.on_commit(something_to_send.set)


def _reread(change: Change, webhook: Webhook) -> Webhook:
    stored = change.league.webhooks.filter(pk=webhook.pk).first()
    if stored is None:
        raise Refusal("That webhook has been removed.", code="webhook_gone")
    return stored


def _record_change(change: Change, event: Event, webhook: Webhook) -> None:
    """Emit the event, and keep `has_webhooks` and `Announced` in step with the webhooks."""
    league = change.league
    change.emit(event, after={"name": str(webhook)})
    league.has_webhooks = league.webhooks.exists()
    if not league.has_webhooks:
        Announced.objects.filter(league=league).delete()
        return
    announced, is_new = Announced.objects.get_or_create(league=league)
    last_season = announced.season
    catch_up(league, announced)
    if not is_new:  # the end of that season may not have been announced yet
        announced.season = last_season
    announced.save()
