from django.conf import settings
from django.db import models
from django.utils import timezone

from leagues.models.league import League


class Via(models.TextChoices):
    APP = "app", "in the app"
    ADMIN = "admin", "on the admin site"
    SCOREKEEPER = "scorekeeper", "with the scorekeeper link"
    PLAYER = "player", "with their own link"
    TOKEN = "token", "through the API"
    COMMAND = "command", "by a command"
    CLOCK = "clock", "by the clock"


WITHOUT_ACCOUNT = (Via.SCOREKEEPER, Via.PLAYER)


class AuditEntry(models.Model):
    """An event as it is stored, with who caused it and when. See `leagues.core.events`."""

    league = models.ForeignKey(League, models.CASCADE, related_name="audit", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    via = models.CharField(max_length=12, choices=Via)
    by_player = models.BigIntegerField(null=True)  # as whom the device was signed in
    by_token = models.BigIntegerField(null=True)
    device_id = models.CharField(max_length=32, blank=True)
    event = models.CharField(max_length=40)
    match_id = models.BigIntegerField(null=True)
    player_id = models.BigIntegerField(null=True)
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    is_correction = models.BooleanField(default=False)  # it can move ratings without a new game
    undoes = models.BigIntegerField(null=True, db_index=True)  # an earlier entry

    class Meta:
        verbose_name_plural = "audit entries"
        indexes = [
            models.Index(fields=["league", "at"], name="audit_by_time"),
            models.Index(fields=["league", "is_correction", "id"], name="audit_corrections"),
            models.Index(fields=["match_id"], name="audit_by_match"),
        ]

    def __str__(self) -> str:
        return self.event
