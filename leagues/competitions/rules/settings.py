"""A competition's settings as they are stored, and their limits."""

from collections.abc import Mapping
from typing import Any

from leagues.competitions.rules.tiebreaks import ONLY_FOR_SWISS, TIEBREAKS
from leagues.competitions.rules.values import Settings
from leagues.core.errors import Refusal

MAX_POINTS = 100
MAX_TIEBREAKS = 5
COLOURS = ("white", "black", None)
RANGES = {
    "cycles": range(1, 3),
    "groups": range(1, 129),
    "qualifiers": range(1, 9),
    "rounds": range(1, 31),
    "tables": range(129),
}


def settings_from(values: Mapping[str, Any]) -> Settings:
    """JSON has lists where `Settings` has tuples."""
    as_tuples = {name: tuple(values[name]) for name in ("points", "tiebreaks") if name in values}
    return Settings(**{**values, **as_tuples})


def check_settings(settings: Settings, is_swiss: bool) -> None:
    for name, allowed in RANGES.items():
        if getattr(settings, name) not in allowed:
            message = f"The number of {name} is from {allowed[0]} to {allowed[-1]}."
            raise Refusal(message, name, code="setting_range")
    win, draw, loss = settings.points
    if not (0 <= loss < win <= MAX_POINTS and 0 <= draw <= win):
        message = f"A win must earn the most. Points are from 0 to {MAX_POINTS}."
        raise Refusal(message, "win", code="setting_range")
    if settings.colours not in COLOURS:
        raise Refusal("The first colour is white or black.", "colours", code="setting_range")
    if len(settings.tiebreaks) > MAX_TIEBREAKS:
        raise Refusal(f"There are at most {MAX_TIEBREAKS} tie-breaks.", code="setting_range")
    for name in settings.tiebreaks:
        if name not in TIEBREAKS or (name in ONLY_FOR_SWISS and not is_swiss):
            raise Refusal(f"This format has no tie-break called {name}.", code="no_such_tiebreak")
