"""Guards for results that are logged at the table, from several phones at once."""

import datetime as dt

from django.utils import timezone

from leagues.core import log
from leagues.core.change import Actor, Change
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.results import Result
from leagues.models import League, Match, Via
from ratings.places import places_by

A_FEW_MINUTES = dt.timedelta(minutes=5)
RATE_LIMITS = {"minute": (dt.timedelta(minutes=1), 60), "day": (dt.timedelta(days=1), 2000)}


class MaybeLogged(Refusal):
    """Another phone has just logged the same result."""


class TooFast(Refusal):
    pass


def check_rate(change: Change, adding: int) -> None:
    counted = [Event.MATCH_LOGGED, Event.MATCH_CORRECTED, Event.PLAYER_ADDED]
    entries = change.league.audit.filter(via=Via.SCOREKEEPER, event__in=counted)
    for name, (span, most) in RATE_LIMITS.items():
        made = entries.filter(at__gte=timezone.now() - span).count()
        if made and made + adding > most:  # one large match must still fit
            raise TooFast(
                f"The scorekeeper link takes {most:,} entries a {name}. "
                "Nothing was saved: wait, then save again.",
                code="rate_limited",
            )


def check_not_logged_elsewhere(change: Change, result: Result) -> None:
    if not change.actor.device_id:
        return
    cutoff = timezone.now() - A_FEW_MINUTES
    recent = [
        match
        for match in change.league.matches.on_day(result.date).newest_first()[:30]
        if match.entered_at >= cutoff
        and match.device_id not in ("", change.actor.device_id)
        and not (match.void or match.imported_by)
    ]
    if any(_same_result(result, other) for other in log.results(recent).values()):
        raise MaybeLogged(
            "Another phone logged this result in the last few minutes.", code="maybe_logged"
        )


def _same_result(one: Result, other: Result) -> bool:
    """The same sides in the same places, and no scores that tell the two apart."""

    def finish(result: Result) -> dict[tuple[frozenset[int | str], int], float | None]:
        places = places_by([side.place for side in result.sides])
        return {
            (frozenset(side.players), place): side.score
            for side, place in zip(result.sides, places, strict=True)
        }

    first, second = finish(one), finish(other)
    return (
        one.game == other.game
        and first.keys() == second.keys()
        and all(
            None in (score, second[side]) or score == second[side] for side, score in first.items()
        )
    )


def latest_entry(league: League, actor: Actor) -> Match | None:
    """The match that this device has just logged, unless it has been voided."""
    since = timezone.now() - A_FEW_MINUTES
    logged = league.audit.filter(event=Event.MATCH_LOGGED, at__gt=since)
    own = Match.objects.filter(pk__in=logged.values("match_id"), device_id=actor.device_id)
    latest = max(own, key=lambda match: match.pk, default=None)
    return latest if actor.device_id and latest and not latest.void else None


def can_undo(match: Match, actor: Actor) -> bool:
    """Whether this is the device's own latest entry, still fresh, and changed by nobody else."""
    if match != latest_entry(match.league, actor):
        return False
    changes = match.league.audit.filter(match_id=match.pk).values_list("via", "user")
    return set(changes) == {(actor.via, actor.user and actor.user.pk)}


def can_replace(match: Match, actor: Actor) -> bool:
    """An organiser can correct any match, so only a scorekeeper has a time limit."""
    return not match.void and (actor.via != Via.SCOREKEEPER or can_undo(match, actor))
