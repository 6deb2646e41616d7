"""The Elo calculator: what each result of one match would do to two ratings."""

import json
import shlex
from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from ratings.calculator import expectations
from ratings.calculator.forms import CalculatorForm
from ratings.systems.elo import expected_score
from ratings.systems.fide import whole

SCORES_FOR_A = {"A wins": 1.0, "Draw": 0.5, "B wins": 0.0}


class Inputs(NamedTuple):
    """The form's fields, under the names that they have in the page's address."""

    a: float
    b: float
    k: float
    kb: float | None
    fide: bool


class ResultRow(NamedTuple):
    result: str
    score: float
    change_a: float
    new_a: float
    change_b: float
    new_b: float


@require_safe
def calculator(request: HttpRequest, site_url_for: Callable[[HttpRequest], str]) -> HttpResponse:
    form = CalculatorForm(CalculatorForm.DEFAULTS | request.GET.dict(), label_suffix="")
    context: dict[str, Any] = {"form": form}
    charted_rating = expectations.CAPPED_RATING
    marked_lead = None
    if form.is_valid():
        inputs = Inputs(**form.cleaned_data)
        context |= _working(inputs)
        context["curl"] = _curl_command(site_url_for(request), inputs)
        charted_rating = context["a"]
        lead = context["a"] - context["b"]
        marked_lead = max(-expectations.WIDEST_LEAD, min(expectations.WIDEST_LEAD, lead))
    context["fide"] = form.cleaned_data["fide"]
    context["decimals"] = 2 if context["fide"] else 3  # of an expected score
    if context["fide"]:
        context["chart"] = expectations.fide_chart(charted_rating, marked_lead)
        context["gaps"] = expectations.fide_gaps()
    else:
        context["chart"] = expectations.elo_chart(marked_lead)
        context["gaps"] = expectations.elo_gaps()
    return render(request, "ratings/calculator.html", context)


def _working(inputs: Inputs) -> dict[str, Any]:
    a = inputs.a
    b = inputs.b
    if inputs.fide:
        a = whole(a)
        b = whole(b)
        expected_a = expectations.fide_expected(a, lead=a - b)
        expected_b = expectations.fide_expected(b, lead=b - a)
    else:
        expected_a = expected_score(a - b)
        expected_b = expected_score(b - a)
    k_for_b = inputs.kb or inputs.k
    rows = []
    for result, score in SCORES_FOR_A.items():
        change_a = inputs.k * (score - expected_a)
        change_b = k_for_b * (1 - score - expected_b)
        rows.append(ResultRow(result, score, change_a, a + change_a, change_b, b + change_b))
    return {
        "a": a,
        "b": b,
        "k": inputs.k,
        "expected_a": expected_a,
        "expected_b": expected_b,
        "expected_total": round(expected_a + expected_b, 2),
        "rows": rows,
    }


def _curl_command(site_url: str, inputs: Inputs) -> str:
    """Asks the rating API about A's win."""
    algorithm = "elo"
    k = max(1, min(inputs.k, 200))  # the API takes a narrower range than the form
    match: dict[str, Any] = {"teams": [["a"], ["b"]], "winner": 0}
    if inputs.fide:
        algorithm = "fide"
        k = round(k)
        match["timestamp"] = timezone.localdate().isoformat()
    body = {
        "algorithm": algorithm,
        "params": {"k": k},
        "players": {"a": {"mu": inputs.a}, "b": {"mu": inputs.b}},
        "matches": [match],
    }
    url = site_url + reverse("api:rate")
    return shlex.join(["curl", url, "-H", "Content-Type: application/json", "-d", json.dumps(body)])
