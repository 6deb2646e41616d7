"""Correct, void and restore matches."""

import datetime as dt
from collections.abc import Iterable

from django.db.models import F

from leagues.core import log, roster
from leagues.core.change import Actor, Change, changing, set_attributes
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import name_key
from leagues.core.results import Ref, Result, check_ratable
from leagues.matches.services.writing import check_result, count_matches, write_participants
from leagues.models import League, Match, Player
from leagues.players.services.roster import create_players
from ratings.places import places_by


class Conflict(Refusal):
    """Somebody else changed the match first."""


def edit_match(
    league: League,
    actor: Actor,
    match_id: int,
    version: int,
    result: Result,
    after: int | None = None,
) -> None:
    """Correct a match. `after` moves it behind another match of its day, or first for 0."""
    with changing(league, actor) as change:
        match = locked_match(change, match_id, version)
        rewrite_match(change, match, result, log.moment_for(match, result.date, after))


def set_void(
    league: League, actor: Actor, match_ids: Iterable[int], void: bool, version: int | None = None
) -> None:
    with changing(league, actor) as change:
        for match_id in match_ids:
            mark_void(change, locked_match(change, match_id, version), void)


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


def rewrite_match(
    change: Change, match: Match, result: Result, moment: int | None, is_restoring: bool = False
) -> None:
    """A moment moves the match. A restored result may be from the other scoring direction."""
    was = log.result_of(match)
    result, newcomers = with_player_ids(change, result)
    check_result(change.league, change.boards, result, result if is_restoring else was)
    record_newcomers(change, newcomers, match)
    before = log.event_values(was, match.void)
    moved = moment is not None
    if not moved and result == was:
        return
    rerated = moved or result.as_rated_match() != was.as_rated_match() or result.game != was.game
    if rerated:
        change.touch_match(match)
    if moment is not None:
        before |= {"follows": log.follows(match), "moment": match.moment}
        _move(change, match, result.date, moment)
    set_attributes(match, Match.values_from(result))
    match.version += 1
    match.save()
    match.participants.all().delete()
    write_participants([(match.pk, result)])
    if rerated:
        change.touch_match(match)
    now = log.event_values(result, match.void)
    if moved:
        now["follows"] = log.follows(match)
    change.emit(
        Event.MATCH_CORRECTED,
        match_id=match.pk,
        before=before,
        after=now,
        is_correction=rerated and not match.void,
    )


def mark_void(change: Change, match: Match, void: bool) -> None:
    if match.void == void:
        return
    result = log.result_of(match)
    before = log.event_values(result, match.void)
    if not void:
        check_ratable(change.league.rating_system, result.as_rated_match())
    match.void = void
    match.version += 1
    match.save()
    count_matches(change, -1 if void else 1)
    change.touch_match(match)
    change.emit(
        Event.MATCH_VOIDED if void else Event.MATCH_RESTORED,
        match_id=match.pk,
        before=before,
        after=before | {"void": void},
        is_correction=True,
    )


def _move(change: Change, match: Match, day: dt.date, moment: int) -> None:
    match.moment = moment
    others = change.league.matches.on_day(day).exclude(pk=match.pk)
    if others.filter(moment=match.moment).exists():
        others.filter(moment__gte=match.moment).update(moment=F("moment") + 1)
        change.touch_all(match.moment)


def with_player_ids(change: Change, result: Result) -> tuple[Result, list[Player]]:
    """The result with every player as an id of this league, and those added to make it so."""
    known = roster.by_key(change.league)
    new = {
        name_key(p): p for p in result.players if isinstance(p, str) and name_key(p) not in known
    }
    newcomers = create_players(change, [{"name": name} for name in new.values()])
    known |= {player.key: player.pk for player in newcomers}
    ids = set(known.values())

    def find(player: Ref) -> int:
        if isinstance(player, str):
            return known[name_key(player)]
        if player not in ids:
            raise Refusal("One of these players has been merged or removed.", code="player_gone")
        return player

    return result.with_places(places_by(result.places)).with_players(find), newcomers


def record_newcomers(change: Change, newcomers: list[Player], match: Match) -> None:
    for player in newcomers:
        change.emit(Event.PLAYER_ADDED, player_id=player.pk, match_id=match.pk)
