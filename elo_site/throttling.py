"""Whom django-axes counts a failed sign-in against. It stores both as they are given."""

import ipaddress
from typing import Any

from django.http import HttpRequest

LONGEST_STORED_USERNAME = 255


def username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    typed = (credentials or request.POST).get("username") or ""
    return str(typed)[:LONGEST_STORED_USERNAME]


def ip_address(request: HttpRequest) -> str | None:
    """A proxy can forward any text as the visitor's address."""
    address = request.META.get("REMOTE_ADDR", "").partition("%")[0]  # without an IPv6 zone
    try:
        return str(ipaddress.ip_address(address))
    except ValueError:
        return None
