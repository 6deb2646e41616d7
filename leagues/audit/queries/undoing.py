"""Which entries of the audit trail can be undone, and why the others cannot."""

from collections.abc import Collection
from typing import Any

from django.db import models

from leagues.core import log
from leagues.core.events import MATCH_EVENTS, REVIEW_EVENTS, Event
from leagues.core.results import Result
from leagues.models import AuditEntry, League

DECISIONS = (
    Event.RESULT_ACCEPTED,
    Event.RESULT_CONFIRMED,
    Event.RESULT_REJECTED,
    Event.RESULT_UNCHALLENGED,
)
UNDOABLE = (
    *(event for event in MATCH_EVENTS if event not in REVIEW_EVENTS),
    *DECISIONS,
    Event.ENTRIES_VOIDED,
    Event.IMPORT_DONE,
    Event.PLAYER_MERGED,
    Event.RESULTS_TURNED,
)
# Kept beside a match's values when a correction moves it, and by a decision.
BESIDE_VALUES = ("follows", "moment", "review")


class Obstacle(models.TextChoices):
    NOT_UNDOABLE = "not_undoable", "That kind of change cannot be undone from here."
    UNDONE = "already_undone", "That has been undone already."
    MATCH_GONE = "match_gone", "That match is no longer in this league."
    MATCH_CHANGED = (
        "match_changed",
        "That match has changed since. Undo the later change first, or correct it.",
    )
    PLAYER_GONE = "player_gone", "One of the players that it had has been merged or removed since."
    MERGED_PLAYERS_GONE = "merged_players_gone", "Those players have been removed since."
    MERGED_AGAIN = (
        "merged_again",
        "The player who was kept has been merged again since. Undo that merge first.",
    )


def undo_obstacles(league: League, entries: Collection[AuditEntry]) -> dict[int, Obstacle]:
    """By entry, for those that cannot be undone now."""
    league_now = _LeagueNow(league, entries)
    obstacles = {}
    for entry in entries:
        if obstacle := league_now.obstacle_to(entry):
            obstacles[entry.pk] = obstacle
    return obstacles


class _LeagueNow:
    """As much of a league as these entries are about, read in a few queries."""

    def __init__(self, league: League, entries: Collection[AuditEntry]) -> None:
        undoings = league.audit.filter(undoes__in=[entry.pk for entry in entries])
        self.undone = set(undoings.values_list("undoes", flat=True))
        self.merged_into: dict[Any, int | None] = dict(
            league.players.values_list("id", "merged_into")
        )
        matches = list(league.matches.filter(pk__in=[entry.match_id for entry in entries]))
        results = log.results(matches)
        self.reviews: dict[Any, str] = {match.pk: match.review for match in matches}
        self.match_values: dict[Any, dict[str, Any]] = {}
        for match in matches:
            self.match_values[match.pk] = log.event_values(results[match.pk], match.void)

    def obstacle_to(self, entry: AuditEntry) -> Obstacle | None:
        if entry.event not in UNDOABLE:
            return Obstacle.NOT_UNDOABLE
        if entry.pk in self.undone:
            return Obstacle.UNDONE
        if entry.event == Event.PLAYER_MERGED:
            return self._obstacle_to_merge(entry)
        if entry.event in MATCH_EVENTS:
            return self._obstacle_to_match(entry)
        return None

    def _obstacle_to_merge(self, entry: AuditEntry) -> Obstacle | None:
        kept = entry.after["into"]
        if self.merged_into.get(entry.player_id) != kept:
            return Obstacle.MERGED_PLAYERS_GONE
        if self.merged_into[kept]:
            return Obstacle.MERGED_AGAIN
        return None

    def _obstacle_to_match(self, entry: AuditEntry) -> Obstacle | None:
        if entry.match_id not in self.match_values:
            return Obstacle.MATCH_GONE
        if self._has_changed_since(entry) or _has_moved_again(entry):
            return Obstacle.MATCH_CHANGED
        for player in Result.from_json(entry.before or entry.after).players:
            if player not in self.merged_into or self.merged_into[player]:
                return Obstacle.PLAYER_GONE
        return None

    def _has_changed_since(self, entry: AuditEntry) -> bool:
        """Whether its match is no longer as the entry left it."""
        if entry.event in DECISIONS and self.reviews[entry.match_id] != entry.after["review"]:
            return True
        left_as = {name: value for name, value in entry.after.items() if name not in BESIDE_VALUES}
        return self.match_values[entry.match_id] != left_as


def _has_moved_again(entry: AuditEntry) -> bool:
    """Other matches come and go around a match, so only its own later moves count."""
    if "follows" not in entry.after:
        return False
    later_entries = AuditEntry.objects.filter(match_id=entry.match_id, id__gt=entry.pk)
    later_moves = later_entries.filter(after__has_key="follows")
    undone = later_moves.exclude(undoes=None).values("undoes")
    return later_moves.filter(undoes=None).exclude(pk__in=undone).exists()
