"""How a league's webhooks are getting on, for its organisers."""

from typing import NamedTuple

from leagues.models import Delivery, League, Webhook
from leagues.webhooks.queries.wording import Writer
from leagues.webhooks.rules.topics import Kind

State = Delivery.State
MOST_LISTED = 30


class Health(NamedTuple):
    webhook: Webhook
    trouble: str  # at its latest attempt


def health_of(webhook: Webhook) -> Health:
    if webhook.failures:
        latest = webhook.deliveries.filter(state=State.WAITING).order_by("id").first()
    else:
        ended = [
            webhook.deliveries.filter(state=each, attempts__gt=0).order_by("id").last()
            for each in (State.SENT, State.FAILED)
        ]
        latest = max(filter(None, ended), key=lambda delivery: delivery.pk, default=None)
    return Health(webhook, latest.trouble if latest else "")


def webhooks_in_trouble(league: League) -> list[Webhook]:
    if not league.has_webhooks:
        return []
    return [each for each in league.webhooks.all() if each.is_stopped or health_of(each).trouble]


class Listed(NamedTuple):
    delivery: Delivery
    first_line: str


class Deliveries(NamedTuple):
    latest: list[Listed]
    waiting_count: int
    failed_count: int  # but for tests


def deliveries_of(webhook: Webhook) -> Deliveries:
    writer = Writer(webhook.league)
    latest = []
    for delivery in webhook.deliveries.order_by("-id")[:MOST_LISTED]:
        latest.append(Listed(delivery, writer.first_line_of(delivery)))
    waiting = webhook.deliveries.filter(state=State.WAITING)
    failed = webhook.deliveries.filter(state=State.FAILED).exclude(kind=Kind.TEST)
    return Deliveries(latest, waiting.count(), failed.count())
