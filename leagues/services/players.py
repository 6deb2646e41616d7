"""Add and change players."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from leagues.models import Action, Alias, League, Player
from leagues.models.league import MAX_PLAYERS
from leagues.names import MAX_NAME, name_key, tidy
from leagues.queries import roster
from leagues.results import Refusal
from leagues.services.change import Actor, Change, apply, changing

RATED_FIELDS = {"starting_rating", "birth_year", "earlier_games", "reached_2400"}


def add_players(league: League, actor: Actor, details: Sequence[Mapping[str, Any]]) -> list[Player]:
    with changing(league, actor) as change:
        players = create_players(change, details)
        for player in players:
            start = player.starting_rating
            after = {} if start is None else {"starting_rating": start}
            change.record(Action.PLAYER_ADDED, player_id=player.pk, after=after)
        return players


def create_players(change: Change, details: Iterable[Mapping[str, Any]]) -> list[Player]:
    players = [Player(league=change.league, **each) for each in details]
    if not players:
        return []
    taken = set(roster.by_key(change.league))
    if len(taken) + len(players) > MAX_PLAYERS:
        raise Refusal(f"A league holds at most {MAX_PLAYERS:,} players.")
    for player in players:
        player.name, player.key = checked_name(player.name, taken)
        taken.add(player.key)
    return Player.objects.bulk_create(players, batch_size=500)


def checked_name(name: str, taken: set[str]) -> tuple[str, str]:
    """A tidy name and its key."""
    name = tidy(name)
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"A name has from 1 to {MAX_NAME} characters.", "name")
    if name_key(name) in taken:
        raise Refusal(
            f"There is already a player called {name}. Add a surname or an initial.", "name"
        )
    return name, name_key(name)


def locked_player(change: Change, player: int) -> Player:
    found = roster.current(change.league).filter(pk=player).first()
    if found is None:
        raise Refusal("That player has been merged or removed.")
    return found


def edit_player(league: League, actor: Actor, player_id: int, **details: Any) -> None:
    with changing(league, actor) as change:
        player = locked_player(change, player_id)
        name = details.pop("name", player.name)
        before, after = apply(player, details)
        if name != player.name:
            _rename(change, player, name)
            after["renamed"] = True
        if not after:
            return
        player.save()
        rerated = bool(RATED_FIELDS & set(after)) and player.participations.exists()
        if rerated:
            change.touch_all()
        if "birth_year" in after:  # as personal as a name, so it stays out of the trail too
            del before["birth_year"]
            after["birth_year"] = "changed"
        change.record(
            Action.PLAYER_EDITED,
            player_id=player.pk,
            before=before,
            after=after,
            is_correction=rerated,
        )


def _rename(change: Change, player: Player, name: str) -> None:
    if player.anonymised:
        raise Refusal("An anonymised player cannot be given a name again.", "name")
    was = player.name, player.key
    player.name, player.key = checked_name(name, names_taken_from(player))
    Alias.objects.create(player=player, key=was[1])
    if twin := player.duplicates.filter(key=player.key).first():
        # The two swap names, by way of one that nobody can have.
        Player.objects.filter(pk=player.pk).update(key="")
        twin.name, twin.key = was
        twin.save()


def names_taken_from(player: Player) -> set[str]:
    others = player.league.players.exclude(pk=player.pk).exclude(merged_into=player)
    return set(others.values_list("key", flat=True))


def remove_player(league: League, actor: Actor, player_id: int) -> None:
    """Delete someone who was added by mistake. Anyone with a match is archived instead."""
    with changing(league, actor) as change:
        player = locked_player(change, player_id)
        if player.participations.exists() or player.duplicates.exists():
            raise Refusal(f"{player.name} has matches, so archive or merge them instead.")
        player.delete()
        change.record(Action.PLAYER_REMOVED, player_id=player_id)
