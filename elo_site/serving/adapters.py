"""This machine's network addresses, with the likeliest for the club's Wi-Fi first."""

import ipaddress
import re
from dataclasses import dataclass

import ifaddr
import psutil

# Linux and macOS give an adapter a short name, and Windows a description.
VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|cni|docker|feth|incus|ipsec|lx[cd]|podman|ppp|tap|tun|utun|vbox|veth|virbr"
    r"|vmnet|vnic|wg|zt)"
    r"|anyconnect|hamachi|hyper-v|nordlynx|tailscale|tunnel|virtual|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
WI_FI_NAME = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)
ETHERNET_NAME = re.compile(r"^en|^eth|ethernet", re.IGNORECASE)
# What VirtualBox, libvirt, Docker and Tailscale use unless they are told otherwise.
VIRTUAL_NETWORKS = [
    ipaddress.ip_network(network)
    for network in ("192.168.56.0/24", "192.168.122.0/24", "172.17.0.0/16", "100.64.0.0/10")
]


@dataclass(frozen=True)
class AdapterAddress:
    adapter: str
    ip: ipaddress.IPv4Address | ipaddress.IPv6Address
    is_up: bool

    def preference(self) -> tuple[bool, ...]:
        """The questions that rank addresses, weightiest first. True is better."""
        return (
            self.is_up,
            not VIRTUAL_NAME.search(self.adapter),
            bool(WI_FI_NAME.search(self.adapter)),
            not any(self.ip in network for network in VIRTUAL_NETWORKS),
            bool(ETHERNET_NAME.search(self.adapter)),
            str(self.ip).startswith("192.168."),
            self.ip.is_private,
        )


def lan_addresses(ip_version: int) -> list[AdapterAddress]:
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    addresses = []
    for adapter in ifaddr.get_adapters():
        for assigned in adapter.ips:
            ip = _parse_ip(assigned)
            if ip.version == ip_version and not (ip.is_loopback or ip.is_link_local):
                is_up = assigned.nice_name not in down
                addresses.append(AdapterAddress(adapter.nice_name, ip, is_up))
    return sorted(addresses, key=AdapterAddress.preference, reverse=True)


def _parse_ip(assigned: ifaddr.IP) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    if isinstance(assigned.ip, str):
        return ipaddress.ip_address(assigned.ip)
    address, _flow, _scope = assigned.ip  # as ifaddr gives an IPv6 address
    return ipaddress.ip_address(address)
