"""Small readings of a request. An unreadable query parameter counts as not given."""

import datetime as dt
import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from leagues.core.results import FIRST_YEAR


def whole_numbers(text: str) -> list[int]:
    return [int(part) for part in text.split(",") if re.fullmatch(r"[0-9]{1,15}", part)]


def number(request: HttpRequest, name: str) -> int | None:
    return next(iter(whole_numbers(request.GET.get(name, ""))), None)


def date(request: HttpRequest, name: str) -> dt.date | None:
    try:
        found = dt.date.fromisoformat(request.GET.get(name, ""))
    except ValueError:
        return None
    return found if FIRST_YEAR <= found.year < 9999 else None


def fragment(request: HttpRequest, template: str, name: str) -> str:
    """The named part of a template for htmx, and the whole page for anyone else."""
    return f"{template}#{name}" if getattr(request, "htmx", None) else template


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Send the whole page elsewhere, whether or not htmx sent the request."""
    return HttpResponseClientRedirect(url) if getattr(request, "htmx", None) else redirect(url)
