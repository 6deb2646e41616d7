"""Full addresses, for links that leave this browser."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def full_url(request: HttpRequest, path: str) -> str:
    site = f"{request.scheme}://{request.get_host()}"
    if is_loopback(site):
        site = settings.LAN_URL or site
    return f"{settings.PUBLIC_URL or site}{path}"


def is_loopback(url: str) -> bool:
    """Whether only this computer can open it."""
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
