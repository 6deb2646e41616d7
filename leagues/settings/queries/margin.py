"""The table as it would be without the score margin."""

import copy

from leagues.core import log
from leagues.models import League
from leagues.standings.queries.previews import LeagueProjection, project_league


def table_without_margin(league: League) -> LeagueProjection:
    plain, board = copy.copy(league), league.overall_board()
    plain.parameters = {"elo": league.parameters["elo"] | {"margin": 0}}
    return project_league(plain, log.rater(plain, board), log.items(board), 0)
