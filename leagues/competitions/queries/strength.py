"""How strong entrants are, by the ratings of the competition's game or else the overall ones."""

from collections.abc import Collection, Sequence
from statistics import fmean

from leagues.competitions.queries.loading import CompetitionState
from leagues.core import log
from leagues.models import Board, League
from ratings.engine import moments


class Strengths:
    def __init__(self, league: League, board: Board | None, players: Collection[int]) -> None:
        today = league.today()
        rater = log.rater(league, board or league.overall_board())
        self.system = rater.system
        self.states = rater.states(players, moments.end_of(today), today)

    @classmethod
    def in_field(cls, state: CompetitionState, *newcomers: int) -> "Strengths":
        players = {player for team in state.teams.values() for player in team.players}
        return cls(state.league, state.competition.game, players.union(newcomers))

    def rating(self, players: Sequence[int]) -> float:
        """A team's is its players' average."""
        return fmean(self.system.rating(self.states[player]) for player in players)

    def strongest_first(self, players: Collection[int]) -> list[int]:
        return sorted(players, key=lambda player: (-self.states[player].mu, player))

    def chance(self, players: Sequence[int], against: Sequence[int]) -> float:
        return self.chances(players, against)[0]

    def chances(self, *sides: Sequence[int]) -> list[float]:
        return self.system.forecast([[self.states[player] for player in side] for side in sides])
