"""Ratings over time."""

import datetime as dt
from collections.abc import Sequence

from django.utils.dateformat import format as format_date

from leagues.standings.queries.table import Standing
from ratings.charts import Chart, Line, Point, Tick, line_chart
from ratings.engine import BoardHistory, RatingSnapshot

POINTS = 100
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


def rating_chart(history: BoardHistory, rows: Sequence[Standing]) -> Chart:
    lines = [_line(row, history.curve(row.record, POINTS // len(rows)), len(rows)) for row in rows]
    first = int(min(line.points[0].x for line in lines))
    last = int(max(line.points[-1].x for line in lines))
    span = last - first
    pattern = "j M" if span < 180 else "M Y" if span < 2200 else "Y"
    days = sorted({first + round(span * step / 3) for step in range(4)})
    ticks = [Tick(day, format_date(dt.date.fromordinal(day), pattern)) for day in days]
    told = "; ".join(
        f"{row.name} went from {line.points[0].y:.{row.system.decimals}f} "
        f"to {row.rating:.{row.system.decimals}f}"
        for row, line in zip(rows, lines, strict=True)
    )
    return line_chart(f"Rating over time: {told}.", lines, ticks)


def _line(row: Standing, records: list[RatingSnapshot], lines: int) -> Line:
    system = row.system
    by_day: dict[int, list[RatingSnapshot]] = {}
    for record in records:
        by_day.setdefault(record.date.toordinal(), []).append(record)
    points = []
    for day, played in by_day.items():
        date = played[0].date
        # A day's matches are spread across it, so that one evening is a curve and not a wall.
        for at, record in enumerate(played, start=1):
            label = f"{date.day} {MONTHS[date.month - 1]} {date.year}: "
            spread = system.uncertainty(record.state) if lines == 1 else 0
            x = day + at / (len(played) + 1)
            points.append(
                Point(x, record.rating, f"{label}{record.rating:.{system.decimals}f}", spread)
            )
    start = records[0].before
    origin = Point(int(points[0].x), start, f"Start: {start:.{system.decimals}f}", points[0].spread)
    return Line(row.name, [origin, *points])
