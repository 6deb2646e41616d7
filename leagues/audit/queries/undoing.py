"""Which entries of the audit trail can be undone, and why the others cannot."""

from collections.abc import Collection, Mapping
from typing import Any

from leagues.core import log
from leagues.core.events import MATCH_ACTIONS
from leagues.core.results import Result
from leagues.models import Action, AuditEntry, League

UNDOABLE = (*MATCH_ACTIONS, Action.MERGED, Action.IMPORTED, Action.TURNED)
PLACING = ("follows", "moment")  # kept beside a match's details when a correction moves it
UNDONE = "That has been undone already."
CHANGED = "That match has changed since. Undo the later change first, or correct it."


def undo_obstacles(league: League, entries: Collection[AuditEntry]) -> dict[int, str]:
    """For each entry that cannot be undone now, the reason."""
    undoable = [entry for entry in entries if entry.action in UNDOABLE]
    undoing = league.audit.filter(undoes__in=[entry.pk for entry in undoable])
    undone = set(undoing.values_list("undoes", flat=True))
    matches = league.matches.filter(pk__in=[entry.match_id for entry in undoable])
    described = log.describe(list(matches))
    merged_into = dict(league.players.values_list("id", "merged_into"))

    def obstacle(entry: AuditEntry) -> str:
        if entry.action not in UNDOABLE:
            return "That kind of change cannot be undone from here."
        if entry.pk in undone:
            return UNDONE
        if entry.action == Action.MERGED:
            return _merge_obstacle(entry, merged_into)
        if entry.action in MATCH_ACTIONS:
            return _match_obstacle(entry, described.get(entry.match_id or 0), merged_into)
        return ""

    return {entry.pk: reason for entry in entries if (reason := obstacle(entry))}


def _merge_obstacle(entry: AuditEntry, merged_into: Mapping[Any, int | None]) -> str:
    kept = entry.after["into"]
    if merged_into.get(entry.player_id) != kept:
        return "Those players have been removed since."
    if merged_into[kept]:
        return "The player who was kept has been merged again since. Undo that merge first."
    return ""


def _match_obstacle(
    entry: AuditEntry, now: dict[str, Any] | None, merged_into: Mapping[Any, int | None]
) -> str:
    if now is None:
        return "That match is no longer in this league."
    left_as = {name: value for name, value in entry.after.items() if name not in PLACING}
    if now != left_as or _has_moved_again(entry):
        return CHANGED
    players = Result.from_json(entry.before or entry.after).players
    if any(player not in merged_into or merged_into[player] for player in players):
        return "One of the players that it had has been merged or removed since."
    return ""


def _has_moved_again(entry: AuditEntry) -> bool:
    """Other matches come and go around a match, so only its own later moves count."""
    if "follows" not in entry.after:
        return False
    later = AuditEntry.objects.filter(match_id=entry.match_id, id__gt=entry.pk)
    moves = list(later.filter(after__has_key="follows").values_list("id", "undoes"))
    undone = {undoes for _, undoes in moves}
    return any(undoes is None and pk not in undone for pk, undoes in moves)
