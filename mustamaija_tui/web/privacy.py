"""Whether a browser's traffic is safe from the internet: private all the way, or encrypted.

A proxy or a container's port forwarding can make a browser on the internet look like a neighbour.
So the headers are checked as well as the peer's address.
"""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from websockets import Headers

from mustamaija_tui.net.address import is_private

_ENCRYPTED_SCHEMES = ("https", "wss")  # Traefik reports an encrypted WebSocket as "wss".
# Names with these endings are never given out on the internet.
_LOCAL_DOMAINS = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal")


def comes_privately(peer: str, headers: Headers) -> bool:
    """Whether the request from the address `peer` is safe from being read on the internet.

    It is safe if it stays on private networks, or if the browser sent it over TLS to a proxy on
    one.
    """
    if not is_private(peer):
        return False
    forwarded_for = _values(headers, "X-Forwarded-For")
    from_private_network = all(is_private(address) for address in forwarded_for)
    if "Origin" not in headers:
        # This asks only for the empty page, so it is enough to go by what any proxy reports.
        return from_private_network or _proxy_reports_tls(headers)
    # This opens the socket that carries the game. `Origin` is the address as the browser saw it.
    try:
        origin = urlsplit(headers.get_all("Origin")[0])
    except ValueError:
        return False
    if origin.scheme == "https":
        return True
    return from_private_network and _is_local_host(origin.hostname or "")


def _proxy_reports_tls(headers: Headers) -> bool:
    """Whether a proxy says that the browser used TLS. Of several proxies, the first one counts."""
    schemes = _values(headers, "X-Forwarded-Proto")
    return bool(schemes) and schemes[0].lower() in _ENCRYPTED_SCHEMES


def _is_local_host(host: str) -> bool:
    """Whether a browser can reach this address or name only from a private network."""
    try:
        ip_address(host)
    except ValueError:
        is_one_word = re.fullmatch(r"[\w-]+", host) is not None  # Such as "localhost".
        return is_one_word or host.removesuffix(".").endswith(_LOCAL_DOMAINS)
    return is_private(host)


def _values(headers: Headers, name: str) -> list[str]:
    """The comma-separated values of all the headers that have this name."""
    return re.findall(r"[^\s,]+", ",".join(headers.get_all(name)))
