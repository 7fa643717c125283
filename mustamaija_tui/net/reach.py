"""Who can reach a listening address, and by which addresses. Nothing is sent to find out."""

import socket
from ipaddress import ip_address

import ifaddr

from mustamaija_tui.text.language import _

EVERY_NETWORK, THIS_MACHINE = "0.0.0.0", "127.0.0.1"
_FAR_AWAY = ("192.0.2.1", 9)  # Set aside for examples, so only the default route leads to it.


def is_private(address: str) -> bool:
    """Whether a peer is on this machine or a private network, and not out on the internet."""
    try:
        peer = ip_address(address.strip())
    except ValueError:
        return False
    return not (getattr(peer, "ipv4_mapped", None) or peer).is_global


def guest_addresses(bound: str) -> list[str]:
    """Where others find the table, the likeliest first: the default route's, then home ones."""
    if not ip_address(bound).is_unspecified:
        return [bound]
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = map(ip_address, dict.fromkeys(ip for ip in found if isinstance(ip, str)))
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    routed = _default_route_address()
    usable.sort(key=lambda ip: (ip != routed, not ip.startswith("192.168."), ip.startswith("172.")))
    return usable or [THIS_MACHINE]


def _default_route_address() -> str | None:
    """Connecting a datagram socket only has the system choose a route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def who_can_reach(bound: str) -> str:
    if ip_address(bound).is_loopback:
        return _("Only this machine can reach the table.")
    if not all(map(is_private, guest_addresses(bound))):
        return _("Anyone on the internet can reach the table. A seat needs the invitation.")
    return _("Anyone on this machine's networks can reach the table. A seat needs the invitation.")
