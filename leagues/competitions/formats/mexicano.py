"""An Americano in which each round is paired from the table, so that the matches grow closer."""

from typing import Any

from leagues.competitions.formats.americano import Americano
from leagues.competitions.rules.memory import Game, Memory
from leagues.competitions.rules.progress import Progress
from leagues.core.sports import CompetitionDefaults

USUAL_ROUNDS = 7


class Mexicano(Americano):
    key = "mexicano"
    name = "Mexicano"
    good_for = "An Americano with closer matches. Each round, you play those near you in the table."

    def defaults(self, count: int, sport: CompetitionDefaults) -> dict[str, Any]:
        return super().defaults(count, sport) | {"rounds": USUAL_ROUNDS}

    def games(self, progress: Progress, courts: int) -> list[Game]:
        """Until there are results, the table is in the order of the seeds."""
        playing = Memory.of(progress).queue(progress.present)[: 4 * courts]
        rows = [row for row in progress.table() if row.entrant in playing]
        even_share = progress.settings.match_points / 2  # stands for someone who has not played
        rows.sort(key=lambda row: -(row.tally.points_a_match if row.tally.played else even_share))
        in_order = [row.entrant for row in rows]
        games = []
        for start in range(0, len(in_order), 4):
            first, second, third, fourth = in_order[start : start + 4]
            games.append(Game((first, fourth), (second, third)))
        return games
