"""Derived tables, keyed by plain ids. Both can be dropped and rebuilt from the log."""

from django.db import models

from ratings.database import new_stamp


class History(models.Model):
    """One `RatingSnapshot` for each board, item of its log and player."""

    pk = models.CompositePrimaryKey("board", "moment", "player")
    board = models.BigIntegerField()
    moment = models.BigIntegerField()
    player = models.BigIntegerField()
    match = models.BigIntegerField(null=True)
    side = models.SmallIntegerField()
    place = models.SmallIntegerField()
    outcome = models.SmallIntegerField()
    chance = models.FloatField()
    before = models.FloatField()
    rating = models.FloatField()
    peak = models.FloatField()
    wins = models.IntegerField()
    draws = models.IntegerField()
    losses = models.IntegerField()
    form = models.SmallIntegerField()
    place_total = models.IntegerField(default=0)
    recent_places = models.BigIntegerField(default=0)
    streak = models.IntegerField()
    best_streak = models.IntegerField()
    last_played = models.IntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.IntegerField()
    extra0 = models.FloatField(null=True)
    extra1 = models.FloatField(null=True)
    extra2 = models.FloatField(null=True)
    extra3 = models.FloatField(null=True)
    extra4 = models.FloatField(null=True)
    extra5 = models.FloatField(null=True)
    extra6 = models.FloatField(null=True)

    class Meta:
        # With `games` in the index, a chart picks its points without reading every row.
        indexes = [
            models.Index(fields=["board", "player", "moment", "games"], name="history_by_player")
        ]

    def __str__(self) -> str:
        return f"Player {self.player} on board {self.board} at {self.moment}"


class Standing(models.Model):
    """Points at each player's latest history row, so that a leaderboard scans nothing."""

    pk = models.CompositePrimaryKey("board", "player")
    board = models.BigIntegerField()
    player = models.BigIntegerField()
    moment = models.BigIntegerField()
    stamp = models.BigIntegerField(default=new_stamp)  # see ratings.history.current

    class Meta:
        indexes = [models.Index(fields=["board", "moment", "stamp"], name="standing_stamps")]

    def __str__(self) -> str:
        return f"Player {self.player} on board {self.board}"
