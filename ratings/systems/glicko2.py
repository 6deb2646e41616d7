"""Glickman's Glicko-2, rating each match at once: clubs play too few for fixed periods."""

import math
from collections.abc import Iterable, Sequence

from ratings.systems.arithmetic import points, shares, side_ratings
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
)
from ratings.systems.wording import (
    expectation_in_words,
    home_advantage_steps,
    result_in_words,
    signed,
)

SCALE = 173.7178  # rating points for one unit of the paper's μ and φ
MIN_DEVIATION = 45  # any lower, and a regular's rating freezes
MIN_VOLATILITY = 1e-6
MAX_VOLATILITY = 0.1
MAX_EXPONENT = 14  # so that no expected score is exactly 0 or 1
PROVISIONAL_ABOVE = 110
NEVER_PLAYED = 0  # in place of the last match's day
_DAMPING_PER_VARIANCE = 3 / math.pi**2 / SCALE**2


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
        Parameter("volatility", "Volatility", 0.06, MIN_VOLATILITY, MAX_VOLATILITY),
        Parameter("last_day", "The last match’s date as a day number", 0, 0, 4e6, whole=True),
    )

    def start(self, seed: PlayerSeed) -> State:
        return State(
            mu=self.params["initial"] + seed.lead,
            sigma=self.params["deviation"],
            extra=(self.params["volatility"], NEVER_PLAYED),
        )

    def is_provisional(self, state: State) -> bool:
        return state.sigma > PROVISIONAL_ABOVE

    def uncertainty(self, state: State) -> float:
        return state.sigma

    def detail(self, state: State) -> str:
        return f"±{state.sigma:.0f}"

    def quantities(self, state: State) -> dict[str, str]:
        volatility, _ = state.extra
        return {"Deviation": self.detail(state), "Volatility": f"{volatility:.4f}"}

    def on_day(self, state: State, day: int | None) -> State:
        volatility, last_day = state.extra
        periods = 1.0  # where either date is unknown
        if day and last_day:
            periods = max(day - last_day, 0) / self.params["period_days"]
        if day and day > last_day:
            last_day = day
        grown = math.sqrt(state.sigma * state.sigma + periods * (volatility * SCALE) ** 2)
        deviation = max(state.sigma, min(grown, self.params["deviation"]))
        return State(state.mu, deviation, state.games, (volatility, last_day))

    def forecast(self, teams: Teams, home: int | None = None) -> list[float]:
        total_variance = sum(map(_variance, teams))
        damping = _damping(2 * total_variance / len(teams))
        ratings = side_ratings(teams, home, self.params["home_advantage"])
        return shares([damping * rating / SCALE for rating in ratings])

    def rate(self, teams: Teams, match: RatedMatch) -> Teams:
        # In one step, a heavy upset has sent volatility to 15,982.
        step_count = math.ceil(match.weight)
        weight = match.weight / step_count / (len(teams) - 1)
        sides = range(len(teams))
        teams = self._rate_step(teams, match, weight, sides, games_added=1)
        for _ in range(step_count - 1):
            teams = self._rate_step(teams, match, weight, sides, games_added=0)
        return teams

    def rate_side(self, teams: Teams, match: RatedMatch, side: int) -> Sequence[State]:
        if match.weight > 1:  # each step needs every side's last
            return super().rate_side(teams, match, side)
        weight = match.weight / (len(teams) - 1)
        return self._rate_step(teams, match, weight, [side], games_added=1)[0]

    def explain(
        self, teams: Teams, match: RatedMatch, teams_after: Teams, side: int, seat: int
    ) -> Explanation:
        advantage = self.params["home_advantage"]
        ratings = side_ratings(teams, match.home, advantage)
        _, _, expected_total = _evidence(ratings, _dampings(teams), match.places, side)
        expected = expected_total / (len(teams) - 1)
        before = teams[side][seat]
        after = teams_after[side][seat]
        volatility, _ = after.extra
        against = f"{len(teams) - 1} other sides"
        if len(teams) == 2:
            deviation = math.sqrt(_variance(teams[1 - side]))
            against = f"{ratings[1 - side]:.1f} ±{deviation:.0f}"
        weight_note = ""
        if match.weight != 1:
            weight_note = f", at a weight of {match.weight:g}"
        steps = [
            *home_advantage_steps(match, advantage),
            expectation_in_words(teams[side], ratings[side], against, expected),
            result_in_words(match.places, side),
            "The less sure a rating is, the further a surprise moves it. With a deviation of "
            f"±{before.sigma:.0f}{weight_note}, this one moved by {signed(after.mu - before.mu)}.",
            f"The deviation is now ±{after.sigma:.0f}, and the volatility {volatility:.4f}.",
        ]
        return Explanation(steps)

    def _rate_step(
        self, teams: Teams, match: RatedMatch, weight: float, sides: Iterable[int], games_added: int
    ) -> Teams:
        """`weight` is what the result against each other side counts for in this step."""
        tau = self.params["tau"]
        ratings = side_ratings(teams, match.home, self.params["home_advantage"])
        dampings = _dampings(teams)
        teams_after = []
        for side in sides:
            information, surprise, _ = _evidence(ratings, dampings, match.places, side)
            information *= weight
            surprise *= weight
            team_after = []
            for state in teams[side]:
                team_after.append(_updated(state, information, surprise, tau, games_added))
            teams_after.append(team_after)
        return teams_after


