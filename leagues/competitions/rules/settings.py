"""A competition's settings as they are stored, and their limits."""

from collections.abc import Collection, Mapping
from typing import Any

from leagues.competitions.rules.values import ScorePoints, Settings
from leagues.core.errors import Refusal

MAX_POINTS = 100
MAX_TIEBREAKS = 5
MAX_SCORE_ROWS = 20
COLOURS = ("white", "black", None)
RANGES = {
    "cycles": range(1, 3),
    "groups": range(1, 129),
    "qualifiers": range(1, 9),
    "rounds": range(1, 31),
    "tables": range(129),
    "box_size": range(3, 11),
    "promoted": range(6),
    "relegated": range(6),
    "matches_to_go_up": range(12),
    "matches_to_stay_in": range(12),
    "match_points": range(101),
    "team_size": range(1, 3),
}


def settings_from(values: Mapping[str, Any]) -> Settings:
    """JSON has lists where `Settings` has tuples."""
    converted = dict(values)
    for name in ("points", "tiebreaks", "walkover_points"):
        if values.get(name) is not None:
            converted[name] = tuple(values[name])
    converted["score_points"] = tuple(ScorePoints(*row) for row in values.get("score_points", ()))
    return Settings(**converted)


def check_settings(settings: Settings, tiebreaks: Collection[str]) -> None:
    """`tiebreaks` are those that the format has."""
    for name, allowed in RANGES.items():
        if getattr(settings, name) not in allowed:
            message = f"Give a number from {allowed[0]} to {allowed[-1]}."
            if "_" not in name and name.endswith("s"):
                message = f"The number of {name} is from {allowed[0]} to {allowed[-1]}."
            raise Refusal(message, name, code="setting_range")
    win, draw, loss = settings.points
    if not (0 <= loss < win <= MAX_POINTS and 0 <= draw <= win):
        message = f"A win must earn the most. Points are from 0 to {MAX_POINTS}."
        raise Refusal(message, "win", code="setting_range")
    _check_points_by_score(settings)
    if settings.colours not in COLOURS:
        raise Refusal("The first colour is white or black.", "colours", code="setting_range")
    if len(settings.tiebreaks) > MAX_TIEBREAKS:
        raise Refusal(f"There are at most {MAX_TIEBREAKS} tie-breaks.", code="setting_range")
    for name in settings.tiebreaks:
        if name not in tiebreaks:
            raise Refusal(f"This format has no tie-break called {name}.", code="no_such_tiebreak")


def _check_points_by_score(settings: Settings) -> None:
    if len(settings.score_points) > MAX_SCORE_ROWS:
        raise Refusal(f"At most {MAX_SCORE_ROWS} scores can have points.", code="setting_range")
    earnings = {"a walkover": settings.walkover_points or (0, 0)}
    for won, lost, for_winner, for_loser in settings.score_points:
        score = f"{won}–{lost}"
        if not 0 <= lost < won <= MAX_POINTS:
            raise Refusal(f"{score} is not a winner’s score.", code="setting_range")
        if score in earnings:
            raise Refusal(f"{score} is there twice.", code="setting_range")
        earnings[score] = (for_winner, for_loser)
    for result, (for_winner, for_loser) in earnings.items():
        if not 0 <= for_loser <= for_winner <= MAX_POINTS:
            raise Refusal(
                f"For {result}, the loser cannot earn more than the winner. "
                f"Points are from 0 to {MAX_POINTS}.",
                code="setting_range",
            )
