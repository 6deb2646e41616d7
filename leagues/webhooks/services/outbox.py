"""Write deliveries in the transaction of whatever they tell of. They are sent afterwards."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils import timezone

from leagues.competitions.services.summary import competitions_moved_by
from leagues.core.change import CLOCK, Change, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.models import Announced, AuditEntry, Delivery, League, Webhook
from leagues.webhooks.queries import news
from leagues.webhooks.rules.topics import TOPIC_OF, News, Topic

NOT_TRIED = "Not sent, since the receiver had said that this address no longer works."
# Set once there is something to send, for a sender in this process. Others find it by looking.
something_to_send = threading.Event()


def queue_news(change: Change, **signal: Any) -> None:
    league = change.league
    if not league.has_webhooks or not change.events:
        return
    webhooks = list(league.webhooks.all())
    announced = Announced.objects.get(league=league)
    items: list[News] = []
    if announced.next_digest_at:  # or else it has just been restored
        items += news.season_news(league, announced)
    items += news.results_news(league, change.events)
    items += news.corrections_news(change.events)
    for state in competitions_moved_by(change):
        items += news.competition_news(state, announced)
    could_change_leader = change.moves_ratings or any(map(_changes_who_is_ranked, change.events))
    if of_import := news.import_news(change.events):  # one message, whatever it brought
        items = [of_import]
        catch_up(league, announced)
    elif could_change_leader and any(Topic.LEADER in webhook.topics for webhook in webhooks):
        items += news.leader_news(league, announced)
    announced.save()
    _queue(webhooks, items)


def _changes_who_is_ranked(entry: AuditEntry) -> bool:
    return entry.event in (Event.PLAYER_CHANGED, Event.PLAYER_ANONYMISED, Event.SETTINGS_CHANGED)


def catch_up(league: League, announced: Announced) -> None:
    """Take it that the league as it stands is no news."""
    season = news.season_now(league)
    announced.season = season.pk if season else None
    announced.leaders = [row.id for row in news.leaders_of(league)]
    announced.champions = news.champions_so_far(league)
    if announced.next_digest_at is None:
        announced.next_digest_at = news.digest_time_after(league, timezone.now())


def _queue(webhooks: list[Webhook], items: Iterable[News]) -> None:
    for item in items:
        for webhook in webhooks:
            if TOPIC_OF[item.kind] in webhook.topics:
                queue_for(webhook, item)


def queue_for(webhook: Webhook, item: News) -> None:
    delivery = Delivery(webhook=webhook, kind=item.kind, facts=item.facts)
    if webhook.is_stopped:  # it can be sent when the webhook works again
        delivery.state, delivery.trouble = Delivery.State.FAILED, NOT_TRIED
    delivery.save()
    transaction.on_commit(something_to_send.set)


def queue_news_of_the_calendar() -> None:
    """Digests, and seasons that have ended. It is safe in several processes at once."""
    for announced in Announced.objects.filter(league__archived=False).select_related("league"):
        season = news.season_now(announced.league)
        season_id = season.pk if season else None
        if _is_digest_due(announced) or announced.season != season_id:
            # A refusal here means that the league has just been archived or deleted.
            with suppress(Refusal), changing(announced.league, CLOCK) as change:
                _queue_for_the_calendar(change.league)


def _is_digest_due(announced: Announced) -> bool:
    return announced.next_digest_at is None or announced.next_digest_at <= timezone.now()


def _queue_for_the_calendar(league: League) -> None:
    announced = Announced.objects.filter(league=league).first()
    if announced is None:
        return
    if announced.next_digest_at is None:  # it has been restored from a backup
        catch_up(league, announced)
    items = list(news.season_news(league, announced))
    if _is_digest_due(announced):
        announced.next_digest_at = news.digest_time_after(league, timezone.now())
        items += news.digest_news(league, announced.next_digest_at.date() - news.A_WEEK)
    announced.save()
    _queue(list(league.webhooks.all()), items)
