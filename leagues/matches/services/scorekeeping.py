"""Guards for results that are logged at the table, from several phones at once."""

import datetime as dt
from typing import NamedTuple

from django.utils import timezone

from leagues.core import log
from leagues.core.change import Actor, Change
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.results import Ref, Result
from leagues.models import League, Match, Via
from ratings.places import places_by

A_FEW_MINUTES = dt.timedelta(minutes=5)
LOOKED_BACK = 30  # matches of the day, for one that another phone has logged


class RateLimit(NamedTuple):
    period_name: str
    period: dt.timedelta
    most_entries: int


RATE_LIMITS = [
    RateLimit("minute", dt.timedelta(minutes=1), most_entries=60),
    RateLimit("day", dt.timedelta(days=1), most_entries=2000),
]


COUNTED = [
    Event.MATCH_LOGGED,
    Event.MATCH_CORRECTED,
    Event.PLAYER_ADDED,
    # And whatever else a scorekeeper can do to an evening.
    Event.EVENING_STARTED,
    Event.EVENING_ENDED,
    Event.COMPETITION_CHANGED,
    Event.PEOPLE_CAME,
    Event.PEOPLE_LEFT,
    Event.PAIRING_SWAPPED,
    Event.GAME_CALLED_OFF,
]


class PlacedSide(NamedTuple):
    """The same for a side whichever row of the form it was typed in."""

    players: frozenset[Ref]
    place: int


class MaybeLogged(Refusal):
    """Another phone has just logged the same result."""


class TooFast(Refusal):
    pass


def check_limits(change: Change, adding: int) -> None:
    entries = change.league.audit.filter(via=Via.SCOREKEEPER, event__in=COUNTED)
    for limit in RATE_LIMITS:
        recent_count = entries.filter(at__gte=timezone.now() - limit.period).count()
        if recent_count == 0:  # one large match must still fit
            continue
        if recent_count + adding > limit.most_entries:
            raise TooFast(
                f"The scorekeeper link takes {limit.most_entries:,} entries a {limit.period_name}. "
                "Nothing was saved: wait, then save again.",
                code="rate_limited",
            )


def check_not_logged_elsewhere(change: Change, result: Result) -> None:
    if not change.actor.device_id:
        return
    latest = change.league.matches.on_day(result.date).newest_first()[:LOOKED_BACK]
    from_elsewhere = [match for match in latest if _is_just_in_from_elsewhere(match, change.actor)]
    for other_result in log.results(from_elsewhere).values():
        if is_same_result(result, other_result):
            raise MaybeLogged(
                "Another phone logged this result in the last few minutes.", code="maybe_logged"
            )


def _is_just_in_from_elsewhere(match: Match, actor: Actor) -> bool:
    if match.void or match.imported_by:
        return False
    if match.device_id in ("", actor.device_id):
        return False
    return match.entered_at >= timezone.now() - A_FEW_MINUTES


def is_same_result(result: Result, other: Result) -> bool:
    """The same sides in the same places, and no scores that tell the two apart."""
    scores = _scores_by_side(result)
    other_scores = _scores_by_side(other)
    if result.game != other.game or result.ending != other.ending:
        return False
    if scores.keys() != other_scores.keys():
        return False
    for side, score in scores.items():
        other_score = other_scores[side]
        if score is not None and other_score is not None and score != other_score:
            return False
    return True


def _scores_by_side(result: Result) -> dict[PlacedSide, float | None]:
    scores = {}
    for side, place in zip(result.sides, places_by(result.places), strict=True):
        scores[PlacedSide(frozenset(side.players), place)] = side.score
    return scores


def latest_entry(league: League, actor: Actor) -> Match | None:
    """The match that this device has just logged, unless it has been voided."""
    match_id = _latest_entry_id(league, actor)
    if match_id is None:
        return None
    return league.matches.filter(pk=match_id).first()


def _latest_entry_id(league: League, actor: Actor) -> int | None:
    if not actor.device_id:
        return None
    since = timezone.now() - A_FEW_MINUTES
    logged = league.audit.filter(event=Event.MATCH_LOGGED, at__gt=since)
    own_matches = Match.objects.filter(pk__in=logged.values("match_id"), device_id=actor.device_id)
    latest_id, is_void = max(own_matches.values_list("id", "void"), default=(None, False))
    if is_void:
        return None
    return latest_id


def can_undo(match: Match, actor: Actor) -> bool:
    """Whether this is the device's own latest entry, still fresh, and changed by nobody else."""
    if match.pk != _latest_entry_id(match.league, actor):
        return False
    user_id = actor.user.pk if actor.user else None
    changed_by = match.league.audit.filter(match_id=match.pk).values_list("via", "user")
    return set(changed_by) == {(actor.via, user_id)}


def can_replace(match: Match, actor: Actor) -> bool:
    """An organiser can correct any match, so only a scorekeeper has a time limit."""
    if match.void:
        return False
    if actor.via == Via.SCOREKEEPER:
        return can_undo(match, actor)
    return True
