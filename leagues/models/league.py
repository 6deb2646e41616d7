import datetime as dt
import secrets
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from leagues.core.names import MAX_NAME
from leagues.models.guard import Guarded
from ratings.systems import SYSTEMS
from ratings.systems.base import INITIAL, System

MAX_MATCHES = 500_000
MAX_PLAYERS = 5_000
MAX_GAMES = 500
MAX_SEASONS = 500
RATING_RANGE = [MinValueValidator(INITIAL.minimum), MaxValueValidator(INITIAL.maximum)]


def new_secret() -> str:
    """80 random bits, without the letters that are misread on a poster."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(16))


class League(models.Model):
    name = models.CharField(max_length=MAX_NAME)
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    slug = models.SlugField(unique=True, null=True, blank=True)  # kept when no longer listed
    listed = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    system = models.CharField(max_length=20, default="elo")
    parameters = models.JSONField(default=dict)  # by system, so that a switch back loses nothing
    starting_rating = models.FloatField(default=INITIAL.default, validators=RATING_RANGE)
    lowest_wins = models.BooleanField("the lowest score wins", default=False)
    inactive_after = models.PositiveSmallIntegerField("days until inactive", default=180)
    # Version 0.1.0 turned Elo's margin on unasked, so organisers are asked whether they meant it.
    margin_in_doubt = models.BooleanField(default=False)
    scorekeeper_token = models.CharField(max_length=32, blank=True)
    embed_token = models.CharField(max_length=32, blank=True)
    match_count = models.PositiveIntegerField("matches", default=0)  # those not void
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="leagues")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url("leaderboard")

    @property
    def address(self) -> str:
        return self.slug if self.listed and self.slug else self.secret

    @property
    def visibility(self) -> str:
        return "closed" if self.closed else "listed" if self.listed else "unlisted"

    @property
    def has_margin_question(self) -> bool:
        return self.margin_in_doubt and self.rating_system.counts_margin

    def url(self, page: str, *args: int | str) -> str:
        return reverse(page, args=[self.address, *args])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> dt.date:
        return timezone.localdate(timezone=self.zone)

    @property
    def rating_system(self) -> System:
        system = SYSTEMS[self.system]
        params = dict(self.parameters.get(self.system, {}))
        if INITIAL in system.parameters:
            params[INITIAL.name] = self.starting_rating
        return system(params)


class Board(Guarded):
    """One rated sequence: all of a league's matches, or those of one shape or one game."""

    class Kind(models.TextChoices):
        OVERALL = "overall"
        SINGLES = "singles"
        DOUBLES = "doubles"
        GAME = "game"

    league = models.ForeignKey(League, models.CASCADE, related_name="boards")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=MAX_NAME)
    lowest_wins = models.BooleanField("the lowest score wins", default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def takes(self, shape: str, game: int | None) -> bool:
        return self.kind in (self.Kind.OVERALL, shape) or self.pk == game


class Season(Guarded):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=MAX_NAME)
    start = models.DateField()
    pull = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(100)])  # in %
    # The league's own setting as it was when the season ended, if that has changed since.
    inactive_after = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["start"]
        constraints = [models.UniqueConstraint(fields=["league", "start"], name="one_season_a_day")]

    def __str__(self) -> str:
        return self.name

    @property
    def rule(self) -> str:
        rules = {0: "ratings carry over", 100: "ratings are reset"}
        return rules.get(self.pull, f"ratings are pulled {self.pull}% of the way back")
