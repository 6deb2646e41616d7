from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from leagues.core.contacts import CONTACT_PATTERN, MAX_CONTACT
from leagues.core.dates import FIRST_YEAR, LAST_YEAR
from leagues.core.names import MAX_NAME
from leagues.models.guard import Guarded, GuardedQuerySet
from leagues.models.league import RATING_RANGE, League
from ratings.database import new_stamp


class PlayerQuerySet(GuardedQuerySet["Player"]):
    def current(self) -> Self:
        """Everyone but the duplicates that were merged away, by name."""
        return self.filter(merged_into=None).order_by("key")

    def update(self, **kwargs: Any) -> int:
        return super().update(**kwargs, stamp=new_stamp())


class Player(Guarded):
    league = models.ForeignKey(League, models.CASCADE, related_name="players")
    name = models.CharField(max_length=MAX_NAME)
    key = models.TextField()
    public_name = models.CharField(max_length=MAX_NAME, blank=True)  # see leagues.core.public_names
    tags = models.TextField(blank=True)  # see leagues.core.tags
    starting_rating = models.FloatField(null=True, blank=True, validators=RATING_RANGE)
    is_guest = models.BooleanField("guest", default=False)
    archived = models.BooleanField(default=False)
    status_changes = models.JSONField(default=dict)  # see leagues.core.statuses
    anonymised = models.BooleanField(default=False)
    merged_into = models.ForeignKey("self", models.RESTRICT, null=True, related_name="duplicates")
    birth_year = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(FIRST_YEAR), MaxValueValidator(LAST_YEAR)],
    )
    earlier_games = models.PositiveSmallIntegerField("games already rated", default=0, blank=True)
    reached_2400 = models.BooleanField("has ever reached 2400", default=False)
    federation_id = models.CharField("federation id", max_length=11, blank=True)  # for TRF files
    contact = models.CharField(
        "phone number or e-mail address",
        max_length=MAX_CONTACT,
        blank=True,
        validators=[RegexValidator(CONTACT_PATTERN, "Give one phone number or e-mail address.")],
    )
    stamp = models.BigIntegerField(default=new_stamp, editable=False)  # see core.remembered_roster

    objects = PlayerQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "key"], name="one_player_a_name")]
        indexes = [models.Index(fields=["league", "stamp"], name="player_stamps")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.stamp = new_stamp()
        if kwargs.get("update_fields"):
            kwargs["update_fields"] = [*kwargs["update_fields"], "stamp"]
        super().save(*args, **kwargs)


class Alias(models.Model):
    """Another spelling or a former name, so that an old spreadsheet still finds its player."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")
    key = models.TextField()
    name = models.CharField(max_length=MAX_NAME, blank=True)  # as spelt, for the audit trail

    def __str__(self) -> str:
        return self.key
