"""A hosted table's WebSocket server, and its side of the protocol with each guest.

A guest at a terminal talks through TLS inside the WebSocket. A browser's page does not, and is
served by the subclass in `web/server.py`. websockets' `broadcast` is used here to send to a single
connection, because it needs no `await`.
"""

import asyncio
import logging
import socket
import ssl
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from functools import partial
from secrets import compare_digest
from typing import Any, cast

from msgspec import Struct, structs
from websockets import CloseCode, ConnectionClosed, Request, Response, State
from websockets.asyncio.server import ServerConnection, broadcast, serve

from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.net import protocol as wire
from mustamaija_tui.net.address import Address, guest_addresses
from mustamaija_tui.net.attendee import Attendee
from mustamaija_tui.net.encryption import Broken, Channel, host_context
from mustamaija_tui.net.host_key import new_host_key
from mustamaija_tui.net.invitation import secret_in
from mustamaija_tui.net.limits import Allowance, Limits
from mustamaija_tui.net.old_tables import OldTicket, old_page_code, token_proof
from mustamaija_tui.net.room import Room
from mustamaija_tui.storage.error_file import write_down
from mustamaija_tui.storage.hosted_tables import HostedTable, TableFile, retire_old_tables
from mustamaija_tui.storage.record_format import record_to_json
from mustamaija_tui.table.lobby import Lobby
from mustamaija_tui.table.updates import Changed, Moved, Notice, Reacted, Reset, Update
from mustamaija_tui.text.errors import Refusal, os_reason, refusal
from mustamaija_tui.text.language import _, speaking
from mustamaija_tui.text.network import dismissal, listening_failure
from mustamaija_tui.text.safe import printable


