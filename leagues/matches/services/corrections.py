"""Correct, void and restore matches."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

from django.db.models import F

from leagues.core import log, roster
from leagues.core.change import Actor, Change, changing
from leagues.core.errors import Refusal
from leagues.core.names import name_key
from leagues.core.results import Ref, Result, write_sets
from leagues.matches.services.writing import check_result, count_matches, write_participants
from leagues.models import Action, League, Match, Player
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
        raise Refusal("That match is no longer in this league.")
    if version is not None and version != match.version:
        raise Conflict("Someone else changed this match while you had it open. Nothing was saved.")
    return match


def describe_match(match: Match) -> dict[str, Any]:
    return log.describe([match])[match.pk]


def rewrite_match(
    change: Change, match: Match, result: Result, moment: int | None, is_restoring: bool = False
) -> None:
    """A moment moves the match. A restored result may be from the other scoring direction."""
    was = log.result_of(match)
    result, newcomers = with_player_ids(change, result)
    check_result(change.league, change.boards, result, result if is_restoring else was)
    record_newcomers(change, newcomers, match)
    before = was.as_json() | {"void": match.void}
    moved = moment is not None
    if not moved and result == was:
        return
    rerated = moved or result.as_game() != was.as_game() or result.game != was.game
    if rerated:
        change.touch(match.moment, match.shape, match.game_id)
    if moment is not None:
        before |= {"follows": log.follows(match), "moment": match.moment}
        _move(change, match, result.date, moment)
    match.date, match.time, match.shape = result.date, result.time, result.shape
    match.weight, match.home, match.note = result.weight, result.home, result.note
    match.sets = write_sets(result.sets)
    match.game_id = result.game if isinstance(result.game, int) else None
    match.version += 1
    match.save()
    match.participants.all().delete()
    write_participants([(match.pk, result)])
    if rerated:
        change.touch(match.moment, match.shape, match.game_id)
    now = describe_match(match)
    if moved:
        now["follows"] = log.follows(match)
    change.record(
        Action.MATCH_EDITED,
        match_id=match.pk,
        before=before,
        after=now,
        is_correction=rerated and not match.void,
    )


def mark_void(change: Change, match: Match, void: bool) -> None:
    if match.void == void:
        return
    before = describe_match(match)
    if not void and (
        fault := change.league.rating_system.cannot_rate(log.result_of(match).as_game())
    ):
        raise Refusal(fault[1])
    match.void = void
    match.version += 1
    match.save()
    count_matches(change, -1 if void else 1)
    change.touch(match.moment, match.shape, match.game_id)
    change.record(
        Action.MATCH_VOIDED if void else Action.MATCH_RESTORED,
        match_id=match.pk,
        before=before,
        after=before | {"void": void},
        is_correction=True,
    )


def _move(change: Change, match: Match, day: dt.date, moment: int) -> None:
    match.moment = moment
    others = log.on_day(change.league, day).exclude(pk=match.pk)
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
            raise Refusal("One of these players has been merged or removed.")
        return player

    return result.with_places(places_by(result.places)).with_players(find), newcomers


def record_newcomers(change: Change, newcomers: list[Player], match: Match) -> None:
    for player in newcomers:
        change.record(Action.PLAYER_ADDED, player_id=player.pk, match_id=match.pk)
