from django.db import models
from django.utils import timezone

from leagues.core.results import MAX_NOTE
from leagues.models.guard import Guarded
from leagues.models.league import Board, League
from leagues.models.player import Player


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
    void = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=1)
    submission_key = models.CharField(max_length=64, blank=True)
    entered_at = models.DateTimeField(default=timezone.now)
    entered_on = models.CharField(max_length=32, blank=True)  # a random id for the device
    source = models.CharField(max_length=48, blank=True)  # a fingerprint of the imported row
    imported_by = models.BigIntegerField(null=True)  # the import's audit entry

    class Meta:
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["league", "moment"], name="match_order")]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "submission_key"],
                condition=models.Q(submission_key__gt=""),
                name="one_match_a_submission",
            )
        ]

    def __str__(self) -> str:
        return f"Match {self.pk} on {self.date}"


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
