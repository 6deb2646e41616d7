from django.db import models

from leagues.models.guard import Guarded
from leagues.models.league import League


class Logo(Guarded):
    """In the database, so that backups hold it. Every page reads the league, so it is apart."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="logo")
    png = models.BinaryField()

    def __str__(self) -> str:
        return f"The logo of league {self.league_id}"
