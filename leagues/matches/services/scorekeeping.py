"""Guards for results that are logged at the table, by scorekeepers and players."""

import datetime as dt
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils import timezone

from leagues.core.change import Actor, Change
from leagues.core.errors import Refusal
from leagues.core.events import ENTRY_EVENTS, Event
from leagues.core.results import Result
from leagues.core.trust import PLAYERS_LOG_WITHIN, Review
from leagues.models import AuditEntry, League, Match, Via
from leagues.models.match import MatchQuerySet
from ratings.prepared import prepared

A_FEW_MINUTES = dt.timedelta(minutes=5)


class RateLimit(NamedTuple):
    period_name: str
    period: dt.timedelta
    most_entries: int


A_MINUTE = dt.timedelta(minutes=1)
A_DAY = dt.timedelta(days=1)
RATE_LIMITS = {
    Via.SCOREKEEPER: [RateLimit("minute", A_MINUTE, 60), RateLimit("day", A_DAY, 2000)],
    Via.PLAYER: [RateLimit("minute", A_MINUTE, 20), RateLimit("day", A_DAY, 200)],
}

COUNTED = [
    *ENTRY_EVENTS,
    Event.RESULT_FLAGGED,
    Event.MATCH_CORRECTED,
    Event.PLAYER_ADDED,
    Event.PLAYER_CHANGED,
    # And whatever else a scorekeeper can do to an evening.
    Event.EVENING_STARTED,
    Event.EVENING_ENDED,
    Event.COMPETITION_CHANGED,
    Event.PEOPLE_CAME,
    Event.PEOPLE_LEFT,
    Event.PAIRING_SWAPPED,
    Event.GAME_CALLED_OFF,
]


class TooFast(Refusal):
    pass


def check_limits(change: Change, adding: int) -> None:
    """Scorekeepers share one allowance, and each player has their own."""
    actor = change.actor
    if actor.is_trusted:
        return
    entries = change.league.audit.filter(via=actor.via, event__in=COUNTED)
    link = "The scorekeeper link"
    if actor.via == Via.PLAYER:
        entries = entries.filter(by_player=actor.player_id)
        link = "A player’s link"
    for limit in RATE_LIMITS[actor.via]:
        recent_count = entries.filter(at__gte=timezone.now() - limit.period).count()
        if recent_count == 0:  # one large match must still fit
            continue
        if recent_count + adding > limit.most_entries:
            raise TooFast(
                f"{link} takes {limit.most_entries:,} entries a {limit.period_name}. "
                "Nothing was saved: wait, then save again.",
                code="rate_limited",
            )


def check_may_send(change: Change, result: Result, newcomer_count: int) -> None:
    actor = change.actor
    if actor.is_trusted:
        return
    if result.weight != 1:
        raise Refusal("Only organisers set weights.", "weight", code="weight_not_allowed")
    if actor.via == Via.PLAYER:
        _check_players_own(change, result, newcomer_count)
    check_limits(change, 1 + newcomer_count)


def _check_players_own(change: Change, result: Result, newcomer_count: int) -> None:
    if change.actor.player_id not in result.players:
        raise Refusal("Your link logs only matches that you played.", code="not_own_match")
    if newcomer_count:
        raise Refusal("Only an organiser or a scorekeeper adds players.", code="player_unknown")
    if result.date < change.league.today() - PLAYERS_LOG_WITHIN:
        raise Refusal(
            "Your link logs matches from the last two weeks. Ask an organiser to log this one.",
            "date",
            code="too_long_ago",
        )


@prepared
def _entries_since(league_id: int, device_id: str, since: dt.datetime) -> Iterable[tuple[Any, Any]]:
    """Each one's match, and the player as whom it was entered."""
    entries = AuditEntry.objects.filter(league=league_id, event__in=ENTRY_EVENTS, at__gt=since)
    return entries.filter(device_id=device_id).order_by().values_list("match_id", "by_player")


def latest_entry(league: League, actor: Actor) -> Match | None:
    """The match that this device has just logged, unless it has been voided."""
    if not actor.device_id:
        return None
    since = timezone.now() - A_FEW_MINUTES
    match_ids = []
    for match_id, player_id in _entries_since(league.pk, actor.device_id, since):
        # The device may have been another player's a moment ago.
        if actor.via != Via.PLAYER or player_id == actor.player_id:
            match_ids.append(match_id)
    for match in _last_entered(match_ids):
        if not match.is_struck_out:
            match.league = league
            return match
    return None


@prepared
def _last_entered(match_ids: list[int]) -> MatchQuerySet:
    return Match.objects.filter(pk__in=match_ids).order_by("-id")[:1]


@prepared
def _changed_by(league_id: int, match_id: int) -> Iterable[tuple[str, int | None, int | None]]:
    entries = AuditEntry.objects.filter(league=league_id, match_id=match_id)
    return entries.order_by().values_list("via", "user", "by_player")


def can_undo(match: Match, actor: Actor) -> bool:
    """Whether this is the device's own latest entry, still fresh, and changed by nobody else."""
    if match != latest_entry(match.league, actor):
        return False
    user_id = actor.user.pk if actor.user else None
    changed_by = set(_changed_by(match.league_id, match.pk))
    return changed_by == {(actor.via, user_id, actor.player_id)} and match.review != Review.FLAGGED


def can_replace(match: Match, actor: Actor) -> bool:
    """An organiser can correct any match, so only others have a time limit."""
    if match.is_struck_out:
        return False
    return actor.is_trusted or can_undo(match, actor)