class Connection(ServerConnection):
    """One guest's WebSocket, with limits on connections, incoming bytes and unread output."""

    def __init__(
        self,
        limits: Limits,
        all_connections: set["Connection"],
        report: Callable[[Exception], None],
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self._report = report
        self.peer = ""  # The other end's address.
        self.dismissed = False
        self.channel: Channel | None = None  # The TLS layer, which only a terminal has.
        # Makes the last message from a reason's code. The web server replaces this for a page.
        self.goodbye_message: Callable[[str], Struct] = wire.Bye
        self._limits = limits
        self._all_connections = all_connections
        self._intake = Allowance(limits.bytes_at_once, limits.bytes_per_second)

    def post(self, message: Struct) -> None:
        """Send a message without waiting. A guest who leaves too much unread is disconnected."""
        if self.dismissed or self.transport.is_closing():
            return
        text = wire.encode(message)
        if self.channel and self.channel.open:
            broadcast([self], self.channel.seal(text))
        elif not self.channel or isinstance(message, wire.Bye):
            # A page has no channel. A terminal is sent nothing unencrypted except a goodbye.
            broadcast([self], text)
        if self.transport.get_write_buffer_size() > self._limits.unread_bytes:
            self.transport.abort()

    def dismiss(self, code: str) -> None:
        """Send a goodbye with the reason that `code` names, and start closing.

        Only the first counts.
        """
        if not self.dismissed:
            self.post(self.goodbye_message(code))
            self.dismissed = True
            self._closing = asyncio.create_task(self.close(CloseCode.GOING_AWAY))

    @contextmanager
    def guard(self) -> Iterator[None]:
        """An unexpected error inside this block is reported, and ends only this connection."""
        try:
            yield
        except Exception as error:
            self._report(error)
            try:
                self.dismiss("host_error")
            except Exception:  # The same fault may break the goodbye too.
                self.transport.abort()

    async def lines(self, tls: ssl.SSLContext) -> AsyncIterator[bytes]:
        """Encrypt the connection, and yield the lines that arrive. Raises `Broken`."""
        channel = Channel(tls, longest_line=self._limits.request_bytes)
        self.channel = channel
        while not self.dismissed:
            lines = channel.unseal(await self.recv(decode=False))
            if answer := channel.outgoing():  # TLS has something to send during its handshake.
                broadcast([self], answer)
            for line in lines:
                yield line

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Accept the new connection, or abort it if there are too many already."""
        super().connection_made(transport)
        self.peer = self.remote_address[0] if self.remote_address else ""
        from_peer = sum(other.peer == self.peer for other in self._all_connections)
        if (
            len(self._all_connections) >= self._limits.connections
            or from_peer >= self._limits.connections_per_address
        ):
            self.transport.abort()
            return
        self._all_connections.add(self)
        # Messages are small, so they are sent at once instead of being held back to fill a packet.
        raw = cast(socket.socket, transport.get_extra_info("socket"))
        with suppress(OSError):  # The other end may have gone already.
            raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    def connection_lost(self, exc: Exception | None) -> None:
        self._all_connections.discard(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Take bytes in, or end the connection if they come too fast.

        Counting bytes also catches floods of pings and fragments, which make no message.
        """
        if self._intake.spend(len(data)):
            super().data_received(data)
        else:
            self.post(self.goodbye_message("flood"))
            self.transport.abort()


class Server:
    """Listens for a hosted table's guests, from `open` until `close`."""

    room: Room

    def __init__(self, file: TableFile, limits: Limits | None = None) -> None:
        self.file = file
        self.hosted = file.hosted
        self.limits = limits or Limits()
        self.bound = ""  # The address that it listens on, once it is open.
        self._connections: set[Connection] = set()

    @property
    def addresses(self) -> list[Address]:
        hosted = self.hosted
        return [
            Address(host, hosted.port, hosted.invitation, page_code=hosted.page_code)
            for host in guest_addresses(self.bound)
        ]

    async def open(self) -> None:
        """Open the room and start listening. Raises `Refusal`."""
        is_old_table = not self.hosted.host_key
        if is_old_table:
            # It was saved by a version that had no host keys.
            _give_host_key(self.hosted)
        self._tls = _load_host_key(self.file)
        listener = _listen(self.hosted.bind, self.hosted.port)
        if not self.file.hold():
            listener.close()
            raise Refusal(_("That table is already open."))
        # If port 0 was asked for, the system has now chosen a free one.
        self.bound, self.hosted.port = listener.getsockname()[:2]
        if is_old_table:
            # Save the new invitation before anyone is shown it. If this fails, so will the next
            # move's save, which warns the host.
            with suppress(OSError):
                self.file.save(self.file.record)
        retire_old_tables()
        self.room = Room(self.file, self.limits)
        connection_factory: Any = partial(Connection, self.limits, self._connections, self._report)
        self._server = await serve(
            self._serve_connection,
            sock=listener,
            create_connection=connection_factory,
            process_request=self._answer_or_report,
            compression=None,
            server_header=None,
            max_size=2 * self.limits.request_bytes,  # Encryption adds a little to a request.
            open_timeout=self.limits.hello_wait,
            ping_interval=self.limits.ping_wait,
            ping_timeout=self.limits.ping_wait,
            close_timeout=1,
            logger=logging.getLogger(__name__),
        )

    async def close(self) -> None:
        """Say goodbye to everyone, and after a second cut off those who are still connected."""
        self.room.close()
        for connection in self._connections:
            if connection.state is State.OPEN:
                connection.dismiss("closed")
        self._server.close(close_connections=False)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._server.wait_closed(), 1)
        for connection in tuple(self._connections):
            connection.transport.abort()
        await self._server.wait_closed()

    def answer_request(self, connection: Any, request: Request) -> Response | None:
        """Answer a plain HTTP request, or return None to let it open a WebSocket.

        This class always returns None. A subclass overrides it to serve a page.
        """

    async def converse(self, connection: Connection) -> None:
        """Greet a guest, let them into the room, and serve them until they leave.

        Raises `Refusal` to send them away.
        """
        lines: Any = connection.lines(self._tls)
        async with aclosing(lines):
            async with asyncio.timeout(self.limits.hello_wait):
                knock, join = await self._greet(connection, lines)
            if connection.dismissed:
                return
            # A guest whose ticket is from an older version gets the seat of that ticket back.
            if old_ticket := self._recognise(knock.old_tickets):
                connection.post(wire.Recognised(old_ticket.kept))
                join = structs.replace(join, token=old_ticket.token)
            attendee = self.room.admit(join.token, join.name, join.watch, connection.guard)
            try:
                await _Session(connection, attendee, join.kept).serve(lines)
            finally:
                self.room.drop(attendee)

    async def _greet(
        self, connection: Connection, lines: AsyncIterator[bytes]
    ) -> tuple[wire.Knock, wire.Join]:
        """Read a guest's three opening messages, and return the last two.

        The hello is unencrypted, and the others come from the decrypted `lines`. Raises `Refusal`
        if the guest has another protocol version or the wrong secret.
        """
        hello: wire.Hello = read_message(await connection.recv(), wire.Hello)
        if hello.protocol != wire.VERSION:
            raise dismissal("version")
        knock: wire.Knock = read_message(await anext(lines, b""), wire.Knock)
        secret = secret_in(self.hosted.invitation)
        if not compare_digest(knock.secret.encode(), secret.encode()):
            raise dismissal("wrong_invitation")
        join: wire.Join = read_message(await anext(lines, b""), wire.Join)
        return knock, join

    def _recognise(self, proofs: dict[str, int]) -> OldTicket | None:
        """Find the seat that one of a guest's tickets from an older version opens, if any.

        `proofs` maps a hash of each ticket's token to the latest game saved under that ticket.
        """
        holders = self.hosted.holders
        connected = self.room.seated()
        # Two nameless people on one machine offer the same tickets. Trying the seats with nobody
        # connected first keeps the second person from taking the first one's seat.
        for seat in sorted(holders, key=lambda seat: seat in connected):
            token = holders[seat].token
            proof = token_proof(token, self.hosted.invitation)
            if proof in proofs:
                return OldTicket(token, kept=proofs[proof])
        return None

    def _answer_or_report(self, connection: Any, request: Request) -> Response | None:
        """Answer an HTTP request with `answer_request`, and log any unexpected error."""
        try:
            return self.answer_request(connection, request)
        except Exception as error:
            self._report(error)
            raise  # websockets answers with status 500.

    async def _serve_connection(self, connection: Any) -> None:
        """Serve one connection. Afterwards say goodbye, or abort it if it is broken."""
        with connection.guard():
            try:
                await self.converse(connection)
            except Refusal as refusal:
                connection.dismiss(refusal.code)
            except TimeoutError:
                connection.dismiss("silent")
            except (ConnectionClosed, Broken):
                connection.transport.abort()
        if connection.dismissed:
            await connection.wait_closed()

    def _report(self, error: Exception) -> None:
        """Log an error from a guest's connection, and tell the host about it.

        The host is told through `call_soon`, because the table may be in the middle of sending an
        update to its listeners.
        """
        with speaking(None):  # The message is in the host's language, not the guest's.
            words = _("A guest's connection ended in an unexpected error. The others play on.")
            words = f"{words} {write_down(error)}"
        asyncio.get_running_loop().call_soon(self.room.table.tell, Notice(lambda: words))


