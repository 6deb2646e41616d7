import datetime as dt
from typing import Self

from django.core.validators import MaxValueValidator
from django.db import models

from leagues.core.names import MAX_NAME
from leagues.core.wording import season_rule
from leagues.models.guard import Guarded, GuardedQuerySet
from leagues.models.league import League

MAX_SEASONS = 500
MOST_YEARS_AHEAD = 5


class SeasonQuerySet(GuardedQuerySet["Season"]):
    def started_by(self, day: dt.date) -> Self:
        return self.filter(start__lte=day)


class Season(Guarded):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=MAX_NAME)
    start = models.DateField()
    pull = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(100)])  # in %
    # The league's own settings as they were when the season ended, if they have changed since.
    inactive_after = models.PositiveSmallIntegerField(null=True)
    fewest_matches = models.PositiveSmallIntegerField(null=True)

    objects = SeasonQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        ordering = ["start"]
        constraints = [models.UniqueConstraint(fields=["league", "start"], name="one_season_a_day")]

    def __str__(self) -> str:
        return self.name

    @property
    def rule(self) -> str:
        return season_rule(self.pull)
