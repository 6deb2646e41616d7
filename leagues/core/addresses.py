"""Full addresses, for links that leave this browser.

`serve` writes where it listens to a file in the data folder, so that commands can know too.
"""

import ipaddress
import json
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

LISTENING_FILE = "listening.json"
CHOICE_FILE = "chosen-network.json"
DEFAULT_URL = "http://127.0.0.1:8000"


@dataclass(frozen=True)
class Network:
    """One way for other devices to reach the site."""

    url: str
    adapter: str

    def __str__(self) -> str:
        return f"{self.url}/ ({self.adapter})" if self.adapter else f"{self.url}/"


def full_url(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if network := network_for_links(request):
        return f"{network.url}{path}"
    return f"{_visited_url(request)}{path}"


def is_loopback(url: str) -> bool:
    """Whether only this computer can open it."""
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def site_url() -> str:
    """The site's address, for when there is no request to tell it."""
    return str(settings.PUBLIC_URL or _read(LISTENING_FILE).get("url", DEFAULT_URL))


def networks() -> list[Network]:
    """Those that links could carry: the chosen one first, and then the likeliest."""
    if settings.PUBLIC_URL:
        return []
    offered = [Network(**each) for each in _read(LISTENING_FILE).get("networks", [])]
    return sorted(offered, key=_likeness_to_choice, reverse=True)


def network_for_links(request: HttpRequest) -> Network | None:
    """The one that an organiser chose, or the one that this browser came by, or the likeliest."""
    offered = networks()
    if not offered:
        return None
    best = offered[0]
    if any(_likeness_to_choice(best)):
        return best
    visited_url = _visited_url(request)
    for network in offered:
        if network.url == visited_url:
            return network
    return best if is_loopback(visited_url) else None


def choose_network(network: Network) -> None:
    _write(CHOICE_FILE, asdict(network))


def record_listening(url: str, offered: list[Network]) -> None:
    _write(LISTENING_FILE, {"url": url, "networks": [asdict(each) for each in offered]})


def _likeness_to_choice(network: Network) -> tuple[bool, bool]:
    """The adapter counts too, so that a choice outlasts a new address from the router."""
    choice = _read(CHOICE_FILE)
    return network.url == choice.get("url"), network.adapter == choice.get("adapter")


def _visited_url(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def _read(name: str) -> dict[str, Any]:
    try:
        return dict(json.loads(Path(settings.DATA_DIR, name).read_text()))
    except (FileNotFoundError, ValueError):
        return {}


def _write(name: str, content: dict[str, Any]) -> None:
    # Under another name first, so that no other process reads half of it.
    with tempfile.NamedTemporaryFile("w", dir=settings.DATA_DIR, delete=False) as draft:
        json.dump(content, draft)
    Path(draft.name).replace(Path(settings.DATA_DIR, name))
