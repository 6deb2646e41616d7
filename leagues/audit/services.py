"""Undo an entry of the audit trail."""

from typing import NamedTuple

from leagues.audit.queries.undoing import undo_obstacles
from leagues.boards.services.direction import turn_back
from leagues.core import log
from leagues.core.change import Actor, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.results import Result
from leagues.matches.services.corrections import mark_void, rewrite_match
from leagues.models import AuditEntry, League, Match
from leagues.players.services.identity import undo_merge
from leagues.transfer.services.import_undo import undo_import


class Reversal(NamedTuple):
    match: Match
    result: Result
    moment: int | None  # None if it stays where it is
    void: bool


def reversal(league: League, entry: AuditEntry) -> Reversal:
    """The match as it was before an entry that can be undone."""
    match = league.matches.get(pk=entry.match_id or 0)
    was = entry.before or entry.after | {"void": True}
    result = Result.from_json(was)
    moment = None
    if "follows" in was:
        # Its old neighbour may have left the day, and a move within the day shifts moments.
        behind_neighbour = log.moment_after(match, result.date, was["follows"])
        moment = max(behind_neighbour or 0, was.get("moment", 0))
        moment = moment or log.next_moment(league, result.date)
    return Reversal(match, result, moment, was["void"])


def undo_entry(league: League, actor: Actor, entry: AuditEntry) -> None:
    with changing(league, actor) as change:
        entry.refresh_from_db()  # anonymising rewrites notes
        if obstacle := undo_obstacles(change.league, [entry]).get(entry.pk):
            raise Refusal(obstacle.label, code=obstacle.value)
        change.undoes = entry.pk
        if entry.event == Event.PLAYER_MERGED:
            undo_merge(change, entry)
        elif entry.event == Event.IMPORT_DONE:
            undo_import(change, entry)
        elif entry.event == Event.RESULTS_TURNED:
            turn_back(change, entry)
        else:
            match, result, moment, void = reversal(change.league, entry)
            if entry.event == Event.MATCH_CORRECTED:
                rewrite_match(change, match, result, moment, is_restoring=True)
            else:
                mark_void(change, match, void)
