"""The listening socket, and each guest's talk with the host from hello to goodbye."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from websockets import ConnectionClosed, Request, Response, State
from websockets.asyncio.server import serve

from mustamaija_tui.net import protocol as wire
from mustamaija_tui.net.address import Address
from mustamaija_tui.net.host.connection import Connection
from mustamaija_tui.net.host.host import Host
from mustamaija_tui.net.host.invitation_check import InvitationCheck
from mustamaija_tui.net.host.reach import guest_addresses, own_address
from mustamaija_tui.net.host.session import GuestSession
from mustamaija_tui.net.limits import Allowance, Limits
from mustamaija_tui.net.protocol import Declined
from mustamaija_tui.storage.hosted_tables import TableFile, retire_old_tables
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.network import listening_failure

if TYPE_CHECKING:
    from mustamaija_tui.net.web.door import BrowserDoor


class Server:
    """Nothing listens before `open` or after `close`."""

    def __init__(
        self, file: TableFile, pause: Callable[[], float], limits: Limits | None = None
    ) -> None:
        self._limits = limits or Limits()
        self.host = Host(file, pause, self._limits)
        self.hosted = file.hosted
        self.bound = ""
        self._gate = InvitationCheck(self.hosted.invitation, self._limits)
        self._door: BrowserDoor | None = None
        self._connections: set[Connection] = set()

    @property
    def own_address(self) -> Address:
        return Address(own_address(self.bound), self.hosted.port, self.hosted.invitation)

    @property
    def addresses(self) -> list[Address]:
        port, invitation = self.hosted.port, self.hosted.invitation
        return [Address(host, port, invitation) for host in guest_addresses(self.bound)]

    async def open(self) -> None:
        """Raises `Refusal`."""
        if self.hosted.web:
            from mustamaija_tui.net.web.door import BrowserDoor

            self._door = BrowserDoor(self._gate, lambda: self.own_address, self._limits)
        listener = _listen(self.hosted.bind, self.hosted.port)
        if not self.host.file.hold():
            listener.close()
            raise Refusal(_("That table is already open."))
        self.bound, self.hosted.port = listener.getsockname()[:2]
        retire_old_tables()
        self.host.open()
        connection_factory: Any = partial(Connection, self._limits, self._connections)
        self._server = await serve(
            self._talk,
            sock=listener,
            create_connection=connection_factory,
            process_request=self._answer_http,
            compression=None,
            server_header=None,
            max_size=self._limits.request_bytes,
            open_timeout=self._limits.hello_wait,
            ping_interval=self._limits.ping_wait,
            ping_timeout=self._limits.ping_wait,
            close_timeout=1,
            logger=logging.getLogger(__name__),
        )

    async def close(self) -> None:
        self.host.close()
        for connection in self._connections:
            if connection.state is State.OPEN:
                connection.dismiss("closed")
        self._server.close(close_connections=False)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._server.wait_closed(), 1)
        for connection in tuple(self._connections):
            connection.transport.abort()
        await self._server.wait_closed()

    async def _answer_http(self, connection: Any, request: Request) -> Response | None:
        if any("websocket" in value.lower() for value in request.headers.get_all("Upgrade")):
            return None
        found = self._door and await self._door.fetch(connection, request)
        return found or connection.respond(404, "")

    async def _talk(self, connection: Any) -> None:
        try:
            if self._door and self._door.is_terminal(connection.request.path):
                await self._door.run_terminal(connection)
                return
            link = self.host.admit(connection, await self._hello(connection))
            try:
                await self._serve(link)
            finally:
                self.host.drop(link)
        except Declined as declined:
            connection.dismiss(declined.code)
            await connection.wait_closed()
        except ConnectionClosed:
            pass

    async def _hello(self, connection: Connection) -> wire.Hello:
        try:
            data = await asyncio.wait_for(connection.recv(), self._limits.hello_wait)
            if wire.decode(data, wire.Greeting).protocol != wire.VERSION:
                raise Declined("version")
            hello: wire.Hello = wire.decode(data, wire.Hello)
        except TimeoutError as error:
            raise Declined("silent") from error
        except ValueError as error:
            raise Declined("malformed") from error
        # Behind a proxy all share one address, and a stranger's tries must not keep players out.
        if not (self.host.knows(hello.token) and self._gate.matches(hello.invitation)):
            await self._gate.check(connection.peer, hello.invitation)
        if not self._server.is_serving():
            raise Declined("closed")
        return hello

    async def _serve(self, link: GuestSession) -> None:
        """Legal moves are free, as only a player's own turns allow them. All else is counted."""
        connection = link.connection
        allowance = Allowance(self._limits.requests_at_once, self._limits.requests_per_second)
        async for data in connection:
            if connection.dismissed:
                return
            try:
                request = _request(data)
                self.host.handle(link, request)
                if isinstance(request, wire.Play):
                    continue
            except Declined as declined:
                connection.post(wire.Refused(declined.code, declined.cards))
            if not allowance.spend():
                raise Declined("flood")


def _request(data: str | bytes) -> wire.Request:
    try:
        request: wire.Request = wire.decode(data, wire.Request)
    except ValueError as error:
        raise Declined("malformed") from error
    return request


def _listen(bind: str, port: int) -> socket.socket:
    address = bind.strip("[] ")
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    both = address == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((address, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, ValueError) as error:  # The last two: not even a host name.
        raise Refusal(listening_failure(error, address, port)) from error
