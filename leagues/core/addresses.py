"""The site's address, which is worked out here and nowhere else. `ELO_URL` always comes first.

`serve` writes where it listens to a file in the data folder, so that commands can know too.
"""

import ipaddress
import json
import tempfile
from dataclasses import asdict, dataclass
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import segno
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
    """For a link that leaves this browser, and so must work on other devices."""
    network = network_for_links(request)
    if network:
        return f"{network.url}{path}"
    return f"{url_for_visitor(request)}{path}"


def url_for_visitor(request: HttpRequest) -> str:
    """The site's address, for use on the device that sent the request."""
    return str(settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}")


def site_url() -> str:
    """The site's address, for when there is no request to tell it."""
    return str(settings.PUBLIC_URL or _read(LISTENING_FILE).get("url", DEFAULT_URL))


def is_loopback(url: str) -> bool:
    """Whether only this computer can open it."""
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def networks() -> list[Network]:
    """Those that links could carry: the chosen one first, and then the likeliest."""
    if settings.PUBLIC_URL:
        return []
    offered = [Network(**fields) for fields in _read(LISTENING_FILE).get("networks", [])]
    return sorted(offered, key=_likeness_to_choice, reverse=True)


def network_for_links(request: HttpRequest) -> Network | None:
    """The one that an organiser chose, or the one that this browser came by, or the likeliest."""
    offered = networks()
    if not offered:
        return None
    best = offered[0]
    if any(_likeness_to_choice(best)):
        return best
    visited_url = url_for_visitor(request)
    for network in offered:
        if network.url == visited_url:
            return network
    if is_loopback(visited_url):
        return best
    return None


def choose_network(network: Network) -> None:
    _write(CHOICE_FILE, asdict(network))


def record_listening(local_url: str, offered: list[Network]) -> None:
    listening = {
        "url": settings.PUBLIC_URL or local_url,  # a command may be run without `ELO_URL`
        "networks": [asdict(network) for network in offered],
    }
    _write(LISTENING_FILE, listening)


def embed_code(source: str, title: str) -> str:
    """For pasting into another site."""
    return f'<iframe src="{source}" title="{escape(title)}" width="100%" height="600"></iframe>'


def qr_code(url: str) -> str:
    """As the source of an image."""
    return segno.make_qr(url, error="m").svg_data_uri(scale=10, light="white")


def _likeness_to_choice(network: Network) -> tuple[bool, bool]:
    """The adapter counts too, so that a choice outlasts a new address from the router."""
    choice = _read(CHOICE_FILE)
    return network.url == choice.get("url"), network.adapter == choice.get("adapter")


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
