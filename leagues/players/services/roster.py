"""Add and change players."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from leagues.core import roster, statuses
from leagues.core.change import Actor, Change, Values, changing, set_attributes
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import check_name_length, name_key, tidy
from leagues.core.tags import Tags
from leagues.models import Alias, League, Player
from leagues.models.league import MAX_PLAYERS
from leagues.players.services.statuses import date_status_change, redate_latest_status_change
from ratings.systems.fide import ESTABLISHED_AFTER

RATED_FIELDS = {"starting_rating", "birth_year", "earlier_games", "reached_2400"}
# These tell as much as a name, so their values stay out of events too.
PERSONAL_FIELDS = ("birth_year", "federation_id", "public_name", "contact")


def add_players(league: League, actor: Actor, details: Sequence[Mapping[str, Any]]) -> list[Player]:
    with changing(league, actor) as change:
        players = create_players(change, details)
        for player in players:
            after = {}
            if player.starting_rating is not None:
                after["starting_rating"] = player.starting_rating
            change.emit(Event.PLAYER_ADDED, player_id=player.pk, after=after)
        return players


def create_players(change: Change, details: Iterable[Mapping[str, Any]]) -> list[Player]:
    players = [Player(league=change.league, **as_established(values)) for values in details]
    if not players:
        return []
    taken = set(roster.by_key(change.league))
    if len(taken) + len(players) > MAX_PLAYERS:
        raise Refusal(f"A league holds at most {MAX_PLAYERS:,} players.", code="too_many_players")
    taken |= _public_name_keys(change.league)
    known_tags = Tags([])
    if any(player.tags for player in players):
        known_tags = roster.tags(change.league)
    for player in players:
        player.name = checked_name(player.name, taken)
        player.tags = known_tags.to_store(player.tags)
        player.key = name_key(player.name)
        taken.add(player.key)
        if player.archived and not player.status_changes:  # they did play, at some time before
            player.status_changes = {"archived": [change.league.today().isoformat()]}
    return Player.objects.bulk_create(players, batch_size=500)


def as_established(details: Mapping[str, Any]) -> dict[str, Any]:
    """Someone who comes with a rating is no newcomer under FIDE, unless the details say so."""
    if details.get("starting_rating") is None:
        return dict(details)
    return {"earlier_games": ESTABLISHED_AFTER, **details}


def checked_name(name: str, taken: set[str]) -> str:
    """The name, tidied, unless its key is among those taken."""
    name = tidy(name)
    check_name_length(name, "name")
    if name_key(name) in taken:
        raise Refusal(
            f"There is already a player called {name}. Add a surname or an initial.",
            "name",
            code="name_taken",
        )
    return name


def locked_player(change: Change, player_id: int) -> Player:
    player = change.league.players.current().filter(pk=player_id).first()
    if player is None:
        raise Refusal("That player has been merged or removed.", code="player_gone")
    return player


def edit_player(
    league: League, actor: Actor, player_id: int, since: dt.date | None = None, **details: Any
) -> None:
    """`since` dates a change of guest or leaver, or else the latest such change."""
    with changing(league, actor) as change:
        player = locked_player(change, player_id)
        name = details.pop("name", player.name)
        if player.starting_rating is None and not player.earlier_games:
            details = as_established(details)
        if "tags" in details:
            details["tags"] = roster.tags(change.league, without=player).to_store(details["tags"])
        if "public_name" in details:
            details["public_name"] = _checked_public_name(player, details["public_name"])
        before, after = set_attributes(player, details)
        if name != player.name:
            before["alias"] = _remember_name(player)
            _rename(change, player, name)
            after["alias"] = _remember_name(player)
        changed_flags = [flag for flag in statuses.FLAGS if flag in after]
        if changed_flags:
            date_status_change(change, player, changed_flags, since)
        elif since:
            redate_latest_status_change(change, player, since)
        if since:
            after["since"] = since.isoformat()
        if after:
            _save_changed(change, player, before, after)


def _save_changed(change: Change, player: Player, before: Values, after: Values) -> None:
    player.save()
    moves_ratings = not RATED_FIELDS.isdisjoint(after) and player.participations.exists()
    if moves_ratings:
        change.touch_all()
    for name in PERSONAL_FIELDS:
        if name in after:
            del before[name], after[name]
            after[f"{name}_changed"] = True
    change.emit(
        Event.PLAYER_CHANGED,
        player_id=player.pk,
        before=before,
        after=after,
        is_correction=moves_ratings,
    )


def _remember_name(player: Player) -> int:
    """The audit trail points at an alias, so that erasing the player's aliases reaches it."""
    return Alias.objects.create(player=player, key=player.key, name=player.name).pk


def _rename(change: Change, player: Player, name: str) -> None:
    if player.anonymised:
        raise Refusal(
            "An anonymised player cannot be given a name again.", "name", code="player_anonymised"
        )
    old_name, old_key = player.name, player.key
    player.name = checked_name(name, names_taken_from(player))
    player.key = name_key(player.name)
    twin = player.duplicates.filter(key=player.key).first()
    if twin:
        # The two swap names, by way of one that nobody can have.
        Player.objects.filter(pk=player.pk).update(key="")
        twin.name, twin.key = old_name, old_key
        twin.save()


def _checked_public_name(player: Player, public_name: str) -> str:
    public_name = tidy(public_name)
    if not public_name:
        return ""
    check_name_length(public_name, "public_name")
    if player.anonymised:
        raise Refusal(
            "An anonymised player cannot be given a name again.",
            "public_name",
            code="player_anonymised",
        )
    others = player.league.players.current().exclude(pk=player.pk)
    for names in others.values_list("name", "public_name"):
        if name_key(public_name) in map(name_key, names):
            raise Refusal(
                f"Another player is called {public_name} already.", "public_name", code="name_taken"
            )
    return public_name


def names_taken_from(player: Player) -> set[str]:
    others = player.league.players.exclude(pk=player.pk).exclude(merged_into=player)
    return set(others.values_list("key", flat=True)) | _public_name_keys(player.league, player)


def _public_name_keys(league: League, but_for: Player | None = None) -> set[str]:
    """Whoever was called that in full would take it from its player."""
    in_public = roster.names_in_public(league)
    own = in_public.get(but_for.pk) if but_for else None
    return {name_key(name) for name in in_public.values() if name != own}


def remove_player(league: League, actor: Actor, player_id: int) -> None:
    """Delete someone who was added by mistake. Anyone with a match is archived instead."""
    with changing(league, actor) as change:
        player = locked_player(change, player_id)
        if player.participations.exists() or player.duplicates.exists():
            raise Refusal(
                f"{player.name} has matches, so archive or merge them instead.",
                code="player_has_matches",
            )
        if player.entries.exists():
            raise Refusal(
                f"{player.name} is in a competition, so archive or merge them instead.",
                code="player_in_competition",
            )
        player.delete()
        change.emit(Event.PLAYER_REMOVED, player_id=player_id)
