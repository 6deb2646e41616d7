"""Send each webhook's deliveries in order. With several processes, one claims each turn."""

import datetime as dt
import json
import logging
from importlib.metadata import version

import standardwebhooks
from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from leagues.core.errors import Refusal
from leagues.core.names import tidy
from leagues.models import Delivery, Webhook
from leagues.webhooks import transport
from leagues.webhooks.queries.wording import MessageWriter
from leagues.webhooks.rules import outcomes
from leagues.webhooks.rules.destinations import read_url
from leagues.webhooks.rules.outcomes import Outcome, Verdict
from leagues.webhooks.rules.payloads import FOR_CHAT
from ratings.database import snapshot

State = Delivery.State
CLAIMED_FOR = dt.timedelta(seconds=2 * transport.TIME_LIMIT)  # so that a crash holds nothing up
KEPT_FOR = dt.timedelta(days=30)
MOST_SAID = 120  # characters of a reply


def due_webhooks() -> QuerySet[Webhook]:
    now = timezone.now()
    waiting = Delivery.objects.filter(webhook=OuterRef("pk"), state=State.WAITING)
    return Webhook.objects.filter(Exists(waiting), send_after__lte=now, claimed_until__lte=now)


def send_next(webhook_id: int) -> bool:
    """Returns whether an attempt was made. Nothing is locked while the receiver is awaited."""
    claim = timezone.now() + CLAIMED_FOR
    if not due_webhooks().filter(pk=webhook_id).update(claimed_until=claim):
        return False
    waiting = Delivery.objects.filter(webhook=webhook_id, state=State.WAITING)
    delivery = waiting.select_related("webhook__league").order_by("id").first()
    if delivery is None:  # its webhook has just been removed
        return False
    outcome = _attempt(delivery)
    with transaction.atomic():
        # After a restore from a backup, the same primary key can be another delivery's.
        if Delivery.objects.filter(pk=delivery.pk, message_id=delivery.message_id).exists():
            _record(delivery, outcome)
    return True


def _attempt(delivery: Delivery) -> Outcome:
    webhook = delivery.webhook
    try:
        destination = read_url(webhook.url)
        if webhook.service == Webhook.Service.DISCORD:  # or it would answer before it has checked
            joint = "&" if "?" in destination.target else "?"
            destination = destination._replace(target=f"{destination.target}{joint}wait=true")
        body = _body_of(delivery)
        headers = _headers_for(delivery, body)
        reply = transport.post(destination, body.encode(), headers, settings.WEBHOOK_HOSTS)
    except Refusal as refusal:
        return Outcome(Verdict.GIVE_UP, str(refusal))
    except transport.Unreachable as error:
        return Outcome(Verdict.TRY_AGAIN, str(error))
    except Exception:  # it must not hold up the messages behind it for ever
        logging.exception("A message for webhook %s could not be sent.", webhook.pk)
        return Outcome(Verdict.TRY_AGAIN, "Something went wrong here. It is in the server’s log.")
    is_html = reply.text.lstrip().startswith("<")
    said = "" if is_html else tidy(reply.text)[:MOST_SAID]
    return outcomes.outcome_of(reply.status, webhook.service in FOR_CHAT, said, reply.retry_after)


def _body_of(delivery: Delivery) -> str:
    with snapshot():
        message = MessageWriter(delivery.webhook.league).message_for(delivery)
    if for_chat := FOR_CHAT.get(delivery.webhook.service):
        payload = for_chat(message)
    else:
        timestamp = delivery.made_at.isoformat()
        payload = {"type": delivery.kind, "timestamp": timestamp, "data": message.data}
    return json.dumps(payload, ensure_ascii=False)


def _headers_for(delivery: Delivery, body: str) -> dict[str, str]:
    webhook, own_version = delivery.webhook, version("elo-leagues")
    headers = {"Content-Type": "application/json", "User-Agent": f"elo-leagues/{own_version}"}
    if webhook.service == Webhook.Service.DISCORD:
        headers["User-Agent"] = f"DiscordBot (elo-leagues, {own_version})"
    if webhook.service == Webhook.Service.JSON:
        now = timezone.now()
        signer = standardwebhooks.Webhook(webhook.secret)
        headers["webhook-id"] = delivery.message_id
        headers["webhook-timestamp"] = str(int(now.timestamp()))
        headers["webhook-signature"] = signer.sign(delivery.message_id, now, body)
    return headers


def _record(delivery: Delivery, outcome: Outcome) -> None:
    webhook, now = delivery.webhook, timezone.now()
    waiting = webhook.deliveries.filter(state=State.WAITING)
    this_one = waiting.filter(pk=delivery.pk)
    this_one.update(attempts=F("attempts") + 1, trouble=outcome.trouble)
    stored_webhook = Webhook.objects.filter(pk=webhook.pk)
    if outcome.verdict == Verdict.TRY_AGAIN:
        failures = webhook.failures + 1
        since = webhook.failing_since or now
        send_after = now + outcomes.wait_after(outcome, failures)
        stored_webhook.update(
            claimed_until=now, send_after=send_after, failures=failures, failing_since=since
        )
        if now - since >= outcomes.GIVE_UP_AFTER:
            too_old = waiting.filter(made_at__lte=now - outcomes.GIVE_UP_AFTER)
            too_old.update(state=State.FAILED, trouble=f"Given up after a day. {outcome.trouble}")
        return

    this_one.update(state=State.SENT if outcome.verdict == Verdict.SENT else State.FAILED)
    is_stopped = outcome.verdict == Verdict.STOP
    if is_stopped:
        waiting.update(state=State.FAILED, trouble=outcome.trouble)
    pause = dt.timedelta(seconds=outcomes.CHAT_PAUSE if webhook.service in FOR_CHAT else 0)
    stored_webhook.update(
        claimed_until=now,
        send_after=now + pause,
        failures=0,
        failing_since=None,
        is_stopped=is_stopped,
    )


def delete_old_deliveries() -> None:
    ended = Delivery.objects.exclude(state=State.WAITING)
    old = ended.filter(made_at__lt=timezone.now() - KEPT_FOR)
    if old.exists():  # which takes no lock
        old.delete()
