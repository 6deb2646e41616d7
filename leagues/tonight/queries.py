"""Proposals for the next round, from the ratings and from what has been played today."""

from typing import NamedTuple

from leagues.core import log
from leagues.models import Board, League
from leagues.tonight import pairing

LOOKED_BACK = 300  # matches, for tonight's games and for who went first


class Proposal(NamedTuple):
    sides: tuple[pairing.Team, pairing.Team]
    chances: list[float]
    is_logged: bool


def propose(
    league: League, board: Board, present: list[int], kind: str, tables: int, moment: int
) -> tuple[list[Proposal], list[int]]:
    """The games and who sits out, as of a moment, so that logging one leaves the rest."""
    today, system = league.today(), league.rating_system
    states = log.rater(league, board).states(present, moment, today)
    present = sorted(present, key=lambda player: (-states[player].mu, player))

    def forecast(one: pairing.Team, other: pairing.Team) -> list[float]:
        return system.forecast([[states[player] for player in team] for team in (one, other)])

    def chance(one: pairing.Team, other: pairing.Team) -> float:
        return forecast(one, other)[0]

    matches = league.matches.all() if kind == "singles" else league.matches.on_day(today)
    latest = list(matches.counting().newest_first()[:LOOKED_BACK])[::-1]
    by_id = log.results(latest)
    results = [by_id[match.pk] for match in latest if match.moment < moment]
    since = [set(by_id[match.pk].players) for match in latest if match.moment >= moment]
    played = [[[int(p) for p in side.players] for side in result.sides] for result in results]
    tonight = [sides for sides, result in zip(played, results, strict=True) if result.date == today]
    if kind == "teams":
        games, resting = pairing.two_teams(present, chance)
    else:
        games, resting = pairing.next_round(
            present, 1 if kind == "singles" else 2, tables, tonight, chance
        )
    if kind == "singles":
        singles = [sides for sides in played if len(sides) == 2]
        games = [pairing.with_first_move(game, singles) for game in games]
    return [
        Proposal(game, forecast(*game), {*game[0], *game[1]} in since) for game in games
    ], resting
