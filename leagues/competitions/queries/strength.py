"""How strong entrants are, by the ratings of the competition's game or else the overall ones."""

from collections.abc import Collection, Sequence
from statistics import fmean

from leagues.competitions.queries.loading import CompetitionState
from leagues.core import log
from leagues.models import Competition
from ratings.engine import moments


class Strengths:
    def __init__(self, competition: Competition, players: Collection[int]) -> None:
        league = competition.league
        today = league.today()
        rater = log.rater(league, competition.game or league.overall_board())
        self.system = rater.system
        self.states = rater.states(players, moments.end_of(today), today)

    @classmethod
    def in_field(cls, state: CompetitionState, *newcomers: int) -> "Strengths":
        players = {player for team in state.teams.values() for player in team.players}
        return cls(state.competition, players.union(newcomers))

    def rating(self, players: Sequence[int]) -> float:
        """A team's is its players' average."""
        return fmean(self.system.rating(self.states[player]) for player in players)

    def chance(self, players: Sequence[int], against: Sequence[int]) -> float:
        teams = [[self.states[player] for player in side] for side in (players, against)]
        return self.system.forecast(teams)[0]
