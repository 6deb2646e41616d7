"""Small readings of a request. An unreadable query parameter counts as not given."""

import datetime as dt
import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from leagues.core.dates import is_plausible_year


def whole_numbers(text: str) -> list[int]:
    return [int(part) for part in text.split(",") if re.fullmatch(r"[0-9]{1,15}", part)]


def whole_number(text: str) -> int | None:
    return next(iter(whole_numbers(text)), None)


def number(request: HttpRequest, name: str) -> int | None:
    return whole_number(request.GET.get(name, ""))


def date(request: HttpRequest, name: str) -> dt.date | None:
    try:
        found = dt.date.fromisoformat(request.GET.get(name, ""))
    except ValueError:
        return None
    if not is_plausible_year(found.year):
        return None
    return found


def fragment(request: HttpRequest, template: str, name: str) -> str:
    """The named part of a template for htmx, and the whole page for anyone else."""
    return f"{template}#{name}" if getattr(request, "htmx", None) else template


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Send the whole page elsewhere, whether or not htmx sent the request."""
    return HttpResponseClientRedirect(url) if getattr(request, "htmx", None) else redirect(url)
