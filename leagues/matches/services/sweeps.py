"""Void all that one sender has entered since a given time, and take that back."""

import datetime as dt
from collections import defaultdict

from leagues.core.change import Actor, Change, changing
from leagues.core.events import Event
from leagues.core.results import check_system_takes
from leagues.core.senders import Sender
from leagues.core.trust import WAITING, Review, with_organisers
from leagues.matches.queries.sweeps import MOST_SWEPT, Swept, counted_again, entries_of, to_restore
from leagues.matches.services.states import store_states
from leagues.models import AuditEntry, League


def void_entries(
    league: League, actor: Actor, sender: Sender, since: dt.datetime, latest_shown: int
) -> int:
    """Up to the latest match that the preview showed. Returns how many."""
    with changing(league, actor) as change:
        entries = entries_of(change.league, sender, since).filter(pk__lte=latest_shown)
        matches = list(entries[:MOST_SWEPT])
        if not matches:
            return 0
        swept = [Swept(match.pk, match.version + 1, match.review) for match in matches]
        has_counted = any(not match.void for match in matches)
        store_states(change, matches, void=True, review=Review.REJECTED)
        change.emit(
            Event.ENTRIES_VOIDED,
            after={"matches": len(matches), "sender": sender.key, "undo": swept},
            is_correction=has_counted,
        )
        return len(matches)


def restore_entries(change: Change, entry: AuditEntry) -> None:
    """Those that waited for an opponent go to the organisers, as their 48 hours may be up."""
    reviews = to_restore(entry)
    results = counted_again(reviews)
    for result in filter(None, results.values()):
        check_system_takes(change.league.rating_system, result)
    restored = [Swept(match.pk, match.version + 1, match.review) for match in reviews]
    by_review = defaultdict(list)
    for match, review in reviews.items():
        by_review[with_organisers(review)].append(match)
    for review, matches in by_review.items():
        store_states(change, matches, void=review in WAITING, review=review)
    after = {"matches": len(reviews), "sender": entry.after["sender"], "undo": restored}
    change.emit(Event.ENTRIES_RESTORED, after=after, is_correction=bool(results))
