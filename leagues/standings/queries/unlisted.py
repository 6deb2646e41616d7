"""Players whom a leaderboard does not list: those yet to play, and those below the top."""

from typing import NamedTuple

from leagues.core.tags import has_tag
from leagues.standings.queries.rows import Table


class UnlistedPlayer(NamedTuple):
    id: int
    name: str
    has_played: bool


def unlisted_players(table: Table, query: str) -> list[UnlistedPlayer]:
    """By name. A search also finds leavers."""
    found = table.roster.containing(query)
    listed = set(found).intersection(table.listed.players)
    unlisted = []
    for player in found:
        member = table.members[player]
        if player in listed or (member.has_left and not query):
            continue
        if not table.tag or has_tag(member.tags, table.tag):
            unlisted.append(UnlistedPlayer(player, member.name, player in table.snapshots))
    return unlisted
