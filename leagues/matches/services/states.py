"""Move a match between counting, waiting and being void."""

from typing import Any

from django.db.models import F

from leagues.core import log
from leagues.core.change import Change
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.results import Result, check_system_takes
from leagues.core.trust import WAITING, Review, with_organisers
from leagues.matches.services.writing import add_to_match_count
from leagues.models import Match
from ratings.database import batches


class Conflict(Refusal):
    """Somebody else changed the match first."""


def locked_match(change: Change, match_id: int, version: int | None = None) -> Match:
    [match] = locked_matches(change, [match_id], version)
    return match


def locked_matches(change: Change, match_ids: list[int], version: int | None = None) -> list[Match]:
    by_id = {match.pk: match for match in log.matches_by_id(match_ids)}
    matches = []
    for match_id in dict.fromkeys(match_ids):
        match = by_id.get(match_id)
        if match is None or match.league_id != change.league.pk:
            raise Refusal("That match is no longer in this league.", code="match_gone")
        if version is not None and version != match.version:
            raise Conflict(
                "Someone else changed this match while you had it open. Nothing was saved.",
                code="conflict",
            )
        match.league = change.league
        matches.append(match)
    return matches


def mark_void(change: Change, match: Match, void: bool) -> None:
    mark_all_void(change, [match], void)


def mark_all_void(change: Change, matches: list[Match], void: bool) -> None:
    """For one that waits or is flagged, this is an organiser's decision."""
    plain = []
    for match in matches:
        if match.is_under_review and void:
            set_state(change, match, Event.RESULT_REJECTED, Review.REJECTED, void=True)
        elif match.is_under_review or (match.review == Review.REJECTED and not void):
            set_state(change, match, Event.RESULT_ACCEPTED, Review.ACCEPTED, void=False)
        elif match.void != void:
            plain.append(match)
    if plain:
        _void_or_restore(change, plain, void)


def _void_or_restore(change: Change, matches: list[Match], void: bool) -> None:
    event = Event.MATCH_VOIDED if void else Event.MATCH_RESTORED
    system = change.league.rating_system
    entries = []
    for match, result in zip(matches, log.results(matches).values(), strict=True):
        if not void:
            check_system_takes(system, result)
        values = {
            "before": log.event_values(result, not void),
            "after": log.event_values(result, void),
        }
        entries.append(
            change.draft_entry(event, match_id=match.pk, is_correction=result.is_rated, **values)
        )
    store_states(change, matches, void)
    change.emit_all(entries)


def store_states(
    change: Change, matches: list[Match], void: bool, review: Review | None = None
) -> None:
    """In bulk, and with no event. Without a review, each keeps its own."""
    values: dict[str, Any] = {"void": void}
    if review is not None:
        values["review"] = review
    for batch in batches(matches):
        rows = Match.objects.filter(pk__in=[match.pk for match in batch])
        rows.update(version=F("version") + 1, **values)
    for match in matches:
        if match.void != void:
            add_to_match_count(change, -1 if void else 1)
            change.touch_match(match)
        match.void = void
        match.review = values.get("review", match.review)
        match.version += 1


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
