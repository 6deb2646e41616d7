"""What a match goes back to when a change to it is undone."""

from typing import Any, NamedTuple

from leagues.core import log
from leagues.core.results import Result
from leagues.models import AuditEntry, League, Match


class Reversal(NamedTuple):
    match: Match
    result: Result
    moment: int | None  # None if it stays where it is
    void: bool


def reversal_of(league: League, entry: AuditEntry) -> Reversal:
    """For an entry about a match, to which there is no obstacle."""
    match = league.matches.get(pk=entry.match_id or 0)
    values = entry.before
    if not values:  # it was logged, and so is undone by voiding it
        values = entry.after | {"void": True}
    result = Result.from_json(values)
    return Reversal(match, result, _old_moment(match, result, values), values["void"])


def _old_moment(match: Match, result: Result, values: dict[str, Any]) -> int | None:
    if "follows" not in values:
        return None
    # Its old neighbour may have left the day, and a move within the day shifts moments.
    behind_neighbour = log.moment_after(match, result.date, values["follows"]) or 0
    moment: int = max(behind_neighbour, values.get("moment", 0))
    return moment or log.next_moment(match.league, result.date)
