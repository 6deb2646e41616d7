"""Correct, void and restore matches."""

import datetime as dt
from collections.abc import Iterable

from django.db.models import F

from leagues.core import log
from leagues.core.change import Actor, Change, changing, set_attributes
from leagues.core.events import Event
from leagues.core.results import Result
from leagues.matches.services.checking import check_result
from leagues.matches.services.newcomers import record_newcomers, with_player_ids
from leagues.matches.services.states import locked_match, locked_matches, mark_all_void, mark_void
from leagues.matches.services.writing import write_participants
from leagues.models import League, Match
from ratings.database import batches


def correct_match(
    league: League,
    actor: Actor,
    match_id: int,
    version: int,
    result: Result,
    after: int | None = None,
) -> None:
    """`after` moves it behind another match of its day, or first for 0.

    Correcting one that waits or is flagged also accepts it.
    """
    with changing(league, actor) as change:
        match = locked_match(change, match_id, version)
        new_moment = log.moment_for(match, result.date, after)
        rewrite_match(change, match, result, new_moment)
        if match.is_under_review:
            mark_void(change, match, void=False)


def set_void(
    league: League, actor: Actor, match_ids: Iterable[int], void: bool, version: int | None = None
) -> None:
    with changing(league, actor) as change:
        for batch in batches(match_ids):
            mark_all_void(change, locked_matches(change, batch, version), void)


def rewrite_match(
    change: Change, match: Match, result: Result, moment: int | None, is_restoring: bool = False
) -> None:
    """A moment moves the match. A restored result may be from the other scoring direction."""
    old_result = log.result_of(match)
    result, newcomers = with_player_ids(change, result)
    if is_restoring:
        check_result(change.league, change.boards, result, old_result=result)
    else:
        check_result(change.league, change.boards, result, old_result)
    record_newcomers(change, newcomers, match)
    is_moved = moment is not None
    if result == old_result and not is_moved:
        return

    before = log.event_values(old_result, match.void)
    after = log.event_values(result, match.void)
    moves_ratings = (is_moved and result.is_rated) or not is_rated_alike(result, old_result)
    if moves_ratings:
        change.touch_match(match)  # where it stood, on the boards that it was on
    if moment is not None:
        before["follows"] = log.follows(match)
        before["moment"] = match.moment
        _move(change, match, result.date, moment)
    _store_result(match, result)
    if moves_ratings:
        change.touch_match(match)  # and where it stands now
    if is_moved:
        after["follows"] = log.follows(match)
    change.emit(
        Event.MATCH_CORRECTED,
        match_id=match.pk,
        before=before,
        after=after,
        is_correction=moves_ratings and not match.void,
    )


def is_rated_alike(result: Result, other: Result) -> bool:
    if not result.is_rated or not other.is_rated:
        return result.is_rated == other.is_rated
    return result.game == other.game and result.as_rated_match() == other.as_rated_match()


def _move(change: Change, match: Match, day: dt.date, moment: int) -> None:
    """If the moment is taken, the rest of the day moves along to make room."""
    match.moment = moment
    others = change.league.matches.on_day(day).exclude(pk=match.pk)
    if others.filter(moment=moment).exists():
        others.filter(moment__gte=moment).update(moment=F("moment") + 1)
        change.touch_all(moment)


def _store_result(match: Match, result: Result) -> None:
    set_attributes(match, Match.values_from(result))
    match.version += 1
    match.save()
    match.participants.all().delete()
    write_participants([(match.pk, result)])
