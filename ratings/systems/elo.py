"""Elo, for any shape of match."""

import math
from collections.abc import Iterable, Sequence

from ratings.systems.arithmetic import ELO_SCALE, points, shares, side_ratings
from ratings.systems.base import (
    HOME_ADVANTAGE,
    INITIAL,
    NO_SIGMA,
    Explanation,
    Parameter,
    PlayerSeed,
    RatedMatch,
    State,
    System,
    Teams,
)
from ratings.systems.wording import (
    expectation_in_words,
    home_advantage_steps,
    result_in_words,
    signed,
)

SETTLED_AFTER = 10
HIGHEST_EXPONENT = 300  # a float cannot hold much more than 10 to this power

_new_tuple = tuple.__new__  # makes a named tuple in half the time that calling it takes


def expected_score(lead: float) -> float:
    exponent = -lead / 400
    if exponent > HIGHEST_EXPONENT:
        exponent = HIGHEST_EXPONENT
    odds_against: float = 10.0**exponent
    return 1 / (1 + odds_against)


class Elo(System):
    key = "elo"
    name = "Elo"
    good_for = "Most clubs. Simple enough to check by hand: what one side wins, the other loses."
    rating_means = "Beating a stronger side earns more points than beating a weaker one."
    provisional_means = f"fewer than {SETTLED_AFTER} matches"
    parameters = (
        INITIAL,
        Parameter(
            "k",
            "K, the most that one match can move a rating",
            32,
            1,
            200,
            "32 suits most clubs. 16 to 24 gives a steadier ladder; 40 follows form quickly.",
            prominent=True,
            trials=(16, 24, 32, 48),
        ),
        Parameter(
            "newcomer_games",
            "Matches as a newcomer",
            0,
            0,
            100,
            "A player’s first matches use the newcomer’s K. 0 turns it off.",
            whole=True,
        ),
        Parameter("newcomer_k", "Newcomer’s K", 64, 1, 200, "Used where it is higher than K."),
        HOME_ADVANTAGE,
        Parameter(
            "margin",
            "Count the score margin",
            0,
            0,
            1,
            "A wide win moves ratings more than a narrow one. Needs two sides with scores.",
            whole=True,
            trials=(0, 1),
        ),
    )

    def start(self, seed: PlayerSeed) -> State:
        return State(self.params["initial"] + seed.lead)

    def is_provisional(self, state: State) -> bool:
        return state.games < SETTLED_AFTER

    @property
    def counts_margin(self) -> bool:
        return bool(self.params["margin"])

    def forecast(self, teams: Teams, home: int | None = None) -> list[float]:
        ratings = side_ratings(teams, home, self.params["home_advantage"])
        if len(ratings) == 2:
            lead = ratings[0] - ratings[1]
            return [expected_score(lead), expected_score(-lead)]
        return shares([rating / ELO_SCALE for rating in ratings])

    def rate(self, teams: Teams, match: RatedMatch) -> Teams:
        return self._rate(teams, match, range(len(teams)))

    def rate_side(self, teams: Teams, match: RatedMatch, side: int) -> Sequence[State]:
        return self._rate(teams, match, [side])[0]

    def _rate(self, teams: Teams, match: RatedMatch, sides: Iterable[int]) -> Teams:
        ratings = side_ratings(teams, match.home, self.params["home_advantage"])
        stake = match.weight * self._margin(ratings, match) * _mean_size(teams)
        usual_k, newcomer_games = self.params["k"], self.params["newcomer_games"]
        teams_after = []
        for side in sides:
            team = teams[side]
            actual, expected = _actual_and_expected(ratings, match.places, side)
            surprise = stake * (actual - expected) / len(team)
            team_after = []
            for state in team:
                k = self._k(state) if newcomer_games else usual_k
                fields = state.mu + k * surprise, NO_SIGMA, state.games + 1, ()
                team_after.append(_new_tuple(State, fields))
            teams_after.append(team_after)
        return teams_after

    def explain(
        self, teams: Teams, match: RatedMatch, teams_after: Teams, side: int, seat: int
    ) -> Explanation:
        advantage = self.params["home_advantage"]
        ratings = side_ratings(teams, match.home, advantage)
        actual, expected = _actual_and_expected(ratings, match.places, side)
        k = self._k(teams[side][seat])
        factors = {
            "weight": match.weight,
            "score margin": self._margin(ratings, match),
            "side size": _mean_size(teams) / len(teams[side]),
        }
        stake = k * math.prod(factors.values())
        change = stake * (actual - expected)
        against = f"{len(teams) - 1} other sides"
        if len(teams) == 2:
            against = f"{ratings[1 - side]:.1f}"
        steps = [
            *home_advantage_steps(match, advantage),
            expectation_in_words(teams[side], ratings[side], against, expected),
            result_in_words(match.places, side),
            f"{self._stake_in_words(k, factors)} × ({actual:.3g} − {expected:.3f}) "
            f"= {signed(change)}.",
        ]
        # Against several sides, the calculator gets the one rating that is just as hard to beat.
        bounded = min(max(expected, 1e-9), 1 - 1e-9)
        rival = ratings[side] + ELO_SCALE * math.log(1 / bounded - 1)
        return Explanation(steps, {"a": ratings[side], "b": rival, "k": stake})

    def _stake_in_words(self, k: float, factors: dict[str, float]) -> str:
        k_name = "K" if k == self.params["k"] else "Newcomer’s K"
        terms = [f"{k_name} {k:g}"]
        for name, factor in factors.items():
            if factor != 1:
                terms.append(f"{name} {factor:.3g}")
        return " × ".join(terms)

    def _k(self, state: State) -> float:
        if state.games < self.params["newcomer_games"]:
            return max(self.params["k"], self.params["newcomer_k"])
        return self.params["k"]

    def _margin(self, ratings: list[float], match: RatedMatch) -> float:
        """FiveThirtyEight's multiplier, which damps the wide wins that favourites tend to have."""
        if not self.params["margin"] or len(ratings) != 2 or not match.scores:
            return 1.0
        first_score, second_score = match.scores
        if first_score is None or second_score is None:
            return 1.0
        divisor = 1.0
        if match.places[0] != match.places[1]:
            winner = match.places.index(min(match.places))
            winners_lead = ratings[winner] - ratings[1 - winner]
            divisor = max(0.001 * winners_lead + 2.2, 1.1)
        margin = max(abs(first_score - second_score), 1)
        return math.log(margin + 1) * 2.2 / divisor


def _mean_size(teams: Teams) -> float:
    return sum(map(len, teams)) / len(teams)


def _actual_and_expected(
    ratings: list[float], places: Sequence[int], side: int
) -> tuple[float, float]:
    """A side's two scores, each averaged over the other sides."""
    if len(ratings) == 2:  # nearly every match
        other_side = 1 - side
        lead = ratings[side] - ratings[other_side]
        return points(places[side], places[other_side]), expected_score(lead)
    actual = expected = 0.0
    for other_side, other_rating in enumerate(ratings):
        if other_side != side:
            actual += points(places[side], places[other_side])
            expected += expected_score(ratings[side] - other_rating)
    opponent_count = len(ratings) - 1
    return actual / opponent_count, expected / opponent_count
