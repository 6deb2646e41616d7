"""Weng and Lin's Plackett-Luce model, with match weights and fair ties."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ratings.systems.arithmetic import ELO_SCALE, shares
from ratings.systems.base import (
    Explanation,
    Parameter,
    PlayerSeed,
    RatedMatch,
    State,
    System,
    Teams,
)
from ratings.systems.wording import signed

MIN_VARIANCE = 1e-12


class Model(NamedTuple):
    """The paper's view of a match before it is played."""

    variances: list[list[float]]  # each player's σ², once grown by τ²
    spread: float  # the paper's c
    strengths: list[float]  # each side's share of the whole


class OpenSkill(System):
    key = "openskill"
    name = "OpenSkill"
    good_for = (
        "Changing teams and many-player games. It counts a bigger team as stronger, and players "
        "climb only as it grows sure of them."
    )
    rating_means = "A rating is estimated skill μ less three times the uncertainty σ."
    provisional_means = "σ is still above 80% of a newcomer’s"
    start_means = (
        "Starting ratings stay on the Elo scale, and become a skill that gives the same chances. "
        "By default, starting 100 Elo points above the league’s start adds 3.4 to skill μ."
    )
    decimals = 1
    parameters = (
        Parameter("mu", "Starting skill, μ", 25, 0, 10_000),
        Parameter("sigma", "Starting uncertainty, σ", 25 / 3, 0.01, 5000),
        Parameter(
            "beta",
            "Luck, β",
            25 / 6,
            0.01,
            5000,
            "Higher for games where upsets are usual.",
            trials=(25 / 6, 25 / 3, 25 / 2),
        ),
        Parameter("tau", "Drift, τ", 25 / 300, 0, 100, "Uncertainty added before each match."),
        Parameter(
            "kappa", "Floor, κ", 0.0001, 1e-9, 1, "The least share of σ² that a match leaves."
        ),
    )

    def start(self, seed: PlayerSeed) -> State:
        skill_per_point = math.sqrt(2) * self.params["beta"] / ELO_SCALE
        return State(self.params["mu"] + seed.lead * skill_per_point, self.params["sigma"])

    def rating(self, state: State) -> float:
        return state.mu - 3 * state.sigma

    def is_provisional(self, state: State) -> bool:
        return state.sigma > 0.8 * self.params["sigma"]

    def uncertainty(self, state: State) -> float:
        return state.sigma

    def detail(self, state: State) -> str:
        return f"μ {state.mu:.1f} σ {state.sigma:.1f}"

    def quantities(self, state: State) -> dict[str, str]:
        return {"Skill, μ": f"{state.mu:.2f}", "Uncertainty, σ": f"{state.sigma:.2f}"}

    def forecast(self, teams: Teams, home: int | None = None) -> list[float]:
        return self._model(teams).strengths

    def rate(self, teams: Teams, match: RatedMatch) -> Teams:
        """`omega` and `delta` are the paper's Ω and Δ: a side's change in skill and in variance."""
        model = self._model(teams)
        chance_sums = _chance_sums(model.strengths, match.places)
        kappa = self.params["kappa"]
        teams_after = []
        for side, team in enumerate(teams):
            sum_p, sum_p_squared = chance_sums[side]
            variances = model.variances[side]
            side_variance = sum(variances)
            omega = match.weight * side_variance / model.spread * (1 - sum_p)
            information = max(sum_p - sum_p_squared, 0)
            delta = match.weight * (math.sqrt(side_variance) / model.spread) ** 3 * information
            team_after = []
            for seat, state in enumerate(team):
                share = variances[seat] / side_variance
                mu = state.mu + share * omega
                sigma = math.sqrt(variances[seat] * max(1 - share * delta, kappa))
                team_after.append(State(mu, sigma, state.games + 1))
            teams_after.append(team_after)
        return teams_after

    def explain(
        self, teams: Teams, match: RatedMatch, teams_after: Teams, side: int, seat: int
    ) -> Explanation:
        before = teams[side][seat]
        after = teams_after[side][seat]
        subject = "A skill" if len(teams[side]) == 1 else "The side’s total skill"
        against = f"{len(teams) - 1} other sides"
        if len(teams) == 2:
            against = f"{_total_skill(teams[1 - side]):.2f}"
        chance = self.forecast(teams)[side]
        place = sorted(match.places).index(match.places[side]) + 1
        verb = "Sharing" if match.places.count(match.places[side]) > 1 else "Taking"
        weight_note = ""
        if match.weight != 1:
            weight_note = f", at a weight of {match.weight:g},"
        steps = [
            f"{subject} of {_total_skill(teams[side]):.2f} against {against} had a "
            f"{chance:.1%} chance of coming first.",
            f"{verb} place {place} of {len(teams)}{weight_note} moved the skill μ by "
            f"{signed(after.mu - before.mu, 2)}. The less sure a skill is, the further it moves.",
            f"The uncertainty σ went from {before.sigma:.2f} to {after.sigma:.2f}.",
            f"The rating is μ − 3σ: "
            f"{after.mu:.2f} − 3 × {after.sigma:.2f} ≈ {self.rating(after):.2f}.",
        ]
        return Explanation(steps)

    def _model(self, teams: Teams) -> Model:
        drift = self.params["tau"] ** 2
        variances = []
        side_variances = []
        for team in teams:
            team_variances = []
            for state in team:
                team_variances.append(max(state.sigma * state.sigma + drift, MIN_VARIANCE))
            variances.append(team_variances)
            side_variances.append(sum(team_variances))
        spread = math.sqrt(sum(side_variances) + len(teams) * self.params["beta"] ** 2)
        strengths = shares([_total_skill(team) / spread for team in teams])
        return Model(variances, spread, strengths)