def _variance(team: Sequence[State]) -> float:
    if len(team) == 1:  # most sides, and much quicker than an average
        return team[0].sigma * team[0].sigma
    return sum([state.sigma * state.sigma for state in team]) / len(team)


def _damping(variance: float) -> float:
    """The paper's g: a result against an unknown quantity says less."""
    return 1 / math.sqrt(1 + _DAMPING_PER_VARIANCE * variance)


def _dampings(teams: Teams) -> list[float]:
    return [_damping(_variance(team)) for team in teams]


def _evidence(
    ratings: list[float], dampings: list[float], places: Sequence[int], side: int
) -> tuple[float, float, float]:
    """Summed over the other sides: the paper's 1/v, its Δ/v, and the expected score."""
    information = surprise = expected_total = 0.0
    for other_side, damping in enumerate(dampings):
        if other_side != side:
            exponent = damping * (ratings[other_side] - ratings[side]) / SCALE
            exponent = max(-MAX_EXPONENT, min(MAX_EXPONENT, exponent))
            expected = 1 / (1 + math.exp(exponent))
            information += damping * damping * expected * (1 - expected)
            surprise += damping * (points(places[side], places[other_side]) - expected)
            expected_total += expected
    return information, surprise, expected_total


def _updated(
    state: State, information: float, surprise: float, tau: float, games_added: int
) -> State:
    volatility, last_day = state.extra
    prior = (state.sigma / SCALE) ** 2
    volatility = _volatility(volatility, prior + 1 / information, surprise / information, tau)
    volatility = max(min(volatility, MAX_VOLATILITY), MIN_VOLATILITY)
    variance = prior / (1 + prior * information)
    mu = state.mu + SCALE * variance * surprise
    deviation = max(SCALE * math.sqrt(variance), MIN_DEVIATION)
    return State(mu, deviation, state.games + games_added, (volatility, last_day))


def _volatility(old: float, spread: float, delta: float, tau: float) -> float:
    """Step 5 of the paper, by the Illinois method and with its letters. `spread` is φ² + v."""
    start = 2 * math.log(old)
    excess = delta * delta - spread
    tau_squared = tau * tau

    def f(x: float) -> float:
        power = math.exp(x)
        return power * (excess - power) / (2 * (spread + power) ** 2) - (x - start) / tau_squared

    # Find a and b with the root of f between them, and then close in on it.
    a = start
    b = math.log(excess) if excess > 0 else start - tau
    f_a = f(a)
    f_b = f(b)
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
