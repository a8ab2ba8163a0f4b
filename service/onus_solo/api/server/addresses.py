"""This machine's addresses, as its system lists them. No packet is sent."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Final, NamedTuple

import ifaddr

# Home routers mostly give out the first range, and containers mostly take the last.
PRIVATE: Final = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
VIRTUAL: Final = re.compile(
    r"^(br-|bridge\d|cni|lxc|lxd|podman|tap|u?tun|veth|virbr|wg|zt)"
    r"|docker|tailscale|vbox|virtual|vmnet|vpn|wireguard|zerotier",
    re.IGNORECASE,
)


class Address(NamedTuple):
    ip: IPv4Address | IPv6Address
    adapter: str


def reachable(host: str) -> list[Address]:
    """Where another device may find a server that listens on `host`, the likeliest first."""
    listening = ip_address(host)
    if not listening.is_unspecified:
        return [] if listening.is_loopback else [Address(listening, "")]
    found = [
        address
        for address in _listed()
        if address.ip.version == listening.version
        and not (address.ip.is_loopback or address.ip.is_link_local or address.ip.is_unspecified)
    ]
    return sorted(found, key=_unlikeliness)


def _listed() -> list[Address]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # a sandbox may forbid it
        return []
    return [
        Address(ip_address(each.ip if isinstance(each.ip, str) else each.ip[0]), adapter.nice_name)
        for adapter in adapters
        for each in adapter.ips
    ]


def _unlikeliness(address: Address) -> tuple[bool, bool, int]:
    ranges = (n for n, network in enumerate(PRIVATE) if address.ip in network)
    return bool(VIRTUAL.search(address.adapter)), address.ip.is_global, next(ranges, len(PRIVATE))
