"""Players whom a leaderboard does not list: those yet to play, and those below the top."""

from typing import NamedTuple

from leagues.core import roster
from leagues.core.names import loose_key, name_key
from leagues.core.tags import has_tag
from leagues.models import League
from leagues.standings.queries.rows import Table


class UnlistedPlayer(NamedTuple):
    id: int
    name: str
    has_played: bool


def unlisted_players(league: League, table: Table, query: str) -> list[UnlistedPlayer]:
    """By name. A search also finds leavers."""
    players = league.players.current()
    if not query:
        players = players.filter(archived=False)
    tags = dict(players.values_list("id", "tags"))
    rows = {row.id: row for row in table.rows}
    unlisted = []
    for player, name in roster.names(league).items():
        if player not in tags or (player in rows and not rows[player].is_withheld):
            continue
        if loose_key(query) in loose_key(name) and _is_in(table, tags[player]):
            unlisted.append(UnlistedPlayer(player, name, has_played=player in rows))
    return sorted(unlisted, key=lambda player: name_key(player.name))


def _is_in(table: Table, tags: str) -> bool:
    return not table.tag or has_tag(tags, table.tag)
