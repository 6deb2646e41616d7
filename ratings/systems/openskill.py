"""Weng and Lin's Plackett-Luce model, with match weights and fair ties."""

import math
from collections.abc import Sequence
from itertools import groupby

from ratings.systems.base import (
    ELO_SCALE,
    Explanation,
    Parameter,
    PlayerSeed,
    RatedMatch,
    State,
    System,
    Teams,
    shares,
    signed,
)

MIN_VARIANCE = 1e-12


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
        "Starting ratings stay on the Elo scale. A player’s lead over the league’s start becomes "
        "the lead in skill that gives the same chances: by default, 100 points is 3.4."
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

    def start(self, entry: PlayerSeed) -> State:
        skill_a_point = math.sqrt(2) * self.params["beta"] / ELO_SCALE
        return State(self.params["mu"] + entry.lead * skill_a_point, self.params["sigma"])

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
        return self._model(teams)[2]

    def rate(self, teams: Teams, game: RatedMatch) -> Teams:
        variances, c, strengths = self._model(teams)
        stages, kappa, after = _stages(strengths, game.places), self.params["kappa"], []
        for team, own, (p, p_squared) in zip(teams, variances, stages, strict=True):
            total = sum(own)
            omega = game.weight * total / c * (1 - p)
            delta = game.weight * (math.sqrt(total) / c) ** 3 * max(p - p_squared, 0)
            after.append(
                [
                    State(
                        state.mu + variance / total * omega,
                        math.sqrt(variance * max(1 - variance / total * delta, kappa)),
                        state.games + 1,
                    )
                    for state, variance in zip(team, own, strict=True)
                ]
            )
        return after

    def explain(
        self, teams: Teams, game: RatedMatch, after: Teams, side: int, seat: int
    ) -> Explanation:
        was, now = teams[side][seat], after[side][seat]
        own = "A skill" if len(teams[side]) == 1 else "The side’s total skill"
        skills = [sum(state.mu for state in team) for team in teams]
        against = f"{skills[1 - side]:.2f}" if len(teams) == 2 else f"{len(teams) - 1} other sides"
        place = sorted(game.places).index(game.places[side]) + 1
        shared = "Sharing" if game.places.count(game.places[side]) > 1 else "Taking"
        weight = f", at a weight of {game.weight:g}," if game.weight != 1 else ""
        return Explanation(
            [
                f"{own} of {skills[side]:.2f} against {against} had a "
                f"{self.forecast(teams)[side]:.1%} chance of coming first.",
                f"{shared} place {place} of {len(teams)}{weight} moved the skill μ by "
                f"{signed(now.mu - was.mu, 2)}. The less sure a skill is, the further it moves.",
                f"The uncertainty σ went from {was.sigma:.2f} to {now.sigma:.2f}.",
                f"The rating is μ − 3σ: "
                f"{now.mu:.2f} − 3 × {now.sigma:.2f} ≈ {self.rating(now):.2f}.",
            ]
        )

    def _model(self, teams: Teams) -> tuple[list[list[float]], float, list[float]]:
        """Each player's σ² once grown by τ², the spread c, and each side's share of strength."""
        drift = self.params["tau"] ** 2
        variances = [[max(s.sigma * s.sigma + drift, MIN_VARIANCE) for s in team] for team in teams]
        c = math.sqrt(sum(map(sum, variances)) + len(teams) * self.params["beta"] ** 2)
        return variances, c, shares([sum([s.mu for s in team]) / c for team in teams])


def _stages(strengths: list[float], places: Sequence[int]) -> list[tuple[float, float]]:
    """Each side's Σp and Σp² over the stages that it meets.

    A tie stands in for the average over all ways of breaking it.
    """
    worst_first = sorted(range(len(places)), key=places.__getitem__, reverse=True)
    ties, below = [], 0.0
    for _, level in groupby(worst_first, key=places.__getitem__):
        tie = list(level)
        ties.append((tie, below))
        below += sum([strengths[side] for side in tie])

    found = [(0.0, 0.0)] * len(places)
    above = above_squared = 0.0  # Σ 1/D and Σ 1/D² over the stages of better places
    for tie, below in reversed(ties):
        size, met, met_squared = len(tie), above, above_squared
        for side in tie:
            e = strengths[side]
            others = sum([strengths[o] for o in tie if o != side]) / (size - 1) if size > 1 else 0
            p, p_squared = e * met, e * e * met_squared
            for stage in range(size):
                inverse = 1 / (below + e + stage * others)
                p += (stage + 1) / size * e * inverse
                p_squared += (stage + 1) / size * (e * inverse) ** 2
                above += inverse / size
                above_squared += inverse * inverse / size
            found[side] = (p, p_squared)
    return found
