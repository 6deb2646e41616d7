"""What each entrant has won, in some of a competition's fixtures."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.values import Outcome, Settings

Number = Fraction | int


def exact(value: float) -> Number:
    """As it was typed, so that 0.1 and 0.2 make 0.3. Whole numbers add up faster as they are."""
    if value == int(value):
        return int(value)
    return Fraction(str(value))


@dataclass(slots=True)
class Tally:
    points: Number = 0
    wins: int = 0  # walkovers and a Swiss's byes too, as FIDE counts them
    draws: int = 0
    losses: int = 0
    walkovers_given: int = 0  # among the losses
    score_for: Number = 0
    score_against: Number = 0
    sets_for: int = 0
    sets_against: int = 0
    set_points_for: int = 0
    set_points_against: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points_a_match(self) -> Number:
        return Fraction(self.points, self.played) if self.played else 0

    @property
    def score_difference(self) -> Number:
        return self.score_for - self.score_against

    @property
    def sets_lost(self) -> int:
        """Negative, since the higher of two tie-breaks is the better."""
        return -self.sets_against

    @property
    def set_difference(self) -> int:
        return self.sets_for - self.sets_against


def count(
    entrants: Iterable[int], fixtures: Iterable[FixtureState], settings: Settings
) -> dict[int, Tally]:
    """Only the fixtures among these entrants count."""
    for_a_win, _, _ = settings.points
    tallies = {number: Tally() for number in entrants}
    for fixture in fixtures:
        if any(number not in tallies for number in fixture.everyone):
            continue
        if fixture.status == Status.BYE:
            for number in fixture.entrants:
                tallies[number].wins += 1
                tallies[number].points += exact(for_a_win)
        elif fixture.outcome and not (settings.match_points and fixture.outcome.is_forfeit):
            for side, lineup in enumerate(fixture.lineups):
                for number in lineup:
                    tallies[number].points += exact(earned(fixture.outcome, side, settings))
                    _add_result(tallies[number], fixture.outcome, side)
                    _add_scores(tallies[number], fixture.outcome, side)
    return tallies


def earned(outcome: Outcome, side: int, settings: Settings) -> float:
    """The points that one side gets for a result."""
    if settings.match_points:
        return outcome.scores[side]
    win, draw, loss = settings.points
    if outcome.winner is None:
        return draw if outcome.is_draw else 0
    for_winner, for_loser = win, loss
    if outcome.is_forfeit:
        for_winner, for_loser = settings.walkover_points or (win, 0)
    elif outcome.is_retirement:
        for_loser = 0  # a loss must be played out
    else:
        games = (outcome.sets[outcome.winner], outcome.sets[1 - outcome.winner])
        for row in settings.score_points:
            if (row.won, row.lost) == games:
                for_winner, for_loser = row.for_winner, row.for_loser
    return for_winner if outcome.winner == side else for_loser


def _add_result(tally: Tally, outcome: Outcome, side: int) -> None:
    if outcome.winner == side:
        tally.wins += 1
    elif outcome.is_draw:
        tally.draws += 1
    else:
        tally.losses += 1
        tally.walkovers_given += outcome.is_forfeit


def _add_scores(tally: Tally, outcome: Outcome, side: int) -> None:
    other = 1 - side
    tally.score_for += exact(outcome.scores[side])
    tally.score_against += exact(outcome.scores[other])
    tally.sets_for += outcome.sets[side]
    tally.sets_against += outcome.sets[other]
    tally.set_points_for += outcome.set_points[side]
    tally.set_points_against += outcome.set_points[other]
