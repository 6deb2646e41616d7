"""The calculator's table and chart of expected scores by rating lead, under Elo and FIDE."""

from dataclasses import replace

from ratings.charts import Chart, Line, Point, Tick, line_chart
from ratings.systems.elo import expected_score
from ratings.systems.fide import UNCAPPED_FROM, expected_hundredths

GAPS = (0, 50, 100, 150, 200, 300, 400, 600, 800, 1000)
WIDEST_LEAD = 800
LEADS = range(-WIDEST_LEAD, WIDEST_LEAD + 1, 25)
LEAD_TICKS = [
    Tick(-800, "-800"),
    Tick(-400, "-400"),
    Tick(0, "level"),
    Tick(400, "+400"),
    Tick(800, "+800"),
]
# FIDE counts a gap above 400 as 400 for a player with this rating, but not from `UNCAPPED_FROM`.
CAPPED_RATING = 2000


def fide_expected(rating: int, lead: int) -> float:
    return expected_hundredths(rating, rating - lead) / 100


def elo_gaps() -> list[dict[str, float]]:
    return [
        {"gap": gap, "favourite": expected_score(gap), "underdog": expected_score(-gap)}
        for gap in GAPS
    ]


def fide_gaps() -> list[dict[str, float]]:
    return [
        {
            "gap": gap,
            "favourite": fide_expected(CAPPED_RATING, gap),
            "uncapped_favourite": fide_expected(UNCAPPED_FROM, gap),
            "underdog": fide_expected(CAPPED_RATING, -gap),
        }
        for gap in GAPS
    ]


def elo_chart(marked_lead: float | None) -> Chart:
    def point(lead: float) -> Point:
        percent = expected_score(lead) * 100
        return Point(lead, percent, f"{lead:+}: {percent:.1f}%")

    return line_chart(
        "A’s chance rises in an S-shaped curve from 1% at 800 points behind to 99% at 800 ahead.",
        [Line("Chance", [point(lead) for lead in LEADS])],
        LEAD_TICKS,
        y_unit="%",
        marker=None if marked_lead is None else point(marked_lead),
    )


def fide_chart(rating: int, marked_lead: int | None) -> Chart:
    def point(lead: int) -> Point:
        expected = fide_expected(rating, lead)
        return Point(lead, expected * 100, f"{lead:+}: {expected:.2f}")

    lowest = fide_expected(rating, -WIDEST_LEAD)
    highest = fide_expected(rating, WIDEST_LEAD)
    chart = line_chart(
        f"A’s expected score rises from {lowest:.2f} at 800 points behind "
        f"to {highest:.2f} at 800 ahead.",
        [Line("Expected score", [point(lead) for lead in LEADS])],
        LEAD_TICKS,
        marker=None if marked_lead is None else point(marked_lead),
    )
    # It is laid out in hundredths, since a chart's axis always spans at least 1.
    scores = [Tick(tick.at, f"{float(tick.label) / 100:.1f}") for tick in chart.y_ticks]
    return replace(chart, y_ticks=scores)
