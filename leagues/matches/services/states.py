"""Move a match between counting, waiting and being void."""

from typing import Any

from leagues.core import log
from leagues.core.change import Change
from leagues.core.errors import Refusal
from leagues.core.events import REVIEW_EVENTS, Event
from leagues.core.results import Result, check_system_takes
from leagues.core.trust import WAITING, Review, with_organisers
from leagues.matches.services.writing import add_to_match_count
from leagues.models import Match


class Conflict(Refusal):
    """Somebody else changed the match first."""


def locked_match(change: Change, match_id: int, version: int | None = None) -> Match:
    match = change.league.matches.filter(pk=match_id).first()
    if match is None:
        raise Refusal("That match is no longer in this league.", code="match_gone")
    if version is not None and version != match.version:
        raise Conflict(
            "Someone else changed this match while you had it open. Nothing was saved.",
            code="conflict",
        )
    return match


def mark_void(change: Change, match: Match, void: bool) -> None:
    """For one that waits or is flagged, this is an organiser's decision."""
    if match.is_under_review and void:
        set_state(change, match, Event.RESULT_REJECTED, Review.REJECTED, void=True)
    elif match.is_under_review or (match.review == Review.REJECTED and not void):
        set_state(change, match, Event.RESULT_ACCEPTED, Review.ACCEPTED, void=False)
    elif match.void != void:
        event = Event.MATCH_VOIDED if void else Event.MATCH_RESTORED
        set_state(change, match, event, Review(match.review), void)


def refer_to_organisers(change: Change, match: Match, old_review: str) -> None:
    """It waits or is flagged as it was, but will not confirm itself."""
    review = with_organisers(old_review)
    set_state(change, match, Event.RESULT_REFERRED, review, void=review in WAITING)


def take_back_decision(change: Change, match: Match, old_review: str) -> None:
    if old_review == Review.REJECTED:
        set_state(change, match, Event.RESULT_REJECTED, Review.REJECTED, void=True)
    else:
        refer_to_organisers(change, match, old_review)


def set_state(
    change: Change, match: Match, event: Event, review: Review, void: bool, **objection: Any
) -> None:
    result = log.result_of(match)
    before = log.event_values(result, match.void)
    after = log.event_values(result, void)
    if event in REVIEW_EVENTS:
        before["review"], after["review"] = match.review, review
    after |= {name: value for name, value in objection.items() if value}

    is_correction = False
    if match.void != void:
        if not void:
            check_system_takes(change.league.rating_system, result)
        add_to_match_count(change, -1 if void else 1)
        change.touch_match(match)
        is_in_good_time = match.is_waiting and not _have_played_since(match, result)
        is_correction = result.is_rated and not is_in_good_time
    match.void = void
    match.review = review
    match.version += 1
    match.save()
    change.emit(event, match_id=match.pk, before=before, after=after, is_correction=is_correction)


def _have_played_since(match: Match, result: Result) -> bool:
    """If not, counting it late moves no rating but its own players'."""
    later = match.league.matches.rated().filter(moment__gt=match.moment)
    return later.filter(participants__player__in=result.players).exists()
