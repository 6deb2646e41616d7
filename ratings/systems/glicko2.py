"""Glickman's Glicko-2, rating each match at once: clubs play too few for fixed periods."""

import math
from collections.abc import Sequence

from ratings.systems.base import (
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

SCALE = 173.7178
MIN_DEVIATION = 45  # any lower, and a regular's rating freezes
MAX_VOLATILITY = 0.1
MAX_EXPONENT = 14
PROVISIONAL_ABOVE = 110
_G = 3 / math.pi**2 / SCALE**2


class Glicko2(System):
    key = "glicko2"
    name = "Glicko-2"
    good_for = (
        "Clubs where people come and go. Newcomers and returning players find their level "
        "fast, while regulars stay steady."
    )
    rating_means = "The ± is a rating’s deviation: it shrinks with play and grows with time away."
    provisional_means = f"a deviation above {PROVISIONAL_ABOVE}"
    parameters = (
        INITIAL,
        Parameter(
            "deviation",
            "Starting deviation",
            350,
            45,
            1000,
            "How unsure a new rating is.",
            trials=(350, 200),
        ),
        Parameter("volatility", "Starting volatility", 0.06, 0.01, 0.1, "How fast form changes."),
        Parameter("tau", "Tau", 0.5, 0.1, 2, "How fast volatility itself may change."),
        Parameter("period_days", "Days in a period", 7, 1, 365, "Fewer makes doubt grow faster."),
        HOME_ADVANTAGE,
    )
    extras = (
        Parameter("volatility", "Volatility", 0.06, 1e-6, MAX_VOLATILITY),
        Parameter("last_day", "The last match’s date as a day number", 0, 0, 4e6, whole=True),
    )

    def start(self, entry: PlayerSeed) -> State:
        params = self.params
        return State(
            params["initial"] + entry.lead, params["deviation"], 0, (params["volatility"], 0)
        )

    def is_provisional(self, state: State) -> bool:
        return state.sigma > PROVISIONAL_ABOVE

    def uncertainty(self, state: State) -> float:
        return state.sigma

    def detail(self, state: State) -> str:
        return f"±{state.sigma:.0f}"

    def quantities(self, state: State) -> dict[str, str]:
        return {"Deviation": self.detail(state), "Volatility": f"{state.extra[0]:.4f}"}

    def on_day(self, state: State, day: int | None) -> State:
        mu, deviation, games, (volatility, last_day) = state
        periods = max(day - last_day, 0) / self.params["period_days"] if day and last_day else 1
        grown = math.sqrt(deviation * deviation + periods * (volatility * SCALE) ** 2)
        deviation = max(deviation, min(grown, self.params["deviation"]))
        return State(mu, deviation, games, (volatility, max(last_day, day or 0)))

    def forecast(self, teams: Teams, home: int | None = None) -> list[float]:
        damping = _damping(2 * sum(map(_variance, teams)) / len(teams))
        ratings = side_ratings(teams, home, self.params["home_advantage"])
        return shares([damping * rating / SCALE for rating in ratings])

    def rate(self, teams: Teams, game: RatedMatch) -> Teams:
        # In one step, a heavy upset has sent volatility to 15,982.
        steps, tau = math.ceil(game.weight), self.params["tau"]
        for step in range(steps):
            ratings = side_ratings(teams, game.home, self.params["home_advantage"])
            dampings = [_damping(_variance(team)) for team in teams]
            count = game.weight / steps / (len(teams) - 1)
            after = []
            for side, team in enumerate(teams):
                information, surprise, _ = _evidence(ratings, dampings, game, side)
                after.append(
                    [
                        _updated(s, count * information, count * surprise, tau, not step)
                        for s in team
                    ]
                )
            teams = after
        return teams

    def explain(
        self, teams: Teams, game: RatedMatch, after: Teams, side: int, seat: int
    ) -> Explanation:
        ratings = side_ratings(teams, game.home, self.params["home_advantage"])
        dampings = [_damping(_variance(team)) for team in teams]
        expected = _evidence(ratings, dampings, game, side)[2] / (len(teams) - 1)
        was, now = teams[side][seat], after[side][seat]
        against = f"{len(teams) - 1} other sides"
        if len(teams) == 2:
            against = f"{ratings[1 - side]:.1f} ±{math.sqrt(_variance(teams[1 - side])):.0f}"
        weight = f", at a weight of {game.weight:g}" if game.weight != 1 else ""
        return Explanation(
            [
                *self.expectation(teams, game, side, ratings[side], against, expected),
                result_in_words(game.places, side),
                "The less sure a rating is, the further a surprise moves it. With a deviation of "
                f"±{was.sigma:.0f}{weight}, this one moved by {signed(now.mu - was.mu)}.",
                f"The deviation is now ±{now.sigma:.0f}, and the volatility {now.extra[0]:.4f}.",
            ]
        )


def _variance(team: Sequence[State]) -> float:
    return sum([state.sigma * state.sigma for state in team]) / len(team)


def _damping(variance: float) -> float:
    """The paper's g: a result against an unknown quantity says less."""
    return 1 / math.sqrt(1 + _G * variance)


def _evidence(
    ratings: list[float], dampings: list[float], game: RatedMatch, side: int
) -> tuple[float, float, float]:
    """Summed over the other sides: the paper's 1/v, its Δ/v, and the expected score."""
    information = surprise = total = 0.0
    for other, damping in enumerate(dampings):
        if other != side:
            exponent = damping * (ratings[other] - ratings[side]) / SCALE
            expected = 1 / (1 + math.exp(max(-MAX_EXPONENT, min(MAX_EXPONENT, exponent))))
            information += damping * damping * expected * (1 - expected)
            surprise += damping * (points(game.places[side], game.places[other]) - expected)
            total += expected
    return information, surprise, total


def _updated(state: State, information: float, surprise: float, tau: float, played: int) -> State:
    mu, deviation, games, (volatility, last_day) = state
    prior = (deviation / SCALE) ** 2
    volatility = _volatility(volatility, prior + 1 / information, surprise / information, tau)
    variance = prior / (1 + prior * information)
    return State(
        mu + SCALE * variance * surprise,
        max(SCALE * math.sqrt(variance), MIN_DEVIATION),
        games + played,
        (max(min(volatility, MAX_VOLATILITY), 1e-6), last_day),
    )


def _volatility(old: float, spread: float, delta: float, tau: float) -> float:
    """Step 5 of the paper, by the Illinois method. `spread` is φ² + v."""
    start, excess, tau_squared = 2 * math.log(old), delta * delta - spread, tau * tau

    def f(x: float) -> float:
        power = math.exp(x)
        return power * (excess - power) / (2 * (spread + power) ** 2) - (x - start) / tau_squared

    a, b = start, math.log(excess) if excess > 0 else start - tau
    f_a, f_b = f(a), f(b)
    while excess <= 0 and f_b < 0:
        b -= tau
        f_b = f(b)
    while abs(b - a) > 1e-6 and f_a != f_b:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        if f_c * f_b <= 0:
            a, f_a = b, f_b
        else:
            f_a /= 2
        b, f_b = c, f_c
    return math.exp(a / 2)
