"""Where a table is, with the invitation that opens it: `192.168.1.5:5212/k7m2-x9qp-4tfw-8hcd`."""

import re
import secrets
import unicodedata
from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import urlsplit

from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable

DEFAULT_PORT = 5212
TOKEN_PATTERN = r"[\w-]{22,64}"

# Crockford's base 32: it has no letters that look like digits, and reads those as the digits.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_LOOKALIKES = str.maketrans("oil", "011", "- ")
_LENGTH = 16
_SCHEME_PORTS = {"": DEFAULT_PORT, "ws": 80, "http": 80, "wss": 443, "https": 443}


def new_invitation() -> str:
    """80 bits of the system's randomness."""
    return _grouped("".join(secrets.choice(_ALPHABET) for _n in range(_LENGTH)))


def page_code(invitation: str) -> str:
    """What opens the table to a browser, whose traffic anyone on the network can read.

    It looks like an invitation, but the invitation cannot be worked out from it.
    """
    digest = sha256(f"mustamaija page {invitation}".encode()).digest()
    return _grouped("".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:_LENGTH]))


def read_invitation(text: str) -> str | None:
    """The invitation as the host shows it, however it was typed; None if it cannot be one."""
    code = text.lower().translate(_LOOKALIKES)
    return _grouped(code) if re.fullmatch(f"[{_ALPHABET}]{{{_LENGTH}}}", code) else None


def _grouped(code: str) -> str:
    return "-".join(re.findall("....", code))


@dataclass(frozen=True, slots=True)
class Address:
    """`folder` is the path under which a proxy offers the table."""

    host: str
    port: int
    invitation: str
    secure: bool = False
    folder: str = ""

    @property
    def machine(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def socket_url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.machine}{self.folder}/"

    @property
    def page(self) -> str:
        """For a browser only."""
        scheme = "https" if self.secure else "http"
        return f"{scheme}://{self.machine}{self.folder}/{page_code(self.invitation)}"

    @property
    def link(self) -> str:
        """For a browser and for `join` too. A browser never sends what follows the `#`."""
        return f"{self.page}#{self.invitation}"

    def seat_link(self, token: str) -> str:
        """Opens one seat on any device."""
        return f"{self.link}&seat={token}"

    def __str__(self) -> str:
        return f"{'wss://' * self.secure}{self.machine}{self.folder}/{self.invitation}"


def seat_token(text: str) -> str | None:
    """The token in a seat's own link."""
    found = re.search(f"[#&]seat=({TOKEN_PATTERN})", text)
    return found[1] if found else None


def parse_address(text: str) -> Address:
    """Reads the address, the link or the whole `join` command, as pasted from a message."""
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    bare = re.sub(r"^.*\bjoin\s+", "", visible.strip()).strip("\"'<>.,/ ")
    try:
        url = urlsplit(bare if "://" in bare else f"//{bare}")
        host, port = url.hostname or "", url.port or _SCHEME_PORTS[url.scheme]
        host.encode("idna")
    except (ValueError, KeyError):
        host = ""
    if not re.fullmatch(r"[\w.:%-]+", host) or not url.path.isascii() or read_invitation(bare):
        raise Refusal(
            _(
                '"{text}" is not the address of a table. One looks like {example}.',
                text=printable(text, 60),
                example=Address("192.168.1.5", DEFAULT_PORT, "k7m2-x9qp-4tfw-8hcd"),
            )
        )
    folder, _slash, code = url.path.rpartition("/")
    invitation = read_invitation(url.fragment.partition("&")[0]) or read_invitation(code)
    if not invitation:
        raise Refusal(_("The address must end in a slash and the invitation's 16 characters."))
    return Address(host, port, invitation, url.scheme in ("wss", "https"), folder)
