"""Why a match moved ratings, and what correcting it would do."""

from typing import Any

from leagues.core import log
from leagues.core.errors import Refusal
from leagues.core.match_display import MatchDisplay
from leagues.core.results import Result
from leagues.models import Board, League, Match
from leagues.standings.queries.previews import Preview, in_order, preview_of
from ratings.systems.base import Explanation, RatedMatch


def explain_changes(
    league: League, board: Board, line: MatchDisplay, moment: int
) -> dict[Any, Explanation]:
    """Why each player's rating moved, worked out from their records just before the match."""
    game = line.result.as_game()
    replay = log.rated(league, board).resume(moment, set(line.records))
    teams = replay.teams(game.sides, game.day)
    after = replay.system.rate(teams, game)
    return {
        player: replay.system.explain(teams, game, after, side, seat)
        for side, players in enumerate(game.sides)
        for seat, player in enumerate(players)
    }


def preview_correction(match: Match, result: Result | None, moment: int | None = None) -> Preview:
    """If the match had this result, or for None did not count. A moment moves it."""
    league, board = match.league, log.overall(match.league)
    if result and (fault := league.rating_system.cannot_rate(result.as_game())):
        raise Refusal(fault[1])
    moment = moment or match.moment
    since = min(moment, match.moment)
    others = (
        e for e in log.events(board, since) if not (isinstance(e, RatedMatch) and e.id == match.pk)
    )
    events = in_order([result.as_game(match.pk, moment)] if result else [], others)
    return preview_of(league, events, since)
