"""Guards for results that are logged at the table, by scorekeepers and players."""

import datetime as dt
from typing import NamedTuple

from django.utils import timezone

from leagues.core.change import Actor, Change
from leagues.core.errors import Refusal
from leagues.core.events import ENTRY_EVENTS, Event
from leagues.core.results import Result
from leagues.core.trust import PLAYERS_LOG_WITHIN, WAITING, Review
from leagues.models import League, Match, Via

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
    logged = league.audit.filter(event__in=ENTRY_EVENTS, at__gt=since)
    if actor.via == Via.PLAYER:  # the device may have been another player's a moment ago
        logged = logged.filter(by_player=actor.player_id)
    own_matches = Match.objects.filter(pk__in=logged.values("match_id"), device_id=actor.device_id)
    states = own_matches.values_list("id", "void", "review")
    latest_id, is_void, review = max(states, default=(None, False, ""))
    if is_void and review not in WAITING:
        return None
    return latest_id


def can_undo(match: Match, actor: Actor) -> bool:
    """Whether this is the device's own latest entry, still fresh, and changed by nobody else."""
    if match.pk != _latest_entry_id(match.league, actor):
        return False
    user_id = actor.user.pk if actor.user else None
    entries = match.league.audit.filter(match_id=match.pk)
    changed_by = set(entries.values_list("via", "user", "by_player"))
    return changed_by == {(actor.via, user_id, actor.player_id)} and match.review != Review.FLAGGED


def can_replace(match: Match, actor: Actor) -> bool:
    """An organiser can correct any match, so only others have a time limit."""
    if match.is_struck_out:
        return False
    return actor.is_trusted or can_undo(match, actor)
