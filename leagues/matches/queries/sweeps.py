"""A sweep voids all that one sender has entered since a given time."""

import datetime as dt
from typing import NamedTuple

from leagues.core import log
from leagues.core.events import ENTRY_EVENTS
from leagues.core.results import Result
from leagues.core.senders import Sender
from leagues.core.trust import WAITING, Review
from leagues.matches.queries.likeness import Players, sides_of
from leagues.matches.queries.previews import preview_results
from leagues.models import AuditEntry, League, Match
from leagues.models.match import MatchQuerySet
from leagues.standings.queries.previews import Preview
from ratings.database import batches

MOST_SWEPT = 10_000  # at a time, which is five days of the scorekeeper link at its limit


class Swept(NamedTuple):
    """What undoing needs of a match. The event holds a list of these."""

    match: int
    version: int  # once it was swept
    review: str  # until then


def entries_of(league: League, sender: Sender, since: dt.datetime) -> MatchQuerySet:
    """Those that count or wait, the latest first."""
    entries = league.audit.filter(sender.condition(league), event__in=ENTRY_EVENTS)
    sent = Match.objects.filter(pk__in=entries.values("match_id"), entered_at__gte=since)
    return sent.counting_or_waiting().order_by("-id")


def preview_sweep(league: League, matches: list[Match]) -> Preview:
    return preview_results(league, dict.fromkeys(matches))


def to_restore(entry: AuditEntry) -> dict[Match, str]:
    """With the review that each gets back. Any that has been changed since is spared."""
    entered_since = _sides_entered_since(entry)
    reviews: dict[Match, str] = {}
    for batch in batches(Swept(*values) for values in entry.after["undo"]):
        matches = Match.objects.in_bulk([swept.match for swept in batch])
        results = log.results(matches.values())
        for swept in batch:
            match = matches.get(swept.match)
            if match and match.void and not _has_been_decided_since(match, swept, entry):
                may_be_in_twice = sides_of(results[match.pk]) in entered_since
                reviews[match] = Review.FOR_ORGANISER if may_be_in_twice else swept.review
    return reviews


def _sides_entered_since(entry: AuditEntry) -> set[frozenset[Players]]:
    later = AuditEntry.objects.filter(league=entry.league_id, id__gt=entry.pk)
    values = later.filter(event__in=ENTRY_EVENTS).values_list("after", flat=True)
    return {sides_of(Result.from_json(each)) for each in values.iterator()}


def _has_been_decided_since(match: Match, swept: Swept, entry: AuditEntry) -> bool:
    """A merge raises a match's version too, but leaves no event of its own on it."""
    if match.version == swept.version:
        return False
    return AuditEntry.objects.filter(match_id=match.pk, id__gt=entry.pk).exists()


def counted_again(reviews: dict[Match, str]) -> dict[Match, Result | None]:
    """The results of those that would count, and not go back to waiting."""
    counting = [match for match, review in reviews.items() if review not in WAITING]
    results: dict[Match, Result | None] = {}
    for batch in batches(counting):
        by_id = log.results(batch)
        results |= {match: by_id[match.pk] for match in batch}
    return results


def preview_restoring(league: League, entry: AuditEntry) -> Preview | None:
    results = counted_again(to_restore(entry))
    return preview_results(league, results) if results else None