def _total_skill(team: Sequence[State]) -> float:
    if len(team) == 1:  # most sides, and much quicker than a sum
        return team[0].mu
    return sum([state.mu for state in team])


def _chance_sums(strengths: list[float], places: Sequence[int]) -> dict[int, tuple[float, float]]:
    """Each side's Σp and Σp² over the stages that it meets.

    At each stage, one of the sides still in takes the best place left. A side's chance of that, p,
    is its strength over D, the strength of all that are still in. A tie stands in for the average
    over all ways of breaking it.
    """
    sides_by_place: dict[int, list[int]] = {}
    for side, place in enumerate(places):
        sides_by_place.setdefault(place, []).append(side)
    best_first = sorted(sides_by_place)

    strength_below = {}
    total = 0.0
    for place in reversed(best_first):
        strength_below[place] = total
        total += sum([strengths[side] for side in sides_by_place[place]])

    sums = {}
    inverses = inverse_squares = 0.0  # Σ 1/D and Σ 1/D² over the stages so far
    for place in best_first:
        tied_sides = sides_by_place[place]
        size = len(tied_sides)
        inverses_above = inverses
        inverse_squares_above = inverse_squares
        for side in tied_sides:
            strength = strengths[side]
            rival_strength = _mean_rival_strength(strengths, tied_sides, side)
            sum_p = strength * inverses_above
            sum_p_squared = strength * strength * inverse_squares_above
            for rivals_left in range(size):
                inverse = 1 / (strength_below[place] + strength + rivals_left * rival_strength)
                chance_still_in = (rivals_left + 1) / size
                sum_p += chance_still_in * strength * inverse
                sum_p_squared += chance_still_in * (strength * inverse) ** 2
                inverses += inverse / size
                inverse_squares += inverse * inverse / size
            sums[side] = (sum_p, sum_p_squared)
    return sums


def _mean_rival_strength(strengths: list[float], tied_sides: list[int], side: int) -> float:
    """That of the other sides that share its place, or 0 if none does."""
    if len(tied_sides) == 1:
        return 0.0
    rivals = [strengths[rival] for rival in tied_sides if rival != side]
    return sum(rivals) / len(rivals)
