"""Players whom an import shows to be one person, and who should be merged after it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlencode

from leagues.core import roster
from leagues.core.names import name_key
from leagues.core.results import Ref
from leagues.models import League
from leagues.transfer.queries.again.changes import ChangedRow
from leagues.transfer.queries.resolving import Resolver
from leagues.transfer.readers.parse_result import ParseResult


class Merge(NamedTuple):
    duplicate: str
    kept: str

    def url(self, league: League) -> str:
        players_by_key = roster.by_names_like(league, self, former_names=True)
        chosen = {}
        for role, name in self._asdict().items():
            if name_key(name) in players_by_key:
                chosen[role] = players_by_key[name_key(name)]
        return f"{league.url('merge')}?{urlencode(chosen)}"


def mapped_players(league: League, parsed: ParseResult) -> list[Merge]:
    """Where a spelling that is said to mean someone else is a player already."""
    players_by_key = roster.by_key(league)
    merges = []
    for spelling, name in parsed.choices.players.items():
        duplicate = players_by_key.get(name_key(spelling))
        if duplicate and duplicate != players_by_key.get(parsed.player_key(spelling)):
            merges.append(Merge(spelling, name))
    return merges


def respelt_players(
    league: League, resolver: Resolver, corrected: Iterable[ChangedRow]
) -> list[Merge]:
    """Where a new name replaces a player throughout, but leaves their start or other matches."""
    in_file = set(resolver.players.values())
    new_names: dict[Ref, str] = {}
    replaced: Counter[Ref] = Counter()
    for changed in corrected:
        before, after = set(changed.before.players), set(changed.after.players)
        dropped, added = before - after, after - before
        if len(dropped) != 1 or len(added) != 1:
            continue
        old, new = dropped.pop(), added.pop()
        if isinstance(new, str) and old not in in_file:
            new_names[old] = new
            replaced[old] += 1
    merges = []
    for player in league.players.filter(pk__in=new_names):
        has_other_matches = player.participations.count() > replaced[player.pk]
        if player.starting_rating is not None or has_other_matches:
            merges.append(Merge(new_names[player.pk], player.name))
    return merges