class _Session:
    """Relays between an attendee and their terminal: updates go out, and requests come in."""

    def __init__(self, connection: Connection, attendee: Attendee, kept: int) -> None:
        """Start the session, and send the guest the table as it stands.

        `kept` is the number of the latest game whose record the guest says they have.
        """
        self._connection = connection
        self._attendee = attendee
        self._room = attendee.room
        # The records of games after this number are sent. The current game's is sent even if the
        # guest has it, because the guest needs it to show the result.
        previous_game = self._room.hosted.games - 1
        self._latest_record_sent = min(kept, previous_game)
        self._sent_lobby: Lobby | None = None
        self._timeline = 0  # How many times a whole game has been sent. Moves carry this.
        attendee.listener = self._forward
        if attendee.lobby:
            self._forward(Reset() if attendee.started else Changed())
        else:
            connection.post(wire.Waiting())  # They have claimed a seat, and wait for approval.

    async def serve(self, lines: AsyncIterator[bytes]) -> None:
        """Carry out the guest's requests until they leave, or send too many.

        Legal moves do not count towards the limit, because a player can move only on their own
        turn.
        """
        limits = self._room.limits
        allowance = Allowance(limits.requests_at_once, limits.requests_per_second)
        async for line in lines:
            try:
                request = read_message(line, wire.Request)
                if isinstance(request, wire.Play):
                    self._play(request)
                    continue
                if isinstance(request, wire.Vote):
                    self._attendee.vote(request.poll, request.agree)
                else:
                    self._attendee.request(request.request)
            except IllegalMove as error:
                self._connection.post(wire.Refused(error.code, error.cards))
            except BadNotation:
                self._connection.post(wire.Refused("bad_notation"))
            except Refusal as error:
                self._connection.post(wire.Refused(error.code))
            if not allowance.spend():
                raise dismissal("flood")

    def _play(self, request: wire.Play) -> None:
        """Make the guest's move. Raises `Refusal` if it was meant for an earlier position.

        A move names its position by its number, and by the timeline, which changes on a deal or an
        undo.
        """
        attendee = self._attendee
        next_number = len(attendee.view.history) + 1
        is_current = request.timeline == self._timeline and request.number == next_number
        if attendee.started and not is_current:
            raise refusal("stale")
        attendee.send(parse_move(request.move))

    def _forward(self, update: Update) -> None:
        """Send an update to the guest. If the lobby has changed, send the new lobby first."""
        attendee = self._attendee
        post = self._connection.post
        if attendee.lobby and attendee.lobby != self._sent_lobby:
            self._sent_lobby = attendee.lobby
            post(attendee.lobby)
        match update:
            case Notice(code=code, final=True):
                self._connection.dismiss(code)
            case Notice(code=code):
                post(wire.Refused(code))
            case Reacted(seat, kind):
                post(wire.Reaction(seat, kind))
            case Moved(events):
                post(wire.Played(len(attendee.view.history), wire.events_to_json(events)))
                self._send_records()
            case Reset():
                self._send_story()
                self._send_records()

    def _send_story(self) -> None:
        """Send the whole game so far. This begins a new timeline, so older moves become stale."""
        self._timeline += 1
        game = self._room.hosted.games
        score = self._attendee.match
        events = wire.events_to_json(self._attendee.events)
        self._connection.post(wire.Story(game, self._timeline, score.losses, score.games, events))

    def _send_records(self) -> None:
        """Send the records of the finished games that the guest lacks.

        A record shows every card, so it goes only to those who played the game.
        """
        attendee = self._attendee
        for number, record, seats_by_token in self._room.finished:
            played_it = attendee.token in seats_by_token
            if number > self._latest_record_sent and attendee.seats and played_it:
                self._latest_record_sent = number
                self._connection.post(wire.Finished(number, record_to_json(record)))


