import datetime as dt
from typing import Any, Self

from django.db import models
from django.utils import timezone

from leagues.core.endings import RATED, Ending
from leagues.core.results import MAX_NOTE, Result, write_sets
from leagues.core.trust import FOR_ORGANISERS, OPEN, WAITING, Review
from leagues.models.board import Board
from leagues.models.guard import Guarded, GuardedQuerySet
from leagues.models.league import League
from leagues.models.player import Player
from ratings.engine import moments


class MatchQuerySet(GuardedQuerySet["Match"]):
    def counting(self) -> Self:
        """All but the void ones, among which are those that wait."""
        return self.filter(void=False)

    def counting_or_waiting(self) -> Self:
        return self.filter(models.Q(void=False) | models.Q(review__in=WAITING))

    def in_review(self, *reviews: Review) -> Self:
        """The first test lets an index be used."""
        return self.filter(review__gt="", review__in=reviews)

    def waiting(self) -> Self:
        """They are all void. Saying so keeps SQLite from reading the whole log for their order."""
        return self.in_review(*WAITING).filter(void=True)

    def for_organisers(self) -> Self:
        return self.in_review(*FOR_ORGANISERS)

    def rated(self) -> Self:
        """Those that move ratings."""
        return self.counting().filter(ending__in=RATED)

    def unrated(self) -> Self:
        """Those that are on record and move no rating. The first test lets an index be used."""
        return self.counting().exclude(ending=Ending.PLAYED).exclude(ending__in=RATED)

    def on_board(self, board: Board) -> Self:
        """Those that the board lists, rated or not."""
        return self.taken_by(board).counting()

    def taken_by(self, board: Board) -> Self:
        """Whether or not they count."""
        if board.is_game:  # without the league, so that the game's own index is used
            return self.filter(game=board)
        matches = self.filter(league=board.league_id)
        if board.is_overall:
            return matches
        return matches.filter(shape=board.kind)

    def played_by(self, player: int, against: int | None = None) -> Self:
        """It looks into each match, so narrow them down in some other way as well."""
        seats = Participant.objects.filter(match=models.OuterRef("pk"), player=player)
        if against:
            others = Participant.objects.filter(match=models.OuterRef("match"), player=against)
            seats = seats.filter(models.Exists(others.exclude(side=models.OuterRef("side"))))
        return self.filter(models.Exists(seats))

    def on_day(self, day: dt.date) -> Self:
        return self.between_days(day, day)

    def between_days(self, first: dt.date, last: dt.date) -> Self:
        """By moment, which has an index."""
        return self.between(moments.start_of(first), moments.end_of(last))

    def between(self, start: int, end: int) -> Self:
        """From one moment, until just before another."""
        return self.filter(moment__gte=start, moment__lt=end)

    def oldest_first(self) -> Self:
        return self.order_by("moment")

    def newest_first(self) -> Self:
        return self.order_by("-moment")

    def newest_ids(self, before: int | None, most: int) -> list[int]:
        earlier = self.filter(moment__lt=before or moments.END)
        return list(earlier.newest_first().values_list("id", flat=True)[:most])

    def raise_versions(self) -> None:
        """So that a form which is open on one of them cannot save over this change."""
        self.update(version=models.F("version") + 1)


class Match(Guarded):
    league = models.ForeignKey(League, models.CASCADE, related_name="matches", db_index=False)
    date = models.DateField()
    moment = models.BigIntegerField()  # the date and the position within it: the log's order
    time = models.TimeField(null=True)
    shape = models.CharField(max_length=10)
    game = models.ForeignKey(Board, models.RESTRICT, null=True, related_name="+", db_index=False)
    weight = models.FloatField(default=1)
    home = models.PositiveSmallIntegerField(null=True)
    sets = models.CharField(max_length=150, blank=True)
    note = models.CharField(max_length=MAX_NOTE, blank=True)
    ending = models.CharField(max_length=10, default=Ending.PLAYED.value)
    overrules_scores = models.BooleanField(default=False)
    void = models.BooleanField(default=False)
    review = models.CharField(max_length=16, blank=True)  # see leagues.core.trust
    # While it waits for an opponent: the side that has sent it, or has agreed to it.
    agreed_side = models.PositiveSmallIntegerField(null=True)
    version = models.PositiveIntegerField(default=1)
    submission_key = models.CharField(max_length=64, blank=True)
    entered_at = models.DateTimeField(default=timezone.now)
    device_id = models.CharField(max_length=32, blank=True)  # random, for each browser
    source = models.CharField(max_length=48, blank=True)  # a fingerprint of the imported row
    imported_by = models.BigIntegerField(null=True)  # the import's audit entry

    objects = MatchQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["league", "moment"], name="match_order"),
            models.Index(
                fields=["league", "moment"],
                condition=~models.Q(ending=Ending.PLAYED.value),
                name="match_with_other_ending",
            ),
            models.Index(
                fields=["league", "moment"],
                condition=models.Q(void=True),
                name="match_that_is_void",
            ),
            models.Index(
                fields=["game", "moment"],
                condition=models.Q(game__isnull=False),
                name="match_of_game",
            ),
            models.Index(
                fields=["league", "review"],
                condition=models.Q(review__gt=""),
                name="match_in_review",
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(void=True) | ~models.Q(review__in=list(map(str, WAITING))),
                name="waiting_match_is_void",
            ),
            models.UniqueConstraint(
                fields=["league", "submission_key"],
                condition=models.Q(submission_key__gt=""),
                name="one_match_a_submission",
            ),
        ]

    def __str__(self) -> str:
        return f"Match {self.pk} on {self.date}"

    @property
    def is_waiting(self) -> bool:
        return self.review in WAITING

    @property
    def is_struck_out(self) -> bool:
        """Void, and not merely waiting."""
        return self.void and not self.is_waiting

    @property
    def is_under_review(self) -> bool:
        return self.review in OPEN

    @property
    def state(self) -> str:
        """In a word, unless it simply counts."""
        if self.review in (Review.DISPUTED, Review.FLAGGED, Review.REJECTED):
            return self.review
        if self.is_waiting:
            return "waiting"
        return "void" if self.void else ""

    @staticmethod
    def values_from(result: Result) -> dict[str, Any]:
        """What a match's own row holds of a result. Its participants hold the sides."""
        return {
            "date": result.date,
            "time": result.time,
            "shape": result.shape,
            "game_id": result.game,
            "weight": result.weight,
            "home": result.home,
            "sets": write_sets(result.sets),
            "note": result.note,
            "ending": str(result.ending),
            "overrules_scores": result.overrules_scores,
        }


class Participant(Guarded):
    """One player in one match. Team-mates share a side, place and score."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="participants", db_index=False)
    player = models.ForeignKey(Player, models.RESTRICT, related_name="participations")
    side = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    score = models.FloatField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="once_in_a_match")]

    def __str__(self) -> str:
        return f"Player {self.player_id} in match {self.match_id}"
