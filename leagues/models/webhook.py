import secrets

from django.db import models
from django.utils import timezone
from urllib3.util import parse_url

from leagues.core.names import MAX_NAME
from leagues.models.league import League

MAX_URL = 2000


def new_message_id() -> str:
    """Random, so that it is not used again after a restore."""
    return f"msg_{secrets.token_hex(16)}"


class Webhook(models.Model):
    """Somewhere that a league's news is sent. Its address and secret go in no log or export."""

    class Service(models.TextChoices):
        SLACK = "slack", "Slack"
        DISCORD = "discord", "Discord"
        TEAMS = "teams", "Teams"
        JSON = "json", "Signed JSON"

    league = models.ForeignKey(League, models.CASCADE, related_name="webhooks")
    name = models.CharField(max_length=MAX_NAME, blank=True)
    service = models.CharField(max_length=10, choices=Service)
    url = models.CharField(max_length=MAX_URL)
    secret = models.CharField(max_length=80)  # which signs JSON
    topics = models.JSONField(default=list)
    sends_address = models.BooleanField(default=False)  # of a league that is not listed

    # The sender keeps these.
    is_stopped = models.BooleanField(default=False)  # the receiver has said that it is gone
    send_after = models.DateTimeField(default=timezone.now)
    claimed_until = models.DateTimeField(default=timezone.now)  # by one process
    failures = models.PositiveIntegerField(default=0)  # in a row
    failing_since = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name or self.whereabouts

    @property
    def whereabouts(self) -> str:
        return f"{self.get_service_display()} at {parse_url(self.url).host}"


class Delivery(models.Model):
    """One message for one webhook. It holds ids, and gets its words and names when it is sent."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    message_id = models.CharField(max_length=40, default=new_message_id)
    kind = models.CharField(max_length=30)
    facts = models.JSONField(default=dict)
    made_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    attempts = models.PositiveIntegerField(default=0)
    trouble = models.CharField(max_length=400, blank=True)  # at the latest attempt, in words

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [models.Index(fields=["webhook", "state", "id"], name="deliveries_in_order")]

    def __str__(self) -> str:
        return self.message_id


class Announced(models.Model):
    """What a league's webhooks have been told of the things that are derived, and have no event."""

    league = models.OneToOneField(League, models.CASCADE, related_name="announced")
    leaders = models.JSONField(default=list)
    rounds = models.JSONField(default=dict)  # a fingerprint of each, by competition
    champions = models.JSONField(default=dict)  # entrants' numbers, by competition
    season = models.BigIntegerField(null=True)  # the one that is on
    next_digest_at = models.DateTimeField(null=True)  # None in a backup, so that none is repeated

    class Meta:
        verbose_name_plural = "announced"

    def __str__(self) -> str:
        return f"Announced of league {self.league_id}"
