"""Doubles to a fixed total, with a new partner each round. Each banks their side's points."""

from collections.abc import Sequence
from typing import Any

from leagues.competitions.formats.base import Draw, Format, Size
from leagues.competitions.rules.memory import Game, Memory
from leagues.competitions.rules.mixing import next_games
from leagues.competitions.rules.progress import Progress
from leagues.competitions.rules.settings import RANGES
from leagues.competitions.rules.tiebreaks import OF_ONES_OWN
from leagues.competitions.rules.values import Kind, Pairing, Settings
from leagues.competitions.rules.whist import round_count, whist_round
from leagues.core.errors import Refusal
from leagues.core.sports import CompetitionDefaults

USUAL_TOTAL = 24


class Americano(Format):
    key = "americano"
    name = "Americano"
    good_for = (
        "A social evening of doubles. You partner everyone in turn, and keep your own points."
    )
    options = ("match_points", "rounds", "tiebreaks")
    fewest_entrants = 4
    most_entrants = 100
    kind = Kind.MIXER
    tiebreaks = OF_ONES_OWN

    def defaults(self, count: int, sport: CompetitionDefaults) -> dict[str, Any]:
        return {
            "match_points": USUAL_TOTAL,
            "team_size": 2,
            "rounds": max(1, min(round_count(count), RANGES["rounds"][-1])),
            "tiebreaks": ("wins",),
        }

    def check(self, count: int, settings: Settings) -> None:
        most = RANGES["match_points"][-1]
        if settings.match_points not in range(2, most + 1):
            message = f"A match is played to between 2 and {most} points."
            raise Refusal(message, "match_points", code="setting_range")
        super().check(count, settings)

    def draw(self, seeds: Sequence[int], settings: Settings) -> list[Pairing]:
        return []

    def admit(self, progress: Progress, newcomer: int) -> list[Pairing]:
        if not progress.rounds_to_pair:
            message = "The last round is paired. Add a round under Options first."
            raise Refusal(message, code="no_room")
        return []

    def size(self, count: int, settings: Settings) -> Size:
        return Size(settings.rounds, settings.rounds * courts_for(count, settings))

    def next_round(self, progress: Progress, loosely: bool = False) -> list[Pairing]:
        courts = courts_for(len(progress.present), progress.settings)
        if not courts:
            raise Refusal("Fewer than four players are left to pair.", code="too_few_to_pair")
        draw = Draw.following(progress)
        for court, game in enumerate(self.games(progress, courts), start=1):
            draw.add_game(len(progress.rounds) + 1, *game, table=court)
        return draw.pairings

    def games(self, progress: Progress, courts: int) -> list[Game]:
        scheduled = whist_round(progress.present, len(progress.rounds))
        if len(scheduled) == courts and _has_kept_to_schedule(progress):
            return scheduled
        return next_games(progress.present, 2, courts, Memory.of(progress))


def courts_for(count: int, settings: Settings) -> int:
    return min(count // 4, settings.tables or count)


def _has_kept_to_schedule(progress: Progress) -> bool:
    def partnerships(games: Sequence[Sequence[Sequence[int]]]) -> set[frozenset[int]]:
        return {frozenset(side) for game in games for side in game}

    for index, fixtures in enumerate(progress.rounds.values()):
        paired = [fixture.facts.pairing.lineups for fixture in fixtures]
        if partnerships(paired) != partnerships(whist_round(progress.present, index)):
            return False
    return True
