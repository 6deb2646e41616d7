from django.db import models

from leagues.core.names import MAX_NAME
from leagues.models.guard import Guarded
from leagues.models.league import League

MAX_GAMES = 500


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
    sport = models.CharField(max_length=20, blank=True)  # a game's, if it is not the league's

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_overall(self) -> bool:
        return self.kind == self.Kind.OVERALL

    @property
    def is_game(self) -> bool:
        return self.kind == self.Kind.GAME

    def takes(self, shape: str, game: int | None) -> bool:
        """Whether a match of this shape and game counts on the board."""
        return self.kind in (self.Kind.OVERALL, shape) or self.pk == game
