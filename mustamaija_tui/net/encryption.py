"""TLS 1.3 between two terminals, carried in the messages of their WebSocket.

Running it inside the WebSocket lets it pass through any tunnel or proxy. The host has a self-signed
certificate. The guest compares that certificate with the pin in the invitation before it sends
anything inside TLS.
"""

import ssl
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from mustamaija_tui.net.invitation import certificate_pin

_READ_SIZE = 2**16
_PADDING = 256  # Without it, the length of a message could tell a ten from the other cards.


class Broken(ConnectionError):
    """What arrived was changed or repeated on the way, or was never TLS."""


class WrongHost(Exception):
    """The host's certificate is not the one that the invitation pins."""


def host_context(pem: str) -> ssl.SSLContext:
    """The TLS settings of a host whose key and certificate are in `pem`. Raises `OSError`."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0  # Sessions are never resumed.
    # `ssl` can load a key only from a file. Only this user can open the temporary folder.
    with TemporaryDirectory() as folder:
        path = Path(folder) / "host.pem"
        path.write_text(pem, encoding="utf-8")
        context.load_cert_chain(path)
    return context


class Channel:
    """One end of a connection. It turns lines of text into bytes to send, and back."""

    def __init__(self, context: ssl.SSLContext, longest_line: int) -> None:
        self._received = ssl.MemoryBIO()
        self._to_send = ssl.MemoryBIO()
        is_host = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self._tls = context.wrap_bio(self._received, self._to_send, server_side=is_host)
        self._longest_line = longest_line
        self._buffer = b""
        self.open = False  # Whether the handshake is done, so that lines can be sent.

    def seal(self, line: str) -> bytes:
        """Encrypt a line, and return the bytes to send. Raises `Broken` if TLS has failed."""
        if not self.open:
            raise Broken
        data = line.encode()
        # Spaces pad the line to a multiple of `_PADDING`, so that its length gives no card away.
        length = len(data) + len(b"\n")
        spaces = -length % _PADDING
        self._tls.write(data + b" " * spaces + b"\n")
        return self.outgoing()

    def unseal(self, data: bytes) -> list[bytes]:
        """Take in bytes from the other end, and return the lines that they complete.

        During the handshake there are no lines, and the answer to send is left in `outgoing`.
        Raises `Broken`, and at a guest's end `WrongHost`.
        """
        self._received.write(data)
        try:
            with suppress(ssl.SSLWantReadError):  # TLS has used up all the bytes so far.
                if not self.open:
                    self._shake_hands()
                    self.open = True
                while decrypted := self._tls.read(_READ_SIZE):
                    self._buffer += decrypted
                raise ssl.SSLZeroReturnError  # An empty read means that the other end closed TLS.
        except ssl.SSLError as error:
            self.open = False
            raise Broken from error
        # What follows the last newline is an unfinished line, which waits for more bytes.
        *lines, self._buffer = self._buffer.split(b"\n")
        if any(len(line) > self._longest_line for line in (*lines, self._buffer)):
            raise Broken
        return lines

    def outgoing(self) -> bytes:
        """The bytes that TLS has written and that have not been sent yet."""
        return self._to_send.read()

    def _shake_hands(self) -> None:
        """Go on with the handshake. Until it is complete, this raises `SSLWantReadError`."""
        self._tls.do_handshake()


class GuestChannel(Channel):
    """A guest's end of a connection. It opens only if the host's certificate matches the pin."""

    def __init__(self, pin: str, longest_line: int) -> None:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        # No authority has signed the certificate, so the pin replaces these two checks. TLS
        # itself still checks that the host has the certificate's private key.
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
        super().__init__(context, longest_line)
        self._pin = pin

    def _shake_hands(self) -> None:
        """Go on with the handshake. Once it is complete, check the host's certificate."""
        super()._shake_hands()
        certificate = self._tls.getpeercert(binary_form=True)
        if not certificate or certificate_pin(certificate) != self._pin:
            raise WrongHost
