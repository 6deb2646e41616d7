"""Players whom a leaderboard does not list: those yet to play, and those below the top."""

from typing import NamedTuple

from leagues.core.names import loose_key
from leagues.core.tags import has_tag
from leagues.standings.queries.rows import Table


class UnlistedPlayer(NamedTuple):
    id: int
    name: str
    has_played: bool


def unlisted_players(table: Table, query: str) -> list[UnlistedPlayer]:
    """By name. A search also finds leavers."""
    listed = set(table.listed.players)
    wanted = loose_key(query)
    unlisted = []
    for player, name in table.roster.choices:
        if player in listed or wanted not in loose_key(name):
            continue
        member = table.members[player]
        if (query or not member.has_left) and (not table.tag or has_tag(member.tags, table.tag)):
            unlisted.append(UnlistedPlayer(player, name, has_played=player in table.snapshots))
    return unlisted
