"""TLS 1.3 between two terminals, carried in the messages of their WebSocket.

Running it inside the WebSocket lets it pass through any tunnel or proxy. Both ends work out the
same signing key from the invitation, and each accepts only a peer who proves to have that key.
The invitation is never sent. TLS makes new keys for each connection, so someone who learns the
invitation later still cannot read what they recorded.
"""

from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from typing import Any

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from OpenSSL import SSL

_PIECE = 2**16
_PADDING = 256  # Without it, the length of a message could tell a ten from the other cards.


class Broken(ConnectionError):
    """What arrived was changed or repeated on the way, or was never TLS."""


class Stranger(Exception):
    """The other end does not have the invitation."""


class Channel:
    """One end of a connection. It turns lines of text into bytes to send, and back."""

    def __init__(self, invitation: str, hosting: bool, longest_line: int) -> None:
        self._tls = SSL.Connection(_context(invitation))
        if hosting:
            self._tls.set_accept_state()
        else:
            self._tls.set_connect_state()
        self._longest_line = longest_line
        self._unread = b""
        self.open = False  # Whether the handshake is done, so that lines can be sent.

    def seal(self, line: str) -> bytes:
        """Encrypt a line, and return the bytes to send."""
        data = line.encode()
        spaces = -(len(data) + 1) % _PADDING  # With the line end, it fills whole blocks.
        self._tls.sendall(data + b" " * spaces + b"\n")
        return self.outgoing()

    def unseal(self, data: bytes) -> list[bytes]:
        """The lines that these bytes complete. Raises `Broken` and `Stranger`."""
        try:
            if data:
                self._tls.bio_write(data)
            with suppress(SSL.WantReadError):
                self._tls.do_handshake()
                self.open = True
                while True:
                    self._unread += self._tls.recv(_PIECE)
        except SSL.Error as error:
            raise Broken from error
        *lines, self._unread = self._unread.split(b"\n")
        if max(map(len, (*lines, self._unread))) > self._longest_line:
            raise Broken
        return lines

    def outgoing(self) -> bytes:
        """What TLS has to send. During the handshake, `unseal` leaves its answer here."""
        data = b""
        with suppress(SSL.WantReadError):
            while True:
                data += self._tls.bio_read(_PIECE)
        return data


@lru_cache(maxsize=4)
def _context(invitation: str) -> SSL.Context:
    """The TLS settings of both ends, with the key that follows from the invitation."""
    key = Ed25519PrivateKey.from_private_bytes(
        sha256(f"mustamaija key {invitation}".encode()).digest()
    )
    name = x509.Name.from_rfc4514_string("CN=mustamaija")
    # TLS wants the key in a certificate. Its names and dates mean nothing here.
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=1,
        not_valid_before=datetime(2000, 1, 1),
        not_valid_after=datetime(9999, 1, 1),
    ).sign(key, None)

    def has_our_key(_connection: object, offered: Any, *_findings: int) -> bool:
        if offered.to_cryptography().public_key() != key.public_key():
            raise Stranger
        return True

    context = SSL.Context(SSL.TLS_METHOD)
    context.set_min_proto_version(SSL.TLS1_3_VERSION)
    context.set_options(SSL.OP_NO_TICKET)
    context.set_session_cache_mode(SSL.SESS_CACHE_OFF)
    context.use_privatekey(key)
    context.use_certificate(certificate)
    context.set_verify(SSL.VERIFY_PEER | SSL.VERIFY_FAIL_IF_NO_PEER_CERT, has_our_key)
    return context
