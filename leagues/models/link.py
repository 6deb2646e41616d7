import hashlib

from django.conf import settings
from django.db import models
from django.utils import timezone

from leagues.models.league import League
from leagues.models.player import Player


def hashed(token: str) -> str:
    """A token is long and random, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(token.encode()).hexdigest()


class OneTimeLink(models.Model):
    """Only the token's hash is stored, so a copy of the database opens no door."""

    class Kind(models.TextChoices):
        OWNER = "owner"
        FOUNDER = "founder"  # may create leagues of their own
        ORGANISER = "organiser"
        RESET = "reset"

    token_hash = models.CharField(max_length=64, unique=True)
    kind = models.CharField(max_length=10, choices=Kind)
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="invitations")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    meant_for = models.CharField(max_length=100, blank=True)  # tells open invitations apart
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.kind} link"


class PlayerLink(models.Model):
    """It signs any number of phones in as a player, until it is deleted. Its code is not stored."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="link")
    code_hash = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)  # when it last signed a phone in

    def __str__(self) -> str:
        return f"Link of player {self.player_id}"
