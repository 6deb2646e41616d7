import json
import shlex
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from ratings.calculator.forms import CalculatorForm
from ratings.charts import Line, Point, Tick, line_chart
from ratings.systems.elo import expected_score
from ratings.systems.fide import expected_hundredths, whole

GAPS = (0, 50, 100, 150, 200, 300, 400, 600, 800, 1000)
WIDEST = 800
RESULTS = {"A wins": 1.0, "Draw": 0.5, "B wins": 0.0}


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    form = CalculatorForm(CalculatorForm.DEFAULTS | request.GET.dict(), label_suffix="")
    context: dict[str, Any] = {
        "form": form,
        "gaps": [(gap, expected_score(gap), expected_score(-gap)) for gap in GAPS],
    }
    marker = None
    if form.is_valid():
        context |= _worked(**form.cleaned_data)
        context["curl"] = _curl(
            request, *(form.cleaned_data[name] for name in ("a", "b", "k", "fide"))
        )
        lead = max(-WIDEST, min(WIDEST, context["a"] - context["b"]))
        marker = Point(lead, expected_score(lead) * 100)
    context["chart"] = line_chart(
        "A’s chance rises in an S-shaped curve from 1% at 800 points behind to 99% at 800 ahead.",
        [_curve()],
        [Tick(gap, f"{gap:+}" if gap else "level") for gap in range(-WIDEST, WIDEST + 1, 400)],
        "%",
        marker,
    )
    return render(request, "ratings/calculator.html", context)


def _worked(a: float, b: float, k: float, kb: float | None, fide: bool) -> dict[str, Any]:
    if fide:
        a, b = whole(a), whole(b)
        chance_a, chance_b = expected_hundredths(a, b) / 100, expected_hundredths(b, a) / 100
    else:
        chance_a, chance_b = expected_score(a - b), expected_score(b - a)
    rows = []
    for result, score in RESULTS.items():
        change_a, change_b = k * (score - chance_a), (kb or k) * (1 - score - chance_b)
        rows.append((result, score, change_a, a + change_a, change_b, b + change_b))
    return {"a": a, "b": b, "k": k, "chance_a": chance_a, "chance_b": chance_b, "rows": rows}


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


@cache
def _curve() -> Line:
    chances = [(gap, expected_score(gap) * 100) for gap in range(-WIDEST, WIDEST + 1, 25)]
    return Line(
        "Chance", [Point(gap, chance, f"{gap:+}: {chance:.1f}%") for gap, chance in chances]
    )
