"""How a league's webhooks are getting on, for its organisers."""

from operator import attrgetter
from typing import NamedTuple

from leagues.models import Delivery, League, Webhook
from leagues.webhooks.queries.wording import MessageWriter
from leagues.webhooks.rules.topics import Kind

State = Delivery.State
MOST_LISTED = 30


class Health(NamedTuple):
    webhook: Webhook
    trouble: str  # at its latest attempt


def health_of(webhook: Webhook) -> Health:
    latest = _last_attempted(webhook)
    return Health(webhook, latest.trouble if latest else "")


def _last_attempted(webhook: Webhook) -> Delivery | None:
    deliveries = webhook.deliveries.order_by("id")
    if webhook.failures:
        return deliveries.filter(state=State.WAITING).first()
    ended = []
    for state in State.SENT, State.FAILED:  # a query each, so that neither has to sort
        if last := deliveries.filter(state=state, attempts__gt=0).last():
            ended.append(last)
    return max(ended, key=attrgetter("pk"), default=None)


def webhooks_in_trouble(league: League) -> list[Webhook]:
    if not league.has_webhooks:
        return []
    return [each for each in league.webhooks.all() if each.is_stopped or health_of(each).trouble]


class DeliveryLine(NamedTuple):
    delivery: Delivery
    first_line: str


class Deliveries(NamedTuple):
    latest: list[DeliveryLine]
    waiting_count: int
    failed_count: int  # but for tests


def deliveries_of(webhook: Webhook) -> Deliveries:
    writer = MessageWriter(webhook.league)
    latest = []
    for delivery in webhook.deliveries.order_by("-id")[:MOST_LISTED]:
        latest.append(DeliveryLine(delivery, writer.first_line_of(delivery)))
    waiting = webhook.deliveries.filter(state=State.WAITING)
    failed = webhook.deliveries.filter(state=State.FAILED).exclude(kind=Kind.TEST)
    return Deliveries(latest, waiting.count(), failed.count())
