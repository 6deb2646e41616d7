import datetime as dt
import secrets
import zlib
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from leagues.core.colours import USUAL_COLOUR
from leagues.core.names import MAX_NAME
from leagues.core.sports import OTHER, SPORTS, Sport
from leagues.core.trust import Trust
from leagues.models.guard import GuardedQuerySet, OutsideChange, require_locked
from ratings.systems import SYSTEMS
from ratings.systems.base import INITIAL, System

if TYPE_CHECKING:
    from leagues.models.board import Board

MAX_MATCHES = 500_000
MAX_PLAYERS = 5_000
RATING_RANGE = [MinValueValidator(INITIAL.minimum), MaxValueValidator(INITIAL.maximum)]

EVENING_LAPSES_AFTER = dt.timedelta(hours=8)


def new_secret() -> str:
    """80 random bits, without the letters that are misread on a poster."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(16))


def new_version() -> str:
    """Random, and not a counter, so that restoring a backup cannot bring an old one round again."""
    return secrets.token_hex(16)


@lru_cache(maxsize=5000)  # every page asks for a dozen, and mostly the same
def _url(page: str, *args: int | str) -> str:
    return reverse(page, args=args)


class LeagueQuerySet(GuardedQuerySet["League"]):
    def update(self, **kwargs: Any) -> int:
        raise OutsideChange("Change a league as `change.league`, or the ratings would go stale.")


class League(models.Model):
    name = models.CharField(max_length=MAX_NAME)
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    slug = models.SlugField(unique=True, null=True, blank=True)  # kept when no longer listed
    listed = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    sport = models.CharField(max_length=20, default=OTHER.key)
    system = models.CharField(max_length=20, default="elo")
    parameters = models.JSONField(default=dict)  # by system, so that a switch back loses nothing
    starting_rating = models.FloatField(default=INITIAL.default, validators=RATING_RANGE)
    lowest_wins = models.BooleanField("the lowest score wins", default=False)
    inactive_after = models.PositiveSmallIntegerField("days until inactive", default=180)
    fewest_matches = models.PositiveSmallIntegerField(default=0)  # for a player to be ranked
    top_shown = models.PositiveSmallIntegerField(default=0)  # to the public; 0 is everyone
    shortens_names = models.BooleanField(default=False)  # to "Given S.", for the public
    # Version 0.1.0 turned Elo's margin on unasked, so organisers are asked whether they meant it.
    margin_in_doubt = models.BooleanField(default=False)
    trust = models.CharField(max_length=10, default=Trust.AT_ONCE.value)
    colour = models.CharField(max_length=7, default=USUAL_COLOUR)
    about = models.TextField(blank=True, default="")
    logo_digest = models.CharField(max_length=16, blank=True, default="")  # empty if it has none
    has_qr_on_tv = models.BooleanField(default=False)
    scorekeeper_token = models.CharField(max_length=32, blank=True)
    embed_token = models.CharField(max_length=32, blank=True)
    match_count = models.PositiveIntegerField("matches", default=0)  # those not void
    has_competitions = models.BooleanField(default=False)  # that have started. It spares a query
    has_webhooks = models.BooleanField(default=False)  # likewise
    evening_touched_at = models.DateTimeField(null=True)  # when anything last happened in one
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="leagues")
    created_at = models.DateTimeField(default=timezone.now)
    version = models.CharField(max_length=32, default=new_version)  # new with every change

    # Not stored. It is set on the copy that is read for anyone but an organiser, and for pages that
    # are made to be shown. Whatever is read through that copy has public names, and only the top.
    is_for_public = False
    # Nor is this. It is set on the copy that a GET reads, whose version holds for all that it sees.
    is_only_read = False
    roster_read: Any = None  # on such a copy, so that it is checked once

    objects = LeagueQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            require_locked(self)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return self.url("leaderboard")

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        require_locked(self)
        return super().delete(*args, **kwargs)

    def overall_board(self) -> "Board":
        return self.boards.get(kind="overall")

    @property
    def address(self) -> str:
        if self.listed and self.slug:
            return self.slug
        return self.secret

    @property
    def visibility(self) -> str:
        if self.closed:
            return "closed"
        if self.listed:
            return "listed"
        return "unlisted"

    @property
    def evening_lapses_at(self) -> dt.datetime | None:
        return self.evening_touched_at and self.evening_touched_at + EVENING_LAPSES_AFTER

    @property
    def has_recent_evening(self) -> bool:
        """One is over once it has been left alone for long enough, whatever the date."""
        lapses_at = self.evening_lapses_at
        return lapses_at is not None and timezone.now() < lapses_at

    @property
    def may_have_fixtures(self) -> bool:
        """If not, no query need look for a match's."""
        return self.has_competitions or self.evening_touched_at is not None

    @property
    def has_margin_question(self) -> bool:
        return self.margin_in_doubt and self.rating_system.counts_margin

    def url(self, page: str, *args: int | str) -> str:
        return _url(page, self.address, *args)

    @property
    def has_own_colour(self) -> bool:
        return self.colour != USUAL_COLOUR

    @property
    def logo_url(self) -> str:
        return f"{self.url('logo')}?v={self.logo_digest}"

    def icon_url(self, size: int = 192) -> str:
        """It changes with whatever the icon is drawn from."""
        digest = self.logo_digest or zlib.crc32(f"{self.colour}{self.name}".encode())
        return f"{self.url('icon', size)}?v={digest}"

    @property
    def usual_sport(self) -> Sport:
        """That of a match whose game has no sport of its own."""
        return SPORTS[self.sport]

    def sport_of(self, board: "Board | None") -> Sport:
        if board and board.sport:
            return SPORTS[board.sport]
        return self.usual_sport

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def hides_rank(self, rank: int) -> bool:
        """From whoever is reading it."""
        return self.is_for_public and 0 < self.top_shown < rank

    def today(self) -> dt.date:
        return timezone.localdate(timezone=self.zone)

    @property
    def rating_system(self) -> System:
        system = SYSTEMS[self.system]
        params = dict(self.parameters.get(self.system, {}))
        if INITIAL in system.parameters:
            params[INITIAL.name] = self.starting_rating
        return system(params)

    @property
    def rating_rules(self) -> tuple[Any, ...]:
        """All of the league's own settings that its ratings depend on."""
        return self.system, self.rating_system.params, self.starting_rating
