"""Find players by name."""

from collections.abc import Collection
from typing import NamedTuple

from leagues.core.names import close_names, loose_key, name_key
from leagues.models import Alias, League, Participant


class Named(NamedTuple):
    id: int
    name: str


def names(league: League, players: Collection[int] | None = None) -> dict[int, str]:
    found = league.players.all() if players is None else league.players.filter(pk__in=players)
    return dict(found.values_list("id", "name"))


def by_key(league: League, former_names: bool = False) -> dict[str, int]:
    """Player ids by name key. A merged duplicate's name leads to the player who was kept."""
    rows = list(league.players.values_list("key", "id", "merged_into"))
    merged = {pk: into for _, pk, into in rows if into}
    found = {key: pk for key, pk, _ in rows}
    if former_names:
        aliases = Alias.objects.filter(player__league=league).order_by("id")
        found = dict(aliases.values_list("key", "player")) | found
    for key, pk in found.items():
        while pk in merged:
            found[key] = pk = merged[pk]
    return found


def recent_first(league: League) -> list[Named]:
    """Players who can be picked for a match: those of the latest matches, then the rest."""
    latest = league.matches.counting().newest_first().values_list("id", flat=True)
    age = {match: at for at, match in enumerate(latest[:60])}
    seats = Participant.objects.filter(match__in=age).values_list("player", "match")
    last_seen = {player: age[match] for player, match in sorted(seats, key=lambda s: -age[s[1]])}
    players = map(
        Named._make, league.players.current().filter(archived=False).values_list("id", "name")
    )
    return sorted(players, key=lambda player: last_seen.get(player.id, len(age)))


def search(players: list[Named], typed: str) -> list[Named]:
    """The same name, then names that start so, then words that do, then any part, then slips."""
    wanted = loose_key(typed)

    def closeness(player: Named) -> tuple[bool, ...]:
        key = loose_key(player.name)
        exact = name_key(player.name) == name_key(typed)
        return not exact, key != wanted, not key.startswith(wanted), f" {wanted}" not in key

    if found := [player for player in players if wanted in loose_key(player.name)]:
        return sorted(found, key=closeness)
    by_name = {player.name: player for player in players}
    return [by_name[name] for name in close_names(typed, by_name)]
