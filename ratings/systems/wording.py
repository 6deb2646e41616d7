"""The sentences that several systems' explanations share."""

from collections.abc import Sequence

from ratings.systems.arithmetic import points
from ratings.systems.base import RatedMatch, State

_RESULT_FOR_POINTS = {1.0: "A win scores 1.", 0.5: "A draw scores 0.5.", 0.0: "A loss scores 0."}


def signed(value: float, decimals: int = 1) -> str:
    return f"{value:+z.{decimals}f}".replace("-", "−")


def home_advantage_steps(match: RatedMatch, advantage: float) -> list[str]:
    if match.home is None or not advantage:
        return []
    return [f"The home side counts as {advantage:g} points stronger."]


def expectation_in_words(
    team: Sequence[State], rating: float, against: str, expected: float
) -> str:
    """For systems that average a side's ratings."""
    subject = "A rating" if len(team) == 1 else "The side’s average rating"
    return f"{subject} of {rating:.1f} against {against} is expected to score {expected:.3f}."


def result_in_words(places: Sequence[int], side: int) -> str:
    scored = []
    for other_side, other_place in enumerate(places):
        if other_side != side:
            scored.append(points(places[side], other_place))
    average = sum(scored) / len(scored)
    if len(scored) == 1:
        return _RESULT_FOR_POINTS[average]
    return (
        f"Finishing ahead of {scored.count(1)}, level with {scored.count(0.5)} and behind "
        f"{scored.count(0)} scores {average:.3f} on average."
    )
