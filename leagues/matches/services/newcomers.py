"""Players who join the roster by being named in a match, and leave it if that is taken back."""

from collections.abc import Collection

from leagues.core import roster
from leagues.core.change import Change
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import name_key
from leagues.core.public_names import name_words
from leagues.core.results import Ref, Result
from leagues.models import League, Match, Player
from leagues.players.services.roster import create_players
from ratings.places import places_by


def with_player_ids(change: Change, result: Result) -> tuple[Result, list[Player]]:
    """The result with every player as an id of this league, and those added to make it so."""
    ids_by_key = roster.by_key(change.league)
    new_names = {}
    for player in result.players:
        if isinstance(player, str) and name_key(player) not in ids_by_key:
            new_names[name_key(player)] = player
    newcomers = create_players(change, [{"name": name} for name in new_names.values()])
    for newcomer in newcomers:
        ids_by_key[newcomer.key] = newcomer.pk
    current_ids = set(ids_by_key.values())

    def id_of(player: Ref) -> int:
        if isinstance(player, str):
            return ids_by_key[name_key(player)]
        if player not in current_ids:
            raise Refusal("One of these players has been merged or removed.", code="player_gone")
        return player

    result = result.with_places(places_by(result.places))
    return result.with_players(id_of), newcomers


def check_no_name_is_guessed(
    league: League, typed: Collection[Ref], allowed: Collection[int]
) -> None:
    """A hidden name must not be added as new: the reply would say who is called that.

    `allowed` are the players whom this very entry added.
    """
    new_names = [player for player in typed if isinstance(player, str)]
    if not league.is_for_public or not new_names:
        return
    guesses = set(map(name_words, new_names))
    in_public = roster.names(league)
    for pk, name in league.players.exclude(pk__in=allowed).values_list("id", "name"):
        if in_public[pk] != name and name_words(name) in guesses:
            raise Refusal(
                "That name cannot be added. Pick the player by the name that the list shows.",
                code="name_taken",
            )


def record_newcomers(change: Change, newcomers: list[Player], match: Match) -> None:
    for player in newcomers:
        change.emit(Event.PLAYER_ADDED, player_id=player.pk, match_id=match.pk)


def newcomers_only_in(change: Change, match: Match) -> list[Player]:
    """Those added with a match, who are in it and are part of nothing else."""
    return _newcomers_playing(change, match, match_ids=[match.pk])


def newcomers_dropped_from(change: Change, match: Match) -> list[Player]:
    """Those added with a match, who are no longer in it and are part of nothing else."""
    return _newcomers_playing(change, match, match_ids=[])


def _newcomers_playing(change: Change, added_with: Match, match_ids: list[int]) -> list[Player]:
    additions = change.league.audit.filter(match_id=added_with.pk, event=Event.PLAYER_ADDED)
    never_merged = change.league.players.filter(merged_into=None, duplicates=None, entries=None)
    newcomers = []
    for player in never_merged.filter(pk__in=additions.values("player_id")):
        first_matches = player.participations.values_list("match", flat=True)[:2]
        if list(first_matches) == match_ids:
            newcomers.append(player)
    return newcomers


def remove_newcomers(change: Change, newcomers: list[Player]) -> None:
    for player in newcomers:
        change.emit(Event.PLAYER_REMOVED, player_id=player.pk)
        player.delete()
