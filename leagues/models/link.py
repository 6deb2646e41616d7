from django.conf import settings
from django.db import models

from leagues.models.league import League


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
