"""Void all that one sender has entered since a given time, and take that back."""

import datetime as dt
from collections import defaultdict

from leagues.core.change import Actor, Change, changing
from leagues.core.events import Event
from leagues.core.results import check_system_takes
from leagues.core.senders import Sender
from leagues.core.trust import WAITING, Review, with_organisers
from leagues.matches.queries.sweeps import MOST_SWEPT, Swept, counted_again, entries_of, to_restore
from leagues.matches.services.writing import add_to_match_count
from leagues.models import AuditEntry, League, Match
from ratings.database import batches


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
        _store(change, matches, Review.REJECTED, void=True)
        change.emit(
            Event.ENTRIES_VOIDED,
            after={"matches": len(matches), "sender": sender.key, "undo": swept},
            is_correction=any(not match.void for match in matches),
        )
        return len(matches)


def restore_entries(change: Change, entry: AuditEntry) -> None:
    """Those that waited for an opponent go to the organisers, as their 48 hours may be up."""
    reviews = to_restore(entry)
    results = counted_again(reviews)
    for result in filter(None, results.values()):
        check_system_takes(change.league.rating_system, result)
    by_review = defaultdict(list)
    for match, review in reviews.items():
        by_review[with_organisers(review)].append(match)
    for review, matches in by_review.items():
        _store(change, matches, review, void=review in WAITING)
    after = {"matches": len(reviews), "sender": entry.after["sender"]}
    after["undo"] = [Swept(match.pk, match.version + 1, match.review) for match in reviews]
    change.emit(Event.ENTRIES_RESTORED, after=after, is_correction=bool(results))


def _store(change: Change, matches: list[Match], review: Review, void: bool) -> None:
    for batch in batches(matches):
        rows = Match.objects.filter(pk__in=[match.pk for match in batch])
        rows.update(review=review, void=void)
        rows.raise_versions()
    for match in matches:
        if match.void != void:
            add_to_match_count(change, -1 if void else 1)
            change.touch_match(match)
