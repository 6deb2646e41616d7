"""Elo, for any shape of match."""

import math

from ratings.systems.base import (
    ELO_SCALE,
    HOME_ADVANTAGE,
    INITIAL,
    Explanation,
    Parameter,
    PlayerSeed,
    RatedMatch,
    State,
    System,
    Teams,
    points,
    result_in_words,
    shares,
    side_ratings,
    signed,
)

SETTLED_AFTER = 10


def expected_score(lead: float) -> float:
    return 1 / (1 + math.pow(10, min(-lead / 400, 300)))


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
            "A player's first matches use the newcomer's K. 0 turns it off.",
            whole=True,
        ),
        Parameter("newcomer_k", "Newcomer's K", 64, 1, 200, "Used where it is higher than K."),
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

    def start(self, entry: PlayerSeed) -> State:
        return State(self.params["initial"] + entry.lead)

    def is_provisional(self, state: State) -> bool:
        return state.games < SETTLED_AFTER

    @property
    def counts_margin(self) -> bool:
        return bool(self.params["margin"])

    def forecast(self, teams: Teams, home: int | None = None) -> list[float]:
        return shares([rating / ELO_SCALE for rating in self._ratings(teams, home)])

    def rate(self, teams: Teams, game: RatedMatch) -> Teams:
        ratings = self._ratings(teams, game.home)
        mean_size = sum(map(len, teams)) / len(teams)
        stake = game.weight * self._margin(ratings, game) * mean_size
        after = []
        for side, team in enumerate(teams):
            actual, expected = _scores(ratings, game, side)
            step = stake * (actual - expected) / len(team)
            after.append([State(s.mu + self._k(s) * step, 0.0, s.games + 1) for s in team])
        return after

    def explain(
        self, teams: Teams, game: RatedMatch, after: Teams, side: int, seat: int
    ) -> Explanation:
        ratings = self._ratings(teams, game.home)
        actual, expected = _scores(ratings, game, side)
        k = self._k(teams[side][seat])
        factors = {
            "weight": game.weight,
            "score margin": self._margin(ratings, game),
            "side size": sum(map(len, teams)) / len(teams) / len(teams[side]),
        }
        stake = k * math.prod(factors.values())
        others = ratings[:side] + ratings[side + 1 :]
        against = f"{others[0]:.1f}" if len(others) == 1 else f"{len(others)} other sides"
        steps = [
            *self.expectation(teams, game, side, ratings[side], against, expected),
            result_in_words(game.places, side),
            f"{'K' if k == self.params['k'] else 'Newcomer’s K'} {k:g}"
            + "".join(f" × {name} {value:.3g}" for name, value in factors.items() if value != 1)
            + f" × ({actual:.3g} − {expected:.3f}) = {signed(stake * (actual - expected))}.",
        ]
        # Against several sides, the calculator gets the one rating that is just as hard to beat.
        bounded = min(max(expected, 1e-9), 1 - 1e-9)
        rival = ratings[side] + ELO_SCALE * math.log(1 / bounded - 1)
        return Explanation(steps, {"a": ratings[side], "b": rival, "k": stake})

    def _ratings(self, teams: Teams, home: int | None) -> list[float]:
        return side_ratings(teams, home, self.params["home_advantage"])

    def _k(self, state: State) -> float:
        if state.games < self.params["newcomer_games"]:
            return max(self.params["k"], self.params["newcomer_k"])
        return self.params["k"]

    def _margin(self, ratings: list[float], game: RatedMatch) -> float:
        """FiveThirtyEight's multiplier, which damps the wide wins that favourites tend to have."""
        if not self.params["margin"] or len(ratings) != 2 or not game.scores:
            return 1.0
        first, second = game.scores
        if first is None or second is None:
            return 1.0
        divisor = 1.0
        if game.places[0] != game.places[1]:
            winner = int(game.places[1] < game.places[0])
            divisor = max(0.001 * (ratings[winner] - ratings[1 - winner]) + 2.2, 1.1)
        return math.log(max(abs(first - second), 1) + 1) * 2.2 / divisor


def _scores(ratings: list[float], game: RatedMatch, side: int) -> tuple[float, float]:
    """A side's actual and expected score, each averaged over the other sides."""
    rating, place = ratings[side], game.places[side]
    actual = expected = 0.0
    for other, other_rating in enumerate(ratings):
        if other != side:
            actual += points(place, game.places[other])
            expected += expected_score(rating - other_rating)
    return actual / (len(ratings) - 1), expected / (len(ratings) - 1)
