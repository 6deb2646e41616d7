"""Log, correct, void and restore matches."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F

from leagues.models import Action, League, Match, Via
from leagues.names import name_key
from leagues.queries import log, roster
from leagues.results import Ref, Refusal, Result, write_sets
from leagues.services import scorekeeping
from leagues.services.change import Actor, Change, changing
from leagues.services.log import append, check_result, count_matches, write_participants
from leagues.services.players import create_players
from ratings.places import places_by


class AlreadySaved(Refusal):
    """A form that has saved one result came back with another."""


class Conflict(Refusal):
    """Somebody else changed the match first."""


def log_match(
    league: League, actor: Actor, result: Result, key: str = "", is_rematch: bool = False
) -> Match:
    """Add a match, last in its day. Sent again with the same key, it is saved once."""
    with changing(league, actor) as change:
        result = _checked(change, result)
        keyed = change.league.matches.filter(submission_key__gt="")
        if saved := keyed.filter(submission_key=key).first():
            if saved.void or log.result_of(saved) != result:
                raise AlreadySaved(
                    "This form has saved a match already. Save again to add this one."
                )
            return saved
        if actor.via == Via.SCOREKEEPER:
            scorekeeping.check_rate(change)
        if not is_rematch:
            scorekeeping.check_not_logged_elsewhere(change, result)
        [match_id] = append(change, [result], submission_key=key)
        match = change.league.matches.get(pk=match_id)
        after = described(match)
        back_dated = change.league.matches.filter(moment__gt=match.moment, void=False).exists()
        change.record(Action.MATCH_LOGGED, match_id=match_id, after=after, is_correction=back_dated)
        return match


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
        rewrite(change, locked_match(change, match_id, version), result, after)


def set_void(
    league: League, actor: Actor, match_ids: Iterable[int], void: bool, version: int | None = None
) -> None:
    with changing(league, actor) as change:
        for match_id in match_ids:
            mark_void(change, locked_match(change, match_id, version), void)


def undo_own_entry(league: League, actor: Actor, match_id: int) -> None:
    with changing(league, actor) as change:
        match = locked_match(change, match_id)
        if not scorekeeping.can_undo(match, actor):
            raise Refusal("It is too late to undo this here. An organiser can correct it.")
        mark_void(change, match, True)


def locked_match(change: Change, match_id: int, version: int | None = None) -> Match:
    match = change.league.matches.filter(pk=match_id).first()
    if match is None:
        raise Refusal("That match is no longer in this league.")
    if version is not None and version != match.version:
        raise Conflict("Someone else changed this match while you had it open. Nothing was saved.")
    return match


def described(match: Match) -> dict[str, Any]:
    """A match as the audit trail keeps it."""
    return log.result_of(match).as_json() | {"void": match.void}


def rewrite(change: Change, match: Match, result: Result, after: int | None) -> None:
    was = log.result_of(match)
    result = _checked(change, result, was)
    before, followed = described(match), log.follows(match)
    moved = result.date != match.date or after not in (None, followed)
    if not moved and result == was:
        return
    rerated = moved or result.as_game() != was.as_game() or result.game != was.game
    if rerated:
        change.touch(match.moment, match.shape, match.game_id)
    if moved:
        _move(change, match, result, after)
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
    now = described(match)
    if moved:
        before["follows"], now["follows"] = followed, log.follows(match)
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
    before = described(match)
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


def _move(change: Change, match: Match, result: Result, after: int | None) -> None:
    match.moment = log.moment_for(match, result.date, after)
    others = log.on_day(change.league, result.date).exclude(pk=match.pk)
    if others.filter(moment=match.moment).exists():
        others.filter(moment__gte=match.moment).update(moment=F("moment") + 1)
        change.touch_all(match.moment)


def _checked(change: Change, result: Result, was: Result | None = None) -> Result:
    """The result with every player as an id of this league, adding those given by a new name."""
    known = roster.by_key(change.league)
    new = {
        name_key(p): p for p in result.players if isinstance(p, str) and name_key(p) not in known
    }
    for player in create_players(change, [{"name": name} for name in new.values()]):
        known[player.key] = player.pk
        change.record(Action.PLAYER_ADDED, player_id=player.pk)
    ids = set(known.values())

    def find(player: Ref) -> int:
        if isinstance(player, str):
            return known[name_key(player)]
        if player not in ids:
            raise Refusal("One of these players has been merged or removed.")
        return player

    places = places_by([side.place for side in result.sides])
    sides = (side._replace(place=place) for side, place in zip(result.sides, places, strict=True))
    result = result._replace(sides=tuple(sides)).with_players(find)
    check_result(change.league, change.boards, result, was)
    return result
