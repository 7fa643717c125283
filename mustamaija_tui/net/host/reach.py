"""Who can reach a listening address, and by which addresses. Nothing is sent to find out."""

from ipaddress import ip_address

import ifaddr

from mustamaija_tui.text.language import _

EVERY_NETWORK, THIS_MACHINE = "0.0.0.0", "127.0.0.1"


def own_address(bound: str) -> str:
    """Where this machine itself finds the table."""
    return THIS_MACHINE if ip_address(bound).is_unspecified else bound


def guest_addresses(bound: str) -> list[str]:
    """Where others find the table, the likeliest first: home networks before containers' ones."""
    if not ip_address(bound).is_unspecified:
        return [bound]
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = map(ip_address, dict.fromkeys(ip for ip in found if isinstance(ip, str)))
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    return usable or [own_address(bound)]


def who_can_reach(bound: str) -> str:
    if ip_address(bound).is_loopback:
        return _("Only this machine can reach the table.")
    if any(ip_address(address).is_global for address in guest_addresses(bound)):
        return _("Anyone on the internet can reach the table. A seat needs the invitation.")
    return _("Anyone on this machine's networks can reach the table. A seat needs the invitation.")
