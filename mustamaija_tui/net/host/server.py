"""The listening socket, and each guest's talk with the host from hello to goodbye."""

import asyncio
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from websockets import ConnectionClosed, Request, Response, State
from websockets.asyncio.server import serve

from mustamaija_tui.net import protocol as wire
from mustamaija_tui.net.address import Address
from mustamaija_tui.net.host.connection import Connection
from mustamaija_tui.net.host.host import Host
from mustamaija_tui.net.host.invitation_check import InvitationCheck
from mustamaija_tui.net.host.reach import guest_addresses, own_address, who_can_reach
from mustamaija_tui.net.host.session import GuestSession
from mustamaija_tui.net.limits import Allowance, Limits
from mustamaija_tui.net.protocol import Declined
from mustamaija_tui.storage.hosted_tables import TableFile, retire_old_tables
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.network import listening_failure


class Server:
    """Nothing listens before `open` or after `close`."""

    def __init__(
        self, file: TableFile, pause: Callable[[], float], limits: Limits | None = None
    ) -> None:
        self.limits = limits or Limits()
        self.host = Host(file, pause, self.limits)
        self.hosted = file.hosted
        self.bound = ""
        self._invitation = InvitationCheck(self.hosted.invitation, self.limits)
        self._connections: set[Connection] = set()

    @property
    def own_address(self) -> Address:
        return Address(own_address(self.bound), self.hosted.port, self.hosted.invitation)

    @property
    def addresses(self) -> list[Address]:
        port, invitation = self.hosted.port, self.hosted.invitation
        return [Address(host, port, invitation) for host in guest_addresses(self.bound)]

    def invitation_lines(self) -> Iterator[str]:
        """What the host passes on, for a front end in lines."""
        for address in self.addresses:
            yield _("To join: mustamaija join {address}", address=address)
            if self.hosted.web:
                yield _("In a browser: {link}", link=address.link)
        yield who_can_reach(self.bound)

    async def open(self) -> None:
        """Raises `Refusal`."""
        listener = _listen(self.hosted.bind, self.hosted.port)
        if not self.host.file.hold():
            listener.close()
            raise Refusal(_("That table is already open."))
        self.bound, self.hosted.port = listener.getsockname()[:2]
        retire_old_tables()
        self.host.open()
        connection_factory: Any = partial(Connection, self.limits, self._connections)
        self._server = await serve(
            self._talk,
            sock=listener,
            create_connection=connection_factory,
            process_request=self._answer_http,
            compression=None,
            server_header=None,
            max_size=self.limits.request_bytes,
            open_timeout=self.limits.hello_wait,
            ping_interval=self.limits.ping_wait,
            ping_timeout=self.limits.ping_wait,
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

    async def answer_request(self, connection: Connection, request: Request) -> Response:
        """For a request that opens no WebSocket."""
        return connection.respond(404, "")

    async def converse(self, connection: Connection) -> None:
        """Raises `Declined` to send the other end away."""
        session = self.host.admit(connection, await self._hello(connection))
        try:
            await self._serve(session)
        finally:
            self.host.drop(session)

    async def first_message(self, connection: Connection) -> str | bytes:
        try:
            async with asyncio.timeout(self.limits.hello_wait):
                return await connection.recv()
        except TimeoutError as error:
            raise Declined("silent") from error

    async def check_invitation(self, connection: Connection, offered: str, token: str = "") -> None:
        """Raises `Declined`."""
        # Behind a proxy all share one address, and a stranger's tries must not keep players out.
        if not (self.host.knows(token) and self._invitation.matches(offered)):
            await self._invitation.check(connection.peer, offered)
        if not self._server.is_serving():
            raise Declined("closed")

    async def _answer_http(self, connection: Any, request: Request) -> Response | None:
        if any("websocket" in value.lower() for value in request.headers.get_all("Upgrade")):
            return None
        return await self.answer_request(connection, request)

    async def _talk(self, connection: Any) -> None:
        try:
            await self.converse(connection)
        except Declined as declined:
            connection.dismiss(declined.code)
            await connection.wait_closed()
        except ConnectionClosed:
            pass

    async def _hello(self, connection: Connection) -> wire.Hello:
        data = await self.first_message(connection)
        if read_message(data, wire.Greeting).protocol != wire.VERSION:
            raise Declined("version")
        hello: wire.Hello = read_message(data, wire.Hello)
        await self.check_invitation(connection, hello.invitation, hello.token)
        return hello

    async def _serve(self, session: GuestSession) -> None:
        """Legal moves are free, as only a player's own turns allow them. All else is counted."""
        connection = session.connection
        allowance = Allowance(self.limits.requests_at_once, self.limits.requests_per_second)
        async for data in connection:
            if connection.dismissed:
                return
            try:
                request = read_message(data, wire.Request)
                self.host.handle(session, request)
                if isinstance(request, wire.Play):
                    continue
            except Declined as declined:
                connection.post(wire.Refused(declined.code, declined.cards))
            if not allowance.spend():
                raise Declined("flood")


def read_message(data: str | bytes, expected: Any) -> Any:
    """Raises `Declined`."""
    try:
        return wire.decode(data, expected)
    except ValueError as error:
        raise Declined("malformed") from error


def _listen(bind: str, port: int) -> socket.socket:
    address = bind.strip("[] ")
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    both = address == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((address, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, ValueError) as error:  # The last two: not even a host name.
        raise Refusal(listening_failure(error, address, port)) from error
