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
    def score_difference(self) -> Number:
        return self.score_for - self.score_against

    @property
    def set_difference(self) -> int:
        return self.sets_for - self.sets_against


def count(
    entrants: Iterable[int], fixtures: Iterable[FixtureState], settings: Settings
) -> dict[int, Tally]:
    """Only the fixtures among these entrants count."""
    win, draw, loss = map(exact, settings.points)
    tallies = {number: Tally() for number in entrants}
    for fixture in fixtures:
        if any(number not in tallies for number in fixture.entrants):
            continue
        if fixture.status == Status.BYE:
            for number in fixture.entrants:
                tallies[number].wins += 1
                tallies[number].points += win
        elif fixture.outcome:
            for side, number in enumerate(fixture.entrants):
                _add_result(tallies[number], fixture.outcome, side, (win, draw, loss))
                _add_scores(tallies[number], fixture.outcome, side)
    return tallies


def _add_result(tally: Tally, outcome: Outcome, side: int, points: tuple[Number, ...]) -> None:
    win, draw, loss = points
    if outcome.winner == side:
        tally.wins += 1
        tally.points += win
    elif outcome.is_draw:
        tally.draws += 1
        tally.points += draw
    else:
        tally.losses += 1
        if not outcome.is_forfeit and not outcome.is_retirement:  # it must be played out
            tally.points += loss


def _add_scores(tally: Tally, outcome: Outcome, side: int) -> None:
    other = 1 - side
    tally.score_for += exact(outcome.scores[side])
    tally.score_against += exact(outcome.scores[other])
    tally.sets_for += outcome.sets[side]
    tally.sets_against += outcome.sets[other]
    tally.set_points_for += outcome.set_points[side]
    tally.set_points_against += outcome.set_points[other]
