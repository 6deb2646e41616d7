"""Undo an entry of the audit trail."""

from leagues.audit.queries.reversal import reversal_of
from leagues.audit.queries.undoing import DECISIONS, undo_obstacles
from leagues.boards.services.direction import turn_back
from leagues.core.change import Actor, Change, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.matches.services.corrections import rewrite_match
from leagues.matches.services.states import mark_void, take_back_decision
from leagues.matches.services.sweeps import restore_entries
from leagues.models import AuditEntry, League
from leagues.players.services.identity import undo_merge
from leagues.transfer.services.import_undo import undo_import


def undo_audit_entry(league: League, actor: Actor, entry: AuditEntry) -> None:
    with changing(league, actor) as change:
        entry.refresh_from_db()  # anonymising rewrites notes
        if obstacle := undo_obstacles(change.league, [entry]).get(entry.pk):
            raise Refusal(obstacle.label, code=obstacle.value)
        change.undoes = entry.pk
        if entry.event == Event.PLAYER_MERGED:
            undo_merge(change, entry)
        elif entry.event == Event.IMPORT_DONE:
            undo_import(change, entry)
        elif entry.event == Event.ENTRIES_VOIDED:
            restore_entries(change, entry)
        elif entry.event == Event.RESULTS_TURNED:
            turn_back(change, entry)
        else:
            _undo_change_to_match(change, entry)


def _undo_change_to_match(change: Change, entry: AuditEntry) -> None:
    reversal = reversal_of(change.league, entry)
    if entry.event == Event.MATCH_CORRECTED:
        rewrite_match(change, reversal.match, reversal.result, reversal.moment, is_restoring=True)
    elif entry.event in DECISIONS:
        take_back_decision(change, reversal.match, entry.before["review"])
    else:
        mark_void(change, reversal.match, reversal.void)
