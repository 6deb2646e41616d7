"""What undoing an entry would do to ratings and titles."""

from leagues.audit.queries.reversal import reversal_of
from leagues.boards.queries import preview_turns, turns_back
from leagues.core import log
from leagues.core.events import Event
from leagues.matches.queries import preview_correction
from leagues.models import AuditEntry, League
from leagues.players.queries.duplicates import preview_merge
from leagues.standings.queries.previews import Preview, preview_of
from ratings.engine import LogItem, moments
from ratings.systems.base import RatedMatch


def preview_undoing(league: League, entry: AuditEntry) -> Preview | None:
    """For an entry to which there is no obstacle."""
    if entry.event == Event.PLAYER_MERGED:
        moved = set(entry.after["matches"])
        return preview_merge(league, entry.after["into"], entry.player_id or 0, moved)
    if entry.event == Event.RESULTS_TURNED:
        return preview_turns(league, turns_back(league, entry))
    if entry.event == Event.IMPORT_DONE:
        return _preview_without_import(league, entry)
    reversal = reversal_of(league, entry)
    if reversal.void:
        return preview_correction(reversal.match, None, reversal.moment)
    return preview_correction(reversal.match, reversal.result, reversal.moment)


def _preview_without_import(league: League, entry: AuditEntry) -> Preview | None:
    """None if it also brought settings, seasons or ratings, whose going a replay would not show."""
    brought = entry.after["undo"]
    _, new_settings = brought["settings"]
    if new_settings.keys() - {"lowest_wins"} or brought["seasons"] or brought["starts"]:
        return None
    imported = set(league.matches.filter(imported_by=entry.pk).values_list("id", flat=True))

    def stays(item: LogItem) -> bool:
        return not isinstance(item, RatedMatch) or item.id not in imported

    return preview_of(league, filter(stays, log.items(league.overall_board())), moments.BEGINNING)
