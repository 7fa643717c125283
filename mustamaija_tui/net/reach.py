"""Who can reach a listening address, and by which addresses. Nothing is sent to find out."""

import platform
import re
import socket
from ipaddress import ip_address

import ifaddr

from mustamaija_tui.text.language import _

EVERY_NETWORK, THIS_MACHINE = "0.0.0.0", "127.0.0.1"
_FAR_AWAY = ("192.0.2.1", 9)  # Set aside for examples, so only the default route leads to it.
_VPN = re.compile(r"(?i)^(u?tun|tap|wg|ppp)|vpn|tunnel|tailscale")


def is_private(address: str) -> bool:
    """Whether a peer is on this machine or a private network, and not out on the internet."""
    try:
        peer = ip_address(address.strip())
    except ValueError:
        return False
    return not (getattr(peer, "ipv4_mapped", None) or peer).is_global


def guest_addresses(bound: str) -> list[str]:
    """Where others find the table, the likeliest first.

    That is the default route's address and then home ones, but never a VPN's, which no phone has.
    """
    if not ip_address(bound).is_unspecified:
        return [bound]
    routed = _default_route_address()
    drawbacks = {
        ip: (bool(_VPN.search(adapter.nice_name)), ip != routed, not ip.startswith("192.168."), ip)
        for adapter in ifaddr.get_adapters()
        for ip in (each.ip for each in adapter.ips)
        if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))
    }
    return sorted(drawbacks, key=drawbacks.__getitem__) or [THIS_MACHINE]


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
    addresses = guest_addresses(bound)
    if addresses == [THIS_MACHINE]:
        return _("This machine is on no network, so nobody else can reach the table.")
    if "WSL2" in platform.release() and addresses[0].startswith("172."):
        return _("Others cannot reach WSL's own network. Turn on its mirrored networking.")
    if not all(map(is_private, addresses)):
        return _("Anyone on the internet can reach the table. A seat needs the invitation.")
    return _("Anyone on this machine's networks can reach the table. A seat needs the invitation.")
