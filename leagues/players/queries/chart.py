"""Ratings over time."""

import datetime as dt
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from leagues.core.match_display import formatted_date
from leagues.standings.queries.rows import TableRow
from ratings.charts import Chart, Line, Point, Tick, line_chart
from ratings.engine import RatingSnapshot

TICKS = 3  # four labels such as "Mar 2025" overlap on the smallest phones
HALF_A_YEAR = 180
SIX_YEARS = 2200


def rating_chart(curves: Sequence[tuple[TableRow, list[RatingSnapshot]]]) -> Chart:
    lines = []
    summaries = []
    for row, snapshots in curves:
        decimals = row.system.decimals
        lines.append(_line(row, snapshots, with_uncertainty=len(curves) == 1))
        start = snapshots[0].before
        summaries.append(f"{row.name} went from {start:.{decimals}f} to {row.rating:.{decimals}f}")
    return line_chart(f"Rating over time: {'; '.join(summaries)}.", lines, _date_ticks(lines))


def _line(row: TableRow, snapshots: list[RatingSnapshot], with_uncertainty: bool) -> Line:
    """Its x is the date's ordinal."""
    decimals = row.system.decimals
    points = []
    for date, grouped in groupby(snapshots, key=attrgetter("date")):
        of_the_day = list(grouped)
        for number, snapshot in enumerate(of_the_day, start=1):
            # A day's matches are spread across it, so that one evening is a curve and not a wall.
            x = date.toordinal() + number / (len(of_the_day) + 1)
            label = f"{formatted_date(date, 'j M Y')}: {snapshot.rating:.{decimals}f}"
            spread = row.system.uncertainty(snapshot.state) if with_uncertainty else 0
            points.append(Point(x, snapshot.rating, label, spread))
    first = points[0]
    start = snapshots[0].before
    origin = Point(int(first.x), start, f"Start: {start:.{decimals}f}", first.spread)
    return Line(row.name, [origin, *points])


def _date_ticks(lines: list[Line]) -> list[Tick]:
    first = int(min(line.points[0].x for line in lines))
    last = int(max(line.points[-1].x for line in lines))
    span = last - first
    if span < HALF_A_YEAR:
        pattern = "j M"
    elif span < SIX_YEARS:
        pattern = "M Y"
    else:
        pattern = "Y"
    days = {first + round(span * step / (TICKS - 1)) for step in range(TICKS)}
    return [Tick(day, formatted_date(dt.date.fromordinal(day), pattern)) for day in sorted(days)]
