"""A client of a table on another machine."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from websockets import ConnectionClosed, InvalidMessage, WebSocketException
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import broadcast

from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.net import protocol as wire
from mustamaija_tui.net.address import parse_address, seat_token
from mustamaija_tui.net.encryption import Broken, Channel, Stranger
from mustamaija_tui.net.limits import REPORT_BYTES, Limits
from mustamaija_tui.net.mirror import Mirror, read_finished
from mustamaija_tui.net.room import clean_name
from mustamaija_tui.storage.record import Match, Record
from mustamaija_tui.storage.tickets import Ticket, TicketFile, held_ticket, new_ticket
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.lobby import Lobby
from mustamaija_tui.table.updates import Changed, Moved, Notice, Reacted, Reset, Update
from mustamaija_tui.text.errors import Refusal, os_reason, refusal_text
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.network import (
    ASKING_FOR_SEAT,
    connection_failure,
    dismissal,
    farewell,
    lost_connection,
)
from mustamaija_tui.text.reactions import REACTION_LABELS

_PAUSES = (0.05, 0.1, 0.2, 0.5, 1, 2, 3)
_FIRST_TRIES = 4
_MANY_TRIES = 15  # About half a minute of them.
_BREAKS = (ConnectionClosed, InvalidMessage, ConnectionResetError, Broken)


async def join_table(
    text: str,
    name: str | None = None,
    watch: bool = False,
    usual_name: str = "",
    waiting: Callable[[str], None] = lambda _words: None,
) -> "RemoteClient":
    """Raises `Refusal`. Whoever has sat at the table before gets the same seat back."""
    address, token = parse_address(text), seat_token(text)
    name = None if name is None else clean_name(name)
    old = None if watch else held_ticket(address.invitation, name, token)
    file = old or new_ticket(Ticket("", name or clean_name(usual_name), watch))
    ticket = file.ticket
    ticket.address = str(address)
    ticket.name, ticket.token = name or ticket.name, token or ticket.token
    file.save()  # Before the host knows the token, so that no moment's crash strands the seat.
    guest = RemoteClient(ticket, file)
    try:
        await guest.join(waiting)
    except Refusal as refusal:
        if not old and refusal.code != "unanswered":  # Then the host may have given a seat.
            file.delete()
        raise
    return guest


class RemoteClient(TableClient):
    """Finished games go into the History only where there is a ticket `file`."""

    started = False

    def __init__(self, ticket: Ticket, file: TicketFile | None = None) -> None:
        self.ticket, self._file = ticket, file
        self._address = parse_address(ticket.address)
        self._up: tuple[ClientConnection, Channel] | None = None
        self._asked_for_seat = False
        self._answered = asyncio.Event()
        self._mirror: Mirror | None = None
        self._timeline = 0
        self._unconfirmed: Move | None = None
        self._held_back: tuple[Mirror, Update] | None = None

    async def join(self, waiting: Callable[[str], None] = lambda _words: None) -> None:
        """Raises `Refusal`. `waiting` is told if the host must first agree, which takes a while."""
        self._waiting = waiting
        self._task = asyncio.create_task(self._stay())
        self._task.add_done_callback(lambda _task: self._answered.set())
        try:
            await self._answered.wait()
        except asyncio.CancelledError:
            self.leave()
            raise
        if self._task.done():
            raise self._task.result()

    def leave(self) -> None:
        self._task.cancel()
        if self._file:
            self._file.release()

    async def run(self, pause: Callable[[], float]) -> None:
        if self._file and self._file.failure and self.seats:
            message = N_("Your seat is kept only while this program runs: {why}.")
            self.tell(Notice(partial(_, message, why=os_reason(self._file.failure))))
        try:
            await self._task
        finally:
            self.leave()

    @property
    def view(self) -> View:
        return self._game.view

    @property
    def events(self) -> Events:
        return self._game.events

    @property
    def score(self) -> Match:
        view, match = self.view, self._game.match
        return match if view.loser is None else match.after((*view.out, view.loser))

    @property
    def finished_record(self) -> Record | None:
        return self._mirror.record if self._mirror else None

    def send(self, move: Move) -> None:
        """A move that the host has not confirmed is sent again after a break."""
        check_move(self.view, move)
        if self.sending:
            raise Refusal(_("Your move is on its way to the host."))
        self._await_confirmation(move)

    def request(self, request: str, level: str = "") -> None:
        if self.delay:
            raise Refusal(self.delay())
        self._post(wire.Ask(request))

    @property
    def _game(self) -> Mirror:
        if not self._mirror:
            raise ValueError("the game has not begun")
        return self._mirror

    async def _stay(self) -> Refusal:
        refusal = await self._keep_connected()
        if self._file:
            self._file.release()
        self.tell(Notice(refusal.__str__, refusal.code, final=True))
        return refusal

    def _await_confirmation(self, move: Move | None) -> None:
        self._unconfirmed, self.sending = move, move is not None
        if move is not None and not self.delay:
            self._post(wire.Play(self._timeline, len(self.view.history) + 1, str(move)))

    def _receive(self, report: wire.Report) -> None:
        match report:
            case Lobby():
                self._lobby_told(report)
            case wire.Waiting():
                self._waiting(_(ASKING_FOR_SEAT))
            case _ if not self.lobby:
                raise ValueError("the lobby comes first")
            case wire.Story():
                self._story_told(report, Mirror.of(report, self.lobby))
            case wire.Played():
                mirror = self._game.after(report)
                self._show(mirror, Moved(mirror.events[len(self.events) :]))
            case wire.Finished():
                self._finished(report.game, read_finished(report))
            case wire.Reaction(seat, kind) if kind in REACTION_LABELS and seat < len(self.players):
                self.tell(Reacted(seat, kind))
            case wire.Refused(code, cards):
                self._await_confirmation(None)
                self.tell(Notice(partial(refusal_text, code, cards), code))

    def _lobby_told(self, lobby: Lobby) -> None:
        if self.lobby and (lobby.you, len(lobby.seats)) != (self.viewer, len(self.players)):
            raise ValueError("the guest's seat has changed")
        self.lobby, self.viewer = lobby, lobby.you
        self.seats = () if lobby.you is None else (lobby.you,)
        self._answered.set()
        if not self.started:  # In a game, the line is not whole again until the story has come.
            self.delay = None
        self.tell(Changed())

    def _story_told(self, story: wire.Story, mirror: Mirror) -> None:
        known, was_lost = self._mirror, self.delay
        self._timeline, self.delay = story.timeline, None
        if not known or known.game != mirror.game:
            self._show(mirror, Reset("deal"))
        elif known.events == mirror.events:  # Nothing was missed, so a half-built move stays too.
            self._await_confirmation(self._unconfirmed)
        else:
            self._show(mirror, Reset("undo" if len(mirror.events) < len(known.events) else None))
        if was_lost:
            self.tell(Notice(partial(_, N_("Connected again."))))

    def _show(self, mirror: Mirror, update: Update) -> None:
        """A player is shown the end only with its record, which the result needs."""
        waits = mirror.view.phase == "over" and self.seats and not mirror.record
        self._held_back = (mirror, update) if waits else None
        if not waits:
            self._mirror, self.started = mirror, True
            self._await_confirmation(None)
            self.tell(update)

    def _finished(self, game: int, record: Record) -> None:
        ending = self._held_back if self._held_back and self._held_back[0].game == game else None
        mirror = ending and ending[0].with_record(record)
        try:
            if self._file:
                self._file.keep(game, record)
        except OSError as error:
            message = N_("This game is not being saved: {why}.")
            self.tell(Notice(partial(_, message, why=os_reason(error))))
        if ending and mirror:
            self._show(mirror, ending[1])

    # The encrypted line to the host, which mends itself when it breaks.

    def _post(self, request: wire.Request) -> None:
        if self._up:
            connection, channel = self._up
            broadcast([connection], channel.seal(wire.encode(request)))

    async def _keep_connected(self) -> Refusal:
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
                self.delay = partial(lost_connection, for_long=not was_up)
                self.tell(Notice(self.delay))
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
                self._asked_for_seat, ticket = True, self.ticket
                join = wire.Join(ticket.token, ticket.name, ticket.watch, ticket.kept)
                await connection.send(channel.seal(wire.encode(join)))
                while not (lines := channel.unseal(await connection.recv(decode=False))):
                    pass
            self._up = connection, channel
            while True:
                for line in lines:
                    self._read(line)
                lines = channel.unseal(await connection.recv(decode=False))

    def _read(self, line: bytes) -> None:
        """A report that cannot be true ends the line."""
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
