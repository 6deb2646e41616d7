"""Each game's high and average scores."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Avg, Count, Max, Min, Q

from leagues.core import roster
from leagues.core.endings import CO_OPERATIVE, Ending
from leagues.models import Board, League, Participant
from leagues.models.match import MatchQuerySet

PLAYED_OUT = (Ending.PLAYED, *CO_OPERATIVE)
MOST_HOLDERS = 4


class BestScore(NamedTuple):
    score: float
    match: int  # the first in which it was made
    names: list[str]


class GameScores(NamedTuple):
    game: Board
    plays: int = 0
    co_operative_plays: int = 0
    won_together: int = 0
    average: float | None = None  # of every player's score
    winning_average: float | None = None
    best: BestScore | None = None


def game_scores(league: League, games: Sequence[Board]) -> list[GameScores]:
    matches = league.matches.counting().filter(game__in=games, ending__in=PLAYED_OUT)
    has_won = Q(participants__place=1) & ~Q(ending=Ending.ALL_LOST)
    totals = matches.values("game").annotate(
        plays=Count("id", distinct=True),
        together=Count("id", distinct=True, filter=Q(ending__in=CO_OPERATIVE)),
        won_together=Count("id", distinct=True, filter=Q(ending=Ending.ALL_WON)),
        average=Avg("participants__score"),
        winning_average=Avg("participants__score", filter=has_won),
        highest=Max("participants__score"),
        lowest=Min("participants__score"),
    )
    totals_by_game = {total["game"]: total for total in totals}
    best_scores = {}
    for game in games:
        if game.pk in totals_by_game:
            total = totals_by_game[game.pk]
            best_scores[game.pk] = total["lowest"] if game.lowest_wins else total["highest"]
    best = _holders(league, matches, best_scores)

    scores = []
    for game in games:
        if game.pk not in totals_by_game:
            scores.append(GameScores(game))
            continue
        total = totals_by_game[game.pk]
        scores.append(
            GameScores(
                game,
                plays=total["plays"],
                co_operative_plays=total["together"],
                won_together=total["won_together"],
                average=total["average"],
                winning_average=total["winning_average"],
                best=best.get(game.pk),
            )
        )
    return scores


def _holders(
    league: League, matches: MatchQuerySet, scores: dict[int, float | None]
) -> dict[int, BestScore]:
    """By game, who first made its score."""
    is_best = Q(pk__in=[])
    for game, score in scores.items():
        if score is not None:
            is_best |= Q(match__game=game, score=score)
    seats = Participant.objects.filter(is_best, match__in=matches).order_by("match__moment", "id")
    names = roster.names(league)
    best: dict[int, BestScore] = {}
    for game, match, player, score in seats.values_list("match__game", "match", "player", "score"):
        assert score is not None
        first = best.setdefault(game, BestScore(score, match, []))
        if first.match == match and len(first.names) < MOST_HOLDERS:
            first.names.append(names[player])
    return best
