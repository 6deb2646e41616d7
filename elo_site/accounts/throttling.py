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
    address, _, _ipv6_zone = request.META.get("REMOTE_ADDR", "").partition("%")
    try:
        return str(ipaddress.ip_address(address))
    except ValueError:
        return None
