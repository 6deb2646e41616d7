"""What cannot be derived of a competition. `leagues.competitions.rules` works out the rest."""

from typing import Self

from django.db import models

from leagues.core.names import MAX_NAME
from leagues.models.board import Board
from leagues.models.guard import Guarded, GuardedQuerySet
from leagues.models.league import League
from leagues.models.match import Match
from leagues.models.player import Player

MAX_COMPETITIONS = 1000
MAX_EVENINGS = 10_000  # besides
CLUB_NIGHT = "club_night"  # the format of an evening


class CompetitionQuerySet(GuardedQuerySet["Competition"]):
    def started(self) -> Self:
        return self.exclude(started_on=None)

    def under_way(self) -> Self:
        return self.named().started().filter(is_finished=False)

    def named(self) -> Self:
        """Those that an organiser has set up, as an evening is not."""
        return self.exclude(format=CLUB_NIGHT)

    def evenings(self) -> Self:
        """The newest first."""
        return self.filter(format=CLUB_NIGHT).order_by("-started_on", "-id")


class Competition(Guarded):
    league = models.ForeignKey(League, models.CASCADE, related_name="competitions")
    name = models.CharField(max_length=MAX_NAME)
    format = models.CharField(max_length=30)
    settings = models.JSONField(default=dict)  # a draft has only those that were chosen
    game = models.ForeignKey(Board, models.RESTRICT, null=True, related_name="competitions")
    is_rated = models.BooleanField("rated", default=True)
    started_on = models.DateField(null=True)  # None while it is a draft
    is_cut_short = models.BooleanField(default=False)
    deadlines = models.JSONField(default=dict)  # a date, by a round's code or for "all"
    decisions = models.JSONField(default=list)  # lists of entrants who were level, best first
    kept = models.JSONField(default=list)  # the keys of the departures that were accepted
    # Of a box league, the cycle before.
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="next_cycle")
    submission_key = models.CharField(max_length=64, blank=True)  # so that a retry makes no other
    embed_token = models.CharField(max_length=32, blank=True)
    is_finished = models.BooleanField("finished", default=False)  # derived

    objects = CompetitionQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        if self.is_on_tonight:
            return self.league.url("tonight")
        return self.url("competition")

    def url(self, page: str, *args: int | str) -> str:
        return self.league.url(page, self.pk, *args)

    @property
    def is_draft(self) -> bool:
        return self.started_on is None

    @property
    def is_on_tonight(self) -> bool:
        """Starting an evening ends any other, so there is at most one."""
        return (
            self.format == CLUB_NIGHT and not self.is_cut_short and self.league.has_recent_evening
        )

    @property
    def name_for_now(self) -> str:
        return "Tonight" if self.is_on_tonight else self.name


class Entrant(Guarded):
    """One player, or a fixed team."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="entrants")
    number = models.PositiveSmallIntegerField()  # by which fixtures know it. It never changes
    seed = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME, blank=True)  # a team's, if it has one
    has_withdrawn = models.BooleanField(default=False)
    byes = models.JSONField(default=dict)  # see `EntrantFacts`, as for the next
    missed_turns = models.PositiveSmallIntegerField(default=0)
    box = models.PositiveSmallIntegerField(null=True)  # in a draft, only if an organiser chose it
    absence = models.CharField(max_length=10, blank=True)  # from a cycle of boxes: see `Absence`
    place = models.PositiveSmallIntegerField(null=True)  # derived, once it is finished

    class Meta:
        ordering = ["seed"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "number"], name="one_entrant_a_number")
        ]

    def __str__(self) -> str:
        return f"Entrant {self.number} of competition {self.competition_id}"


class EntrantPlayer(Guarded):
    """A merge leaves these alone, and so undoing it has nothing to put back."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="players")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entries")
    is_replaced = models.BooleanField(default=False)  # by a substitute. Their results still count

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Player {self.player_id} in entrant {self.entrant_id}"


class Fixture(Guarded):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="fixtures")
    number = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=10)
    round = models.PositiveSmallIntegerField()
    group = models.PositiveSmallIntegerField(default=0)
    sources = models.JSONField()  # for each side, its origin, a number and a rank
    partners = models.JSONField(default=list)  # see `Pairing`
    own_table = models.PositiveSmallIntegerField(default=0)  # given with its pairing
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="fixture")
    played_by = models.JSONField(null=True)  # see `FixtureFacts`
    defaulted = models.JSONField(default=list)
    is_postponed = models.BooleanField(default=False)
    table = models.PositiveSmallIntegerField(null=True)  # of the club's, while it can be played

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "number"], name="one_fixture_a_number")
        ]

    def __str__(self) -> str:
        return f"Fixture {self.number} of competition {self.competition_id}"
