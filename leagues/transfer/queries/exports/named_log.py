"""The log as a file needs it, since ids mean nothing outside this installation."""

from collections.abc import Iterator

from leagues.core import log, roster
from leagues.core.results import Result
from leagues.models import League, Match
from ratings.database import batches


def named_log(league: League, with_void: bool = False) -> Iterator[tuple[Match, Result]]:
    """Matches in order, with players and games by name."""
    player_names = roster.names(league)
    game_names = dict(league.boards.values_list("id", "name"))
    matches = league.matches.oldest_first()
    if not with_void:
        matches = matches.counting()
    for batch in batches(matches.iterator()):
        results = log.results(batch)
        for match in batch:
            result = results[match.pk].with_players(player_names.__getitem__)
            if match.game_id:
                result = result._replace(game=game_names.get(match.game_id))
            yield match, result
