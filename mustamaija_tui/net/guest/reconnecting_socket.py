"""A guest's connection to the host, which mends itself when it breaks."""

import asyncio
import logging
from collections.abc import Callable

from websockets import ConnectionClosed, InvalidMessage, WebSocketException
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import broadcast

from mustamaija_tui.net import protocol as wire
from mustamaija_tui.net.address import Address
from mustamaija_tui.net.limits import REPORT_BYTES, Limits
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.network import connection_failure, farewell

_PAUSES = (0.05, 0.1, 0.2, 0.5, 1, 2, 3)
_FIRST_TRIES = 4
_MANY_TRIES = 15  # About half a minute of them.
_BREAKS = (ConnectionClosed, InvalidMessage, ConnectionResetError)


class ReconnectingSocket:
    """`receive` raises `ValueError` for a report that cannot be true, and that ends it.

    `lost` is called when the connection breaks, and again with True if it stays broken.
    """

    def __init__(
        self,
        address: Address,
        hello: Callable[[], wire.Hello],
        receive: Callable[[wire.Report], None],
        lost: Callable[[bool], None],
    ) -> None:
        self.address = address
        self._greeted = False
        self._hello, self._receive, self._lost = hello, receive, lost
        self._connection: ClientConnection | None = None

    @property
    def up(self) -> bool:
        return self._connection is not None

    def post(self, request: wire.Request) -> None:
        if self._connection:
            broadcast([self._connection], wire.encode(request))

    async def keep(self) -> Refusal:
        """Returns why the connection ended for good. One that has worked is tried for ever."""
        worked, failures = False, 0
        while True:
            try:
                await self._converse()
            except Refusal as refusal:
                if worked and refusal.code == "wrong_invitation":
                    return Refusal(farewell("table_gone"), "table_gone")
                return refusal
            except (OSError, EOFError, ValueError, WebSocketException) as error:
                worked, failures = worked or self.up, 1 if self.up else failures + 1
                if not (worked or (isinstance(error, _BREAKS) and failures < _FIRST_TRIES)):
                    code = "unanswered" if self._greeted else "unreachable"
                    return Refusal(connection_failure(error, self.address.machine), code)
            finally:
                was_up, self._connection = self.up, None
            if was_up or failures == _MANY_TRIES:
                self._lost(not was_up)
            await asyncio.sleep(_PAUSES[min(failures, len(_PAUSES)) - 1])

    async def _converse(self) -> None:
        limits = Limits()
        async with connect(
            self.address.socket_url,
            proxy=None,
            compression=None,
            user_agent_header=None,
            max_size=REPORT_BYTES,
            ping_interval=limits.ping_wait,
            ping_timeout=limits.ping_wait,
            close_timeout=1,
            logger=logging.getLogger(__name__),
        ) as connection:
            self._greeted = True
            await connection.send(wire.encode(self._hello()))
            async with asyncio.timeout(2 * limits.hello_wait):
                data = await connection.recv()
            self._connection = connection
            while True:
                self._read(data)
                data = await connection.recv()

    def _read(self, data: str | bytes) -> None:
        try:
            report = wire.decode(data, wire.Report)
            if isinstance(report, wire.Bye):
                raise Refusal(farewell(report.code, report.protocol, wire.VERSION), report.code)
            self._receive(report)
        except ValueError as error:
            message = _("The host sent something that no game of Mustamaija could.")
            raise Refusal(message, "bad_host") from error
