"""A socket at the host, bounded in how many there are, how fast it sends and how slow it reads."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any, cast

from websockets import CloseCode
from websockets.asyncio.server import ServerConnection, broadcast

from mustamaija_tui.net.limits import Allowance, Limits
from mustamaija_tui.net.protocol import Bye, Message, encode


class Connection(ServerConnection):
    def __init__(self, limits: Limits, others: set["Connection"], *args: Any, **kwargs: Any):
        super().__init__(*args, **kwargs)
        self.peer = ""
        self.dismissed = False
        self.last_words: Callable[[str], Message] = Bye  # A page gets them in its own form.
        self._limits = limits
        self._others = others
        self._intake = Allowance(limits.bytes_at_once, limits.bytes_per_second)

    def post(self, message: Message) -> None:
        """Send without waiting: the table never stops for someone who does not read."""
        if self.dismissed or self.transport.is_closing():
            return
        broadcast([self], encode(message))
        if self.transport.get_write_buffer_size() > self._limits.unread_bytes:
            self.transport.abort()

    def dismiss(self, code: str) -> None:
        if not self.dismissed:
            self.post(self.last_words(code))
            self.dismissed = True
            self._closing = asyncio.create_task(self.close(CloseCode.GOING_AWAY, code))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.peer = (self.remote_address or [""])[0]
        from_peer = sum(other.peer == self.peer for other in self._others)
        if (
            len(self._others) >= self._limits.connections
            or from_peer >= self._limits.connections_per_address
        ):
            self.transport.abort()
            return
        self._others.add(self)
        raw = cast(socket.socket, transport.get_extra_info("socket"))
        raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    def connection_lost(self, exc: Exception | None) -> None:
        self._others.discard(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Counting bytes also catches floods of pings and fragments, which make no message."""
        if self._intake.spend(len(data)):
            super().data_received(data)
        else:
            self.post(self.last_words("flood"))
            self.transport.abort()
