"""What undoing an entry would do to ratings and titles."""

from leagues.audit.queries.reversal import reversal_of
from leagues.boards.queries import preview_turns, turns_back
from leagues.core.events import Event
from leagues.matches.queries.previews import preview_correction
from leagues.matches.queries.sweeps import preview_restoring
from leagues.models import AuditEntry, League
from leagues.players.queries.duplicates import preview_merge
from leagues.standings.queries.previews import Preview
from leagues.transfer.queries.undo_plan import preview_without_import


def preview_undoing(league: League, entry: AuditEntry) -> Preview | None:
    """For an entry to which there is no obstacle."""
    if entry.event == Event.PLAYER_MERGED:
        moved = set(entry.after["matches"])
        return preview_merge(league, entry.after["into"], entry.player_id or 0, moved)
    if entry.event == Event.RESULTS_TURNED:
        return preview_turns(league, turns_back(league, entry))
    if entry.event == Event.ENTRIES_VOIDED:
        return preview_restoring(league, entry)
    if entry.event == Event.IMPORT_DONE:
        return preview_without_import(league, entry)
    reversal = reversal_of(league, entry)
    if reversal.void:
        return preview_correction(reversal.match, None, reversal.moment)
    return preview_correction(reversal.match, reversal.result, reversal.moment)