def read_message(data: str | bytes, expected: Any) -> Any:
    """Read a message of the `expected` kind. Anything else raises `Refusal`."""
    try:
        return wire.decode(data, expected)
    except ValueError as error:
        raise dismissal("malformed") from error


def _give_host_key(hosted: HostedTable) -> None:
    """Upgrade a table that was saved before protocol 3: give it a key and a new invitation.

    The page code is derived as that version did it, so that the browsers' links still work.
    """
    key = new_host_key()
    hosted.old_invitation = hosted.invitation
    hosted.page_code = old_page_code(hosted.old_invitation)
    hosted.host_key = key.pem
    hosted.invitation = key.invitation


def _load_host_key(file: TableFile) -> ssl.SSLContext:
    """The TLS settings with the table's key in them. Raises `Refusal`."""
    try:
        return host_context(file.hosted.host_key)
    except ssl.SSLError as error:
        message = _("The saved table {path} is damaged or from a newer version.")
        raise Refusal(message.format(path=printable(str(file.path)))) from error
    except OSError as error:
        message = _("The table cannot be opened without a temporary file: {why}.")
        raise Refusal(message.format(why=os_reason(error))) from error


def _listen(bind: str, port: int) -> socket.socket:
    """A socket that listens at this address and port. Raises `Refusal`."""
    address = bind.strip("[] ")
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    # "::" means every network, so it should take IPv4 guests too where the system can.
    ipv4_too = address == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((address, port), family=family, dualstack_ipv6=ipv4_too)
    except (OSError, TypeError, ValueError) as error:  # A malformed name is no `OSError`.
        raise Refusal(listening_failure(error, address, port)) from error
