"""Where a table is and who can reach it there.

An address ends in the invitation that opens the table, as `_EXAMPLE` shows.
"""

import platform
import re
import socket
import unicodedata
from dataclasses import dataclass, field
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from mustamaija_tui.net.invitation import INVITATION_LENGTH, read_invitation, read_page_code
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

DEFAULT_PORT = 5212
TOKEN_PATTERN = r"[\w-]{22,64}"
EVERY_NETWORK = "0.0.0.0"
THIS_MACHINE = "127.0.0.1"
_FAR_AWAY = ("192.0.2.1", 9)  # Set aside for examples, so only the default route leads to it.
_EXAMPLE = "192.168.1.5:5212/k7m2-x9qp-4tfw-8hcd-3vbn-6rza-5gye"
_VPN = re.compile(r"(?i)^(u?tun|tap|wg|ppp)|vpn|tunnel|tailscale")

_SCHEME_PORTS = {"": DEFAULT_PORT, "ws": 80, "http": 80, "wss": 443, "https": 443}


@dataclass(frozen=True, slots=True)
class Address:
    """Where a table is, with the invitation that opens it."""

    host: str
    port: int
    invitation: str
    secure: bool = False  # Whether it is reached through a proxy that speaks TLS.
    folder: str = ""  # The path under which a proxy offers the table.
    page_code: str = field(default="", compare=False)  # Only the host knows it.

    @property
    def machine(self) -> str:
        """The host and port as a URL writes them. An IPv6 address goes in brackets."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def socket_url(self) -> str:
        scheme = "wss" if self.secure else "ws"
        return f"{scheme}://{self.machine}{self.folder}/"

    @property
    def link(self) -> str:
        """The link for a browser. It ends in the page code, and never reveals the invitation."""
        scheme = "https" if self.secure else "http"
        return f"{scheme}://{self.machine}{self.folder}/{self.page_code}"

    def seat_link(self, token: str) -> str:
        """A link that opens one seat in any browser."""
        return f"{self.link}#seat={token}"

    def seat_address(self, token: str) -> str:
        """An address that opens one seat in any terminal."""
        return f"{self}#seat={token}"

    def __str__(self) -> str:
        scheme = "wss://" if self.secure else ""
        return f"{scheme}{self.machine}{self.folder}/{self.invitation}"


def seat_token(text: str) -> str | None:
    """The token in a seat's own address, or None if the address is not for one seat."""
    found = re.search(f"#seat=({TOKEN_PATTERN})", text)
    return found[1] if found else None


def parse_address(text: str) -> Address:
    """Read a table's address, as a guest has typed or pasted it. Raises `Refusal`."""
    bare = _strip_pasted(text)
    try:
        url = urlsplit(bare if "://" in bare else f"//{bare}")
        host = url.hostname or ""
        port = url.port or _SCHEME_PORTS[url.scheme]
        host.encode("idna")  # This raises if it cannot be a machine's name.
    except (ValueError, KeyError):
        host = ""  # An empty host is refused below.
    has_host = re.fullmatch(r"[\w.:%-]+", host) is not None
    # An invitation that is pasted by itself would pass for the name of a host.
    only_an_invitation = read_invitation(bare) is not None
    if not has_host or not url.path.isascii() or only_an_invitation:
        raise Refusal(
            _(
                '"{text}" is not the address of a table. One looks like {example}.',
                text=printable(text, 60),
                example=_EXAMPLE,
            )
        )
    folder, _slash, code = url.path.rpartition("/")
    invitation = read_invitation(code)
    if not invitation:
        raise Refusal(_why_not_an_invitation(code))
    return Address(host, port, invitation, secure=url.scheme in ("wss", "https"), folder=folder)


def _strip_pasted(text: str) -> str:
    """Remove what often comes along when an address is copied from a message.

    That is invisible formatting characters, the `mustamaija join` before it, and punctuation.
    """
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    after_command = re.sub(r"^.*\bjoin\s+", "", visible.strip())
    return after_command.strip("\"'<>.,/ ")


def _why_not_an_invitation(code: str) -> str:
    """What to tell a guest whose address ends in `code`, which is not an invitation."""
    # A browser's link ends in a page code. The invitations of older versions looked just the same.
    if read_page_code(code):
        return _(
            "That is a link for a browser, or an invitation from an older version of Mustamaija. "
            "Ask the host for the join command. A host with an older version must update first."
        )
    return _(
        "The address must end in a slash and the invitation's {n} characters.", n=INVITATION_LENGTH
    )


def is_private(address: str) -> bool:
    """Whether a peer is on this machine or a private network, and not out on the internet."""
    try:
        peer = ip_address(address.strip())
    except ValueError:
        return False
    if isinstance(peer, IPv6Address) and peer.ipv4_mapped:
        peer = peer.ipv4_mapped
    return not peer.is_global


def guest_addresses(bound: str) -> list[str]:
    """The addresses at which guests may find a table that listens at `bound`, likeliest first.

    The default route's address comes first, then those of home networks. A VPN's address comes
    after those, because the guests' phones are not on the VPN. IPv6 addresses come last.
    """
    if not ip_address(bound).is_unspecified:  # The table listens at this one address only.
        return [bound]
    routed = _default_route_address()
    sort_keys = {}
    for adapter in ifaddr.get_adapters():
        is_vpn = bool(_VPN.search(adapter.nice_name))
        for ip in _usable_addresses(adapter, with_ipv6=":" in bound):
            is_ipv6 = ":" in ip
            at_home = ip.startswith("192.168.")
            # False sorts before True, so each True moves the address down the list.
            sort_keys[ip] = (is_ipv6, is_vpn, ip != routed, not at_home, ip)
    return sorted(sort_keys, key=lambda ip: sort_keys[ip]) or [THIS_MACHINE]


def _usable_addresses(adapter: ifaddr.Adapter, with_ipv6: bool) -> list[str]:
    """The adapter's addresses that another machine can use: not loopback or link-local ones."""
    usable = []
    for each in adapter.ips:
        # ifaddr gives an IPv4 address as a string, and an IPv6 address first in a tuple.
        address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        if address.is_loopback or address.is_link_local:
            continue
        if address.version == 4 or with_ipv6:
            usable.append(str(address))
    return usable


def _default_route_address() -> str | None:
    """This machine's address on its default route, if it has one.

    Connecting a datagram socket sends nothing. It only has the system choose a route.
    """
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def who_can_reach(bound: str) -> str:
    """A sentence for the host on who can reach a table that listens at this address."""
    if ip_address(bound).is_loopback:
        return _("Only this machine can reach the table.")
    addresses = guest_addresses(bound)
    if addresses == [THIS_MACHINE]:
        return _("This machine is on no network, so nobody else can reach the table.")
    # By default WSL 2 has a virtual network at 172.x.x.x, which other machines cannot reach.
    if "WSL2" in platform.release() and addresses[0].startswith("172."):
        return _("Others cannot reach WSL's own network. Turn on its mirrored networking.")
    if not all(map(is_private, addresses)):
        return _("Anyone on the internet can reach the table. A seat needs the invitation.")
    return _(
        "Anyone on this machine's networks can reach the table. If a guest cannot, check that "
        "they have the same Wi-Fi and no VPN, and that the firewall lets them in."
    )
