from django.db import models
from django.utils import timezone

from leagues.core.names import MAX_NAME
from leagues.models.league import League


class Token(models.Model):
    """It lets a program use one league's API. A revoked one stays, for the audit trail to name."""

    class Scope(models.TextChoices):
        READ = "read"
        WRITE = "write"

    league = models.ForeignKey(League, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=MAX_NAME)
    scope = models.CharField(max_length=5, choices=Scope)
    code_hash = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)  # to within a minute
    is_revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def can_write(self) -> bool:
        return self.scope == self.Scope.WRITE
