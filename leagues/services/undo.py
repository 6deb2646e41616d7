"""Undo an entry of the audit trail."""

from typing import NamedTuple

from leagues.models import Action, AuditEntry, League, Match
from leagues.queries import log, roster
from leagues.queries.audit import MATCH_ACTIONS
from leagues.results import Refusal, Result
from leagues.services import matches
from leagues.services.change import Actor, changing
from leagues.services.identity import unmerge
from leagues.services.import_undo import undo_import


class Reversal(NamedTuple):
    match: Match
    result: Result
    after: int | None
    void: bool


def reversal(league: League, entry: AuditEntry) -> Reversal:
    """The match as it was before an entry, provided that it is otherwise unchanged."""
    match = league.matches.filter(pk=entry.match_id or 0).first()
    if match is None:
        raise Refusal("That match is no longer in this league.")
    now = matches.described(match)
    if "follows" in entry.after:
        now["follows"] = log.follows(match)
    if now != entry.after:
        raise Refusal("That match has changed since. Undo the later change first, or correct it.")
    was = entry.before or entry.after | {"void": True}
    result = Result.from_json(was)
    if roster.current(league).filter(pk__in=result.players).count() < len(result.players):
        raise Refusal("One of the players that it had has been merged or removed since.")
    return Reversal(match, result, was.get("follows"), was["void"])


def undo(league: League, actor: Actor, entry: AuditEntry) -> None:
    with changing(league, actor) as change:
        if entry.action == Action.MERGED:
            unmerge(change, entry)
        elif entry.action == Action.IMPORTED:
            undo_import(change, entry)
        elif entry.action in MATCH_ACTIONS:
            match, result, after, void = reversal(change.league, entry)
            if entry.action == Action.MATCH_EDITED:
                matches.rewrite(change, match, result, after)
            else:
                matches.mark_void(change, match, void)
        else:
            raise Refusal("That kind of change cannot be undone from here.")
