"""The table as it would be without the score margin."""

import copy

from leagues.core import log
from leagues.models import League
from leagues.standings.queries.previews import LeagueProjection, project_league
from ratings.engine import moments


def table_without_margin(league: League) -> LeagueProjection:
    plain = copy.copy(league)
    plain.parameters = {"elo": league.parameters["elo"] | {"margin": 0}}
    board = league.overall_board()
    return project_league(plain, log.rater(plain, board), log.items(board), moments.BEGINNING)
