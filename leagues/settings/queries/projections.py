"""The table as it would be under other rules."""

import copy

from leagues.core import log
from leagues.models import League
from leagues.standings.queries.previews import LeagueProjection, project_league
from ratings.engine import moments


def rated_by(league: League, system: str, parameters: dict[str, float]) -> League:
    """A copy, which is not to be saved."""
    switched = copy.copy(league)
    switched.system = system
    switched.parameters = {system: league.parameters.get(system, {}) | parameters}
    return switched


def table_of(switched: League) -> LeagueProjection:
    board = switched.overall_board()
    rater = log.rater(switched, board)
    return project_league(switched, rater, log.items(board), moments.BEGINNING)


def table_without_margin(league: League) -> LeagueProjection:
    return table_of(rated_by(league, "elo", {"margin": 0}))
