"""What a server tells commands, and the person who started it, once it is listening."""

from django.conf import settings

from elo_site.database import schema
from elo_site.serving import listening
from leagues.core import addresses
from leagues.sharing.services import links


def record_addresses(host: str, port: int) -> None:
    networks = []
    for served_host, adapter in listening.adapters_by_host(host).items():
        url = f"http://{served_host}:{port}"
        if not addresses.is_loopback(url):
            networks.append(addresses.Network(url, adapter))
    local_url = f"http://{listening.local_host(host)}:{port}"
    addresses.record_listening(local_url, networks)


def describe_site(host: str) -> str:
    """Until there is an owner, this issues a new link for creating one."""
    url = addresses.site_url()
    lines = [
        f"Elo Leagues is at {url}/",
        f"Data folder: {settings.DATA_DIR}",
        f"Database: {schema.describe_database()}",
        *_lines_for_phones(host),
    ]
    if not links.owner():
        path = links.issue(links.Kind.OWNER)
        lines.append(f"Create the owner's account: {url}{path}")
    return "\n".join(lines)


def _lines_for_phones(host: str) -> list[str]:
    networks = addresses.networks()
    if networks:
        first, *others = networks
        lines = [f"Phones on this network: {first}"]
        for other in others:
            lines.append(f"  or, if you choose it under Sharing: {other}")
        return lines
    if host in listening.IP_VERSION_OF_WILDCARD and not settings.PUBLIC_URL:
        return ["This machine is on no network. Join one and restart, to let phones in."]
    return []
