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
        """The outline of the uncertainty around the line, if it has any."""
        if not any(point.spread for point in self.points):
            return ""
        corners = []
        for point in self.points:  # out along the upper edge
            corners.append(f"{point.x},{point.y - point.spread:.1f}")
        for point in reversed(self.points):  # and back along the lower
            corners.append(f"{point.x},{point.y + point.spread:.1f}")
        return " ".join(corners)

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


@dataclass(frozen=True)
class _Frame:
    """The values at a chart's edges, which turn any value into a percentage of it."""

    left: float
    right: float
    bottom: float
    top: float

    def across(self, x: float) -> float:
        width = (self.right - self.left) or 1
        return round((x - self.left) / width * 100, 2)

    def down(self, y: float) -> float:
        return round((self.top - y) / (self.top - self.bottom) * 100, 2)

    def place(self, point: Point) -> Point:
        spread = point.spread / (self.top - self.bottom) * 100
        return Point(self.across(point.x), self.down(point.y), point.label, spread)


def line_chart(
    description: str,
    lines: Sequence[Line],
    x_ticks: Sequence[Tick],
    y_unit: str = "",
    marker: Point | None = None,
) -> Chart:
    x_values = []
    y_values = []
    for line in lines:
        for point in line.points:
            x_values.append(point.x)
            y_values += [point.y - point.spread, point.y + point.spread]
    levels = _round_levels(min(y_values), max(y_values))
    frame = _Frame(left=min(x_values), right=max(x_values), bottom=levels[0], top=levels[-1])

    placed_lines = []
    for line in lines:
        placed_points = [frame.place(point) for point in line.points]
        placed_lines.append(Line(line.name, placed_points))
    return Chart(
        description,
        lines=placed_lines,
        x_ticks=[Tick(frame.across(tick.at), tick.label) for tick in x_ticks],
        y_ticks=[Tick(frame.down(level), f"{level:g}{y_unit}") for level in levels],
        marker=frame.place(marker) if marker else None,
    )


def _round_levels(low: float, high: float) -> list[float]:
    """About five round numbers that enclose a range."""
    high = max(high, low + 1)
    step = _round_up((high - low) / 5)
    first = math.floor(low / step)
    last = math.ceil(high / step)
    return [multiple * step for multiple in range(first, last + 1)]


def _round_up(number: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = math.pow(10, math.floor(math.log10(number)))
    for digit in 1, 2, 5:
        if power * digit >= number:
            return power * digit
    return power * 10
