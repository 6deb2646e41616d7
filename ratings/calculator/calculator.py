import json
import shlex
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from ratings.calculator.forms import CalculatorForm
from ratings.charts import Chart, Line, Point, Tick, line_chart
from ratings.systems.elo import expected_score
from ratings.systems.fide import expected_hundredths, whole

GAPS = (0, 50, 100, 150, 200, 300, 400, 600, 800, 1000)
WIDEST = 800
LEADS = range(-WIDEST, WIDEST + 1, 25)
LEAD_TICKS = [Tick(lead, f"{lead:+}" if lead else "level") for lead in LEADS if lead % 400 == 0]
# FIDE counts a gap above 400 as 400 for the first of these players, but not for the second.
CAPPED_RATING = 2000
UNCAPPED_RATING = 2650
RESULTS = {"A wins": 1.0, "Draw": 0.5, "B wins": 0.0}


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    form = CalculatorForm(CalculatorForm.DEFAULTS | request.GET.dict(), label_suffix="")
    context: dict[str, Any] = {"form": form}
    rating, lead = CAPPED_RATING, None
    if form.is_valid():
        context |= _worked(**form.cleaned_data)
        context["curl"] = _curl(
            request, *(form.cleaned_data[name] for name in ("a", "b", "k", "fide"))
        )
        rating = context["a"]
        lead = max(-WIDEST, min(WIDEST, context["a"] - context["b"]))
    if form.cleaned_data["fide"]:
        context |= {"fide": True, "chart": _fide_chart(rating, lead), "gaps": _fide_gaps()}
    else:
        context |= {"fide": False, "chart": _elo_chart(lead), "gaps": _elo_gaps()}
    return render(request, "ratings/calculator.html", context)


def _worked(a: float, b: float, k: float, kb: float | None, fide: bool) -> dict[str, Any]:
    if fide:
        a, b = whole(a), whole(b)
        expected_a, expected_b = _fide_expected(a, a - b), _fide_expected(b, b - a)
    else:
        expected_a, expected_b = expected_score(a - b), expected_score(b - a)
    rows = []
    for result, score in RESULTS.items():
        change_a, change_b = k * (score - expected_a), (kb or k) * (1 - score - expected_b)
        rows.append((result, score, change_a, a + change_a, change_b, b + change_b))
    return {
        "a": a,
        "b": b,
        "k": k,
        "expected_a": expected_a,
        "expected_b": expected_b,
        "expected_total": round(expected_a + expected_b, 2),
        "rows": rows,
    }


def _curl(request: HttpRequest, a: float, b: float, k: float, fide: bool) -> str:
    match: dict[str, Any] = {"teams": [["a"], ["b"]], "winner": 0}
    if fide:
        match["timestamp"] = timezone.localdate().isoformat()
    k = max(1, min(k, 200))
    body = {
        "algorithm": "fide" if fide else "elo",
        "params": {"k": round(k) if fide else k},
        "players": {"a": {"mu": a}, "b": {"mu": b}},
        "matches": [match],
    }
    site = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    header = "Content-Type: application/json"
    return shlex.join(["curl", site + reverse("api:rate"), "-H", header, "-d", json.dumps(body)])


def _fide_expected(rating: int, lead: int) -> float:
    return expected_hundredths(rating, rating - lead) / 100


def _elo_gaps() -> list[dict[str, float]]:
    return [
        {"gap": gap, "favourite": expected_score(gap), "underdog": expected_score(-gap)}
        for gap in GAPS
    ]


def _fide_gaps() -> list[dict[str, float]]:
    return [
        {
            "gap": gap,
            "favourite": _fide_expected(CAPPED_RATING, gap),
            "uncapped_favourite": _fide_expected(UNCAPPED_RATING, gap),
            "underdog": _fide_expected(CAPPED_RATING, -gap),
        }
        for gap in GAPS
    ]


def _elo_chart(marked_lead: float | None) -> Chart:
    def point(lead: float) -> Point:
        percent = expected_score(lead) * 100
        return Point(lead, percent, f"{lead:+}: {percent:.1f}%")

    return line_chart(
        "A’s chance rises in an S-shaped curve from 1% at 800 points behind to 99% at 800 ahead.",
        [Line("Chance", [point(lead) for lead in LEADS])],
        LEAD_TICKS,
        "%",
        None if marked_lead is None else point(marked_lead),
    )


def _fide_chart(rating: int, marked_lead: int | None) -> Chart:
    def point(lead: int) -> Point:
        expected = _fide_expected(rating, lead)
        return Point(lead, expected * 100, f"{lead:+}: {expected:.2f}")

    lowest, highest = _fide_expected(rating, -WIDEST), _fide_expected(rating, WIDEST)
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
