"""Lay out line charts. Positions are percentages, so text keeps its size at any width."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float
    label: str = ""
    spread: float = 0.0


class Tick(NamedTuple):
    at: float
    label: str


@dataclass(frozen=True)
class Line:
    name: str
    points: list[Point]

    @property
    def path(self) -> str:
        return " ".join(f"{point.x},{point.y}" for point in self.points)

    @property
    def band(self) -> str:
        if not any(point.spread for point in self.points):
            return ""
        upper = [(p.x, p.y - p.spread) for p in self.points]
        lower = [(p.x, p.y + p.spread) for p in reversed(self.points)]
        return " ".join(f"{x},{y:.1f}" for x, y in upper + lower)

    @property
    def labels(self) -> str:
        return "|".join(point.label for point in self.points)


@dataclass(frozen=True)
class Chart:
    description: str
    lines: list[Line]
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    marker: Point | None = None


def line_chart(
    description: str,
    lines: Sequence[Line],
    x_ticks: Sequence[Tick],
    y_unit: str = "",
    marker: Point | None = None,
) -> Chart:
    every = [point for line in lines for point in line.points]
    left, right = min(p.x for p in every), max(p.x for p in every)
    levels = _round_levels(min(p.y - p.spread for p in every), max(p.y + p.spread for p in every))
    height = levels[-1] - levels[0]

    def across(x: float) -> float:
        return round((x - left) / ((right - left) or 1) * 100, 2)

    def down(y: float) -> float:
        return round((levels[-1] - y) / height * 100, 2)

    def placed(point: Point) -> Point:
        return Point(across(point.x), down(point.y), point.label, point.spread / height * 100)

    return Chart(
        description,
        [Line(line.name, [placed(point) for point in line.points]) for line in lines],
        [Tick(across(tick.at), tick.label) for tick in x_ticks],
        [Tick(down(level), f"{level:g}{y_unit}") for level in levels],
        placed(marker) if marker else None,
    )


def _round_levels(low: float, high: float) -> list[float]:
    """About five round numbers that enclose a range."""
    high = max(high, low + 1)
    rough = (high - low) / 5
    power = math.pow(10, math.floor(math.log10(rough)))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    return [at * step for at in range(math.floor(low / step), math.ceil(high / step) + 1)]
