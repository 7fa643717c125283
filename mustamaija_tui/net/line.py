"""A guest's encrypted line to the host, which mends itself when it breaks."""

import asyncio
import logging
from collections.abc import Callable

from websockets import ConnectionClosed, InvalidMessage, WebSocketException
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import broadcast

from mustamaija_tui.net import protocol as wire
from mustamaija_tui.net.address import Address
from mustamaija_tui.net.encryption import Broken, Channel, Stranger
from mustamaija_tui.net.limits import REPORT_BYTES, Limits
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.network import connection_failure, dismissal, farewell

_PAUSES = (0.05, 0.1, 0.2, 0.5, 1, 2, 3)
_FIRST_TRIES = 4
_MANY_TRIES = 15  # About half a minute of them.
_BREAKS = (ConnectionClosed, InvalidMessage, ConnectionResetError, Broken)


class Line:
    """`receive` raises `ValueError` for a report that cannot be true, and that ends the line.

    `lost` is called when the connection breaks, and again with True if it stays broken.
    """

    def __init__(
        self,
        address: Address,
        join: Callable[[], wire.Join],
        receive: Callable[[wire.Report], None],
        lost: Callable[[bool], None],
    ) -> None:
        self._address = address
        self._join, self._receive, self._lost = join, receive, lost
        self._asked_for_seat = False
        self._up: tuple[ClientConnection, Channel] | None = None

    def post(self, request: wire.Request) -> None:
        if self._up:
            connection, channel = self._up
            broadcast([connection], channel.seal(wire.encode(request)))

    async def keep(self) -> Refusal:
        """Returns why the line ended for good. One that has worked is tried for ever."""
        worked, failures = False, 0
        while True:
            try:
                await self._converse()
            except Refusal as refusal:
                return refusal
            except Stranger:
                return dismissal("table_gone" if worked else "wrong_invitation")
            except (OSError, EOFError, ValueError, WebSocketException) as error:
                worked, failures = worked or bool(self._up), 1 if self._up else failures + 1
                if not (worked or (isinstance(error, _BREAKS) and failures < _FIRST_TRIES)):
                    code = "unanswered" if self._asked_for_seat else "unreachable"
                    return Refusal(connection_failure(error, self._address.machine), code)
            finally:
                was_up, self._up = self._up, None
            if was_up or failures == _MANY_TRIES:
                self._lost(not was_up)
            await asyncio.sleep(_PAUSES[min(failures, len(_PAUSES)) - 1])

    async def _converse(self) -> None:
        limits, channel = Limits(), Channel(self._address.invitation, False, REPORT_BYTES)
        async with connect(
            self._address.socket_url,
            proxy=None,
            compression=None,
            user_agent_header=None,
            max_size=2 * REPORT_BYTES,  # Encryption adds a little to a report.
            ping_interval=limits.ping_wait,
            ping_timeout=limits.ping_wait,
            close_timeout=1,
            logger=logging.getLogger(__name__),
        ) as connection:
            async with asyncio.timeout(2 * limits.hello_wait):
                await _shake_hands(connection, channel)
                self._asked_for_seat = True
                await connection.send(channel.seal(wire.encode(self._join())))
                while not (lines := channel.unseal(await connection.recv(decode=False))):
                    pass
            self._up = connection, channel
            while True:
                for line in lines:
                    self._read(line)
                lines = channel.unseal(await connection.recv(decode=False))

    def _read(self, line: bytes) -> None:
        try:
            report = wire.decode(line, wire.Report)
            if isinstance(report, wire.Bye):
                raise dismissal(report.code)
            self._receive(report)
        except ValueError as error:
            message = _("The host sent something that no game of Mustamaija could.")
            raise Refusal(message, "bad_host") from error


async def _shake_hands(connection: ClientConnection, channel: Channel) -> None:
    await connection.send(wire.encode(wire.Hello(wire.VERSION)))
    channel.unseal(b"")
    while not channel.open:
        broadcast([connection], channel.outgoing())
        answer = await connection.recv()
        if isinstance(answer, bytes):
            channel.unseal(answer)
        elif (bye := wire.decode(answer, wire.Bye)).code == "version":
            raise Refusal(farewell("version", bye.protocol, wire.VERSION), "version")
        else:  # Anyone could have sent it, so it only counts as a broken connection.
            raise Broken
