"""What a match would win or lose for each side."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.core import log
from leagues.models import Board, League
from ratings.systems.base import RatedMatch


class Stake(NamedTuple):
    """A side's chance, and its players' average change for coming first, level or last."""

    chance: float
    win: float
    draw: float
    loss: float


def points_at_stake(
    league: League, board: Board, game: RatedMatch, before: int | None = None
) -> Sequence[Stake]:
    players = {player for side in game.sides for player in side if isinstance(player, int)}
    replay = log.rated(league, board).resume(before, players)
    system, teams = replay.system, replay.teams(game.sides, game.day)
    chances = system.forecast(teams, game.home)
    likeliest_first = sorted(range(len(teams)), key=lambda side: -chances[side])

    def change(side: int, places: list[int]) -> float:
        after = system.rate(teams, game._replace(places=places))[side]
        return (sum(map(system.rating, after)) - sum(map(system.rating, teams[side]))) / len(after)

    def placed(side: int, place: int) -> list[int]:
        return [place if at == side else likeliest_first.index(at) + 1 for at in range(len(teams))]

    return [
        Stake(
            chance,
            change(side, placed(side, 0)),
            change(side, [1] * len(teams)),
            change(side, placed(side, len(teams) + 1)),
        )
        for side, chance in enumerate(chances)
    ]
