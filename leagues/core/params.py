"""Small readings of a request. An unreadable query parameter counts as not given."""

import datetime as dt
import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from leagues.core.dates import is_plausible_year
from leagues.core.names import MAX_NAME


def whole_numbers(text: str) -> list[int]:
    return [int(part) for part in text.split(",") if re.fullmatch(r"[0-9]{1,15}", part)]


def whole_number(text: str) -> int | None:
    return next(iter(whole_numbers(text)), None)


def number(request: HttpRequest, name: str) -> int | None:
    return whole_number(request.GET.get(name, ""))


def date(request: HttpRequest, name: str) -> dt.date | None:
    try:
        day = dt.date.fromisoformat(request.GET.get(name, ""))
    except ValueError:
        return None
    if not is_plausible_year(day.year):
        return None
    return day


def search_text(request: HttpRequest) -> str:
    return request.GET.get("q", "").strip()[:MAX_NAME]


def tag(request: HttpRequest) -> str:
    return request.GET.get("tag", "").strip()[:MAX_NAME]


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", None))


def fragment(request: HttpRequest, template: str, name: str) -> str:
    """The named part of a template for htmx, and the whole page for anyone else."""
    if is_htmx(request):
        return f"{template}#{name}"
    return template


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Send the whole page elsewhere, whether or not htmx sent the request."""
    if is_htmx(request):
        return HttpResponseClientRedirect(url)
    return redirect(url)
