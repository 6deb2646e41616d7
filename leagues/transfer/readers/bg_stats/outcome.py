"""Who finished where in a play. Winners come first, and ranks or else scores order the rest."""

import re
from collections import defaultdict
from decimal import Decimal

from leagues.transfer.readers.bg_stats.layout import Game, Play, Seat
from leagues.transfer.readers.errors import BadRow
from ratings.places import places_by

_TERM = r"[0-9]{1,10}(?:\.[0-9]{0,10})?"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")

Team = list[Seat]


def teams_of(play: Play) -> list[Team]:
    teams: dict[str | int, Team] = defaultdict(list)
    for index, seat in enumerate(play.player_scores):
        if play.uses_teams and seat.team:
            teams[seat.team].append(seat)
        else:
            teams[index].append(seat)
    return list(teams.values())


def has_won(team: Team) -> bool:
    return any(seat.winner for seat in team)


def places_and_scores(teams: list[Team], game: Game) -> tuple[list[int], list[float | None]]:
    """There is a score for every team, or for none."""
    scores: list[float | None] = [None] * len(teams)
    if not game.no_points:
        scores = [_team_score(team) for team in teams]
    sort_keys = []
    for team, tie_break in zip(teams, _tie_breaks(teams, scores, game), strict=True):
        if has_won(team):
            sort_keys.append((0, 0.0))
        else:
            sort_keys.append((1, tie_break))
    places = places_by(sort_keys)
    if None in scores:
        scores = [None] * len(teams)
    return places, scores


def shared_score(play: Play, game: Game) -> float | None:
    """Of a co-operative play."""
    if game.no_points:
        return None
    return _team_score(play.player_scores)


def _tie_breaks(teams: list[Team], scores: list[float | None], game: Game) -> list[float]:
    """What orders those who did not win, the lowest first. All are 0 if nothing does."""
    ranks = [_team_rank(team) for team in teams]
    if all(ranks):
        return list(ranks)
    level = [0.0] * len(teams)
    losers = [team for team in teams if not has_won(team)]
    if len(losers) < 2 or game.no_points:
        return level
    for team in losers:
        _check_scores_are_readable(team)
    return _tie_breaks_by_score(teams, scores, game.lowest_wins) or level


def _tie_breaks_by_score(
    teams: list[Team], scores: list[float | None], lowest_wins: bool
) -> list[float]:
    """Empty if a score is missing, or if the scores did not decide who won."""
    tie_breaks = []
    for score in scores:
        if score is None:
            return []
        tie_breaks.append(score if lowest_wins else -score)
    best = min(tie_breaks)
    for team, tie_break in zip(teams, tie_breaks, strict=True):
        if has_won(team) and tie_break != best:
            return []
    return tie_breaks


def _team_rank(team: Team) -> int:
    """0 if it has none."""
    return min((seat.rank for seat in team if seat.rank), default=0)


def _team_score(team: Team) -> float | None:
    """None if team-mates have scores of their own, since nothing says how those combine."""
    scores = {_total(seat.score) for seat in team if seat.score}
    if len(scores) != 1:
        return None
    return scores.pop()


def _check_scores_are_readable(team: Team) -> None:
    for seat in team:
        if seat.score and seat.score.strip() and _total(seat.score) is None:
            raise BadRow("A score is not a number or a sum, and the play has no ranks.")


def _total(written: str) -> float | None:
    text = written.replace(" ", "")
    if not _SUM.fullmatch(text):
        return None
    terms = re.findall(rf"[+-]?{_TERM}", text)
    return float(sum(map(Decimal, terms)))
