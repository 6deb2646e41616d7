"""Find players by name."""

from collections.abc import Collection
from typing import NamedTuple

from leagues.core.names import close_names, loose_key, name_key
from leagues.core.tags import Tags
from leagues.models import Alias, League, Participant, Player

RECENT_MATCHES = 60


class PlayerChoice(NamedTuple):
    id: int
    name: str


def names(league: League, players: Collection[int] | None = None) -> dict[int, str]:
    """By id, of some players or else of all."""
    wanted = league.players.all()
    if players is not None:
        wanted = wanted.filter(pk__in=players)
    return dict(wanted.values_list("id", "name"))


def by_key(league: League, former_names: bool = False) -> dict[str, int]:
    """Player ids by name key. A merged duplicate's name leads to the player who was kept."""
    ids: dict[str, int] = {}
    if former_names:
        aliases = Alias.objects.filter(player__league=league).order_by("id")
        ids.update(aliases.values_list("key", "player"))
    merged_into = {}
    for key, player, kept in league.players.values_list("key", "id", "merged_into"):
        ids[key] = player
        if kept:
            merged_into[player] = kept
    for key in ids:
        while ids[key] in merged_into:
            ids[key] = merged_into[ids[key]]
    return ids


def tags(league: League, without: Player | None = None) -> Tags:
    players = league.players.current()
    if without:
        players = players.exclude(pk=without.pk)
    return Tags(players.exclude(tags="").values_list("tags", flat=True))


def recent_first(league: League) -> list[PlayerChoice]:
    """Players who can be picked for a match: those of the latest matches, then the rest."""
    latest = league.matches.counting().newest_first().values_list("id", flat=True)
    age_of_match = {match: age for age, match in enumerate(latest[:RECENT_MATCHES])}
    last_seen: dict[int, int] = {}
    seats = Participant.objects.filter(match__in=age_of_match).values_list("player", "match")
    for player, match in seats:
        last_seen[player] = min(age_of_match[match], last_seen.get(player, RECENT_MATCHES))

    rows = league.players.current().filter(archived=False).values_list("id", "name")
    players = [PlayerChoice(pk, name) for pk, name in rows]
    return sorted(players, key=lambda player: last_seen.get(player.id, RECENT_MATCHES))


def search(players: list[PlayerChoice], typed: str) -> list[PlayerChoice]:
    """The same name, then names that start so, then words that do, then any part, then slips."""
    wanted = loose_key(typed)

    def distance(player: PlayerChoice) -> tuple[bool, ...]:
        key = loose_key(player.name)
        is_same_name = name_key(player.name) == name_key(typed)
        starts_a_later_word = f" {wanted}" in key
        return not is_same_name, key != wanted, not key.startswith(wanted), not starts_a_later_word

    containing = [player for player in players if wanted in loose_key(player.name)]
    if containing:
        return sorted(containing, key=distance)
    by_name = {player.name: player for player in players}
    return [by_name[name] for name in close_names(typed, by_name)]
