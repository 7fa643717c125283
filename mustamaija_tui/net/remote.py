"""A guest's client of a table on another machine.

The host sends reports: the lobby, a "story" with the whole game so far, and then each move. The
guest builds its own copy of the game from them, the `Mirror`. A ticket holds the secret token that
gets the guest their seat back.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from websockets import ConnectionClosed, InvalidMessage, WebSocketException
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import broadcast

from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.net import protocol as wire
from mustamaija_tui.net.address import parse_address, seat_token
from mustamaija_tui.net.encryption import Broken, Channel, GuestChannel, WrongHost
from mustamaija_tui.net.invitation import pin_in, secret_in
from mustamaija_tui.net.limits import REPORT_BYTES, Limits
from mustamaija_tui.net.mirror import Mirror, read_finished
from mustamaija_tui.net.old_tables import old_ticket_proofs
from mustamaija_tui.net.seats import clean_name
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

_PAUSES = (0.05, 0.1, 0.2, 0.5, 1, 2, 3)  # Seconds between tries to connect. The last repeats.
_FIRST_TRIES = 4  # How many times to try a table that has never answered.
_MANY_TRIES = 15  # After so many, about half a minute, the player is told that it is taking long.
# Errors which show that something did answer, so that another try may work.
_WORTH_RETRYING = (ConnectionClosed, InvalidMessage, ConnectionResetError, Broken)


async def join_table(
    text: str,
    name: str | None = None,
    watch: bool = False,
    usual_name: str = "",
    waiting: Callable[[str], None] = lambda _words: None,
) -> "RemoteClient":
    """Join the table at the address in `text`. Raises `Refusal`.

    The guest is the person called `name`, or else `usual_name`. If that person has sat at the table
    before, their saved ticket gets them the same seat back. If the host must first approve the
    guest, `waiting` is called with a message to show.
    """
    address = parse_address(text)
    token = seat_token(text)  # Only an address that opens one particular seat has a token.
    name = clean_name(name or "") or clean_name(usual_name)
    saved_file = None if watch else held_ticket(address.invitation, name, token)
    file = saved_file or new_ticket(Ticket(str(address), name, watch))
    ticket = file.ticket
    ticket.address = str(address)
    if token:
        ticket.token = token
    elif not watch:
        # A ticket from an older version may be for this table, but only the host can tell.
        ticket.old_tickets |= old_ticket_proofs(name, address.invitation)
    file.save()  # The token is saved before the host gets it, so a crash cannot lose the seat.
    guest = RemoteClient(ticket, file)
    try:
        await guest.join(waiting)
    except Refusal as refusal:
        # A new ticket is useless now, unless the host gave a seat and only its answer was lost.
        if not saved_file and refusal.code != "unanswered":
            file.delete()
        raise
    return guest


class _Ending(NamedTuple):
    """The end of a game, held back until its record arrives."""

    mirror: Mirror
    update: Update


class RemoteClient(TableClient):
    """A guest's client of a table on another machine. It reconnects by itself.

    Finished games go into the History only if the ticket has a `file`.
    """

    started = False

    def __init__(self, ticket: Ticket, file: TicketFile | None = None) -> None:
        self.ticket = ticket
        self._file = file
        self._address = parse_address(ticket.address)
        self._link: tuple[ClientConnection, Channel] | None = None  # None when disconnected.
        self._asked_for_seat = False  # Whether a request to join has ever been sent.
        self._answered = asyncio.Event()  # Set once the guest has been let in or refused.
        self._mirror: Mirror | None = None  # The game on show. None before the first deal.
        # The number of the latest story. Moves carry it, so that the host can reject stale ones.
        self._timeline = 0
        self._pending_move: Move | None = None  # A move that the host has not yet answered.
        self._held_back: _Ending | None = None
        # A lobby that belongs to a game that is not on show yet. It is applied with that game.
        self._next_lobby: Lobby | None = None

    async def join(self, waiting: Callable[[str], None] = lambda _words: None) -> None:
        """Connect, and wait until the host lets the guest in. Raises `Refusal`.

        If the host must first approve the guest, `waiting` is called with a message to show.
        """
        self._waiting = waiting
        self._task = asyncio.create_task(self._run_connection())
        self._task.add_done_callback(lambda _task: self._answered.set())
        try:
            await self._answered.wait()
        except asyncio.CancelledError:
            self.leave()
            raise
        if self._task.done():  # The task ends only with a refusal, which it returns.
            raise self._task.result()

    def leave(self) -> None:
        """Disconnect, and unlock the ticket's file so that another run can use the seat."""
        self._task.cancel()
        if self._file:
            self._file.release()

    async def run(self, pause: Callable[[], float]) -> None:
        """Wait until the connection ends for good. First warn if the ticket could not be saved."""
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
        """The match's score, which includes the current game once that has a loser."""
        view = self.view
        match = self._game.match
        return match if view.loser is None else match.after((*view.out, view.loser))

    @property
    def finished_record(self) -> Record | None:
        return self._mirror.record if self._mirror else None

    def send(self, move: Move) -> None:
        """Send a move to the host. If the connection is lost, it is sent again on reconnecting."""
        check_move(self.view, move)
        if self.sending:
            raise Refusal(_("Your move is on its way to the host."))
        self._set_pending_move(move)

    def request(self, request: str, level: str = "") -> None:
        self._post_or_refuse(wire.Ask(request))

    def vote(self, poll: int, agree: bool) -> None:
        self._post_or_refuse(wire.Vote(poll, agree))

    def _post_or_refuse(self, request: wire.Request) -> None:
        """Send a request to the host, or raise `Refusal` while the connection is lost."""
        if self.connection_trouble:
            raise Refusal(self.connection_trouble())
        self._post(request)

    @property
    def _game(self) -> Mirror:
        """The game on show. Raises `ValueError` before the first deal."""
        if not self._mirror:
            raise ValueError("the game has not begun")
        return self._mirror

    async def _run_connection(self) -> Refusal:
        """Stay connected for as long as possible. Then announce why it ended, and return that."""
        refusal = await self._keep_connected()
        if self._file:
            self._file.release()
        self.tell(Notice(refusal.__str__, refusal.code, final=True))
        return refusal

    def _set_pending_move(self, move: Move | None) -> None:
        """Remember the move that the host has yet to confirm, and send it if connected.

        None means that no move is waiting any more.
        """
        self._pending_move = move
        self.sending = move is not None
        if move is not None and not self.connection_trouble:
            number = len(self.view.history) + 1
            self._post(wire.Play(self._timeline, number, str(move)))

    def _receive(self, report: wire.Report) -> None:
        """Act on one report from the host. An impossible report raises `ValueError`."""
        match report:
            case Lobby():
                self._receive_lobby(report)
            case wire.Waiting():
                self._waiting(_(ASKING_FOR_SEAT))
            case wire.Recognised(kept):
                # The games that were saved under an old ticket need not be saved again.
                self.ticket.kept = max(self.ticket.kept, kept)
            case _ if not self.lobby:
                raise ValueError("the lobby comes first")
            case wire.Story():
                self._receive_story(report, Mirror.of(report, self._next_lobby or self.lobby))
            case wire.Played() | wire.Finished() if self._next_lobby and not self._held_back:
                # After the lobby of a new game, that game's story must come before any move.
                raise ValueError("new seats come with their game's story")
            case wire.Played():
                mirror = self._game.after(report)
                new_events = mirror.events[len(self.events) :]
                self._show(mirror, Moved(new_events))
            case wire.Finished():
                self._receive_record(report.game, read_finished(report))
            case wire.Reaction(seat, kind) if kind in REACTION_LABELS and seat < len(self.players):
                self.tell(Reacted(seat, kind))
            case wire.Refused(code, cards):
                self._set_pending_move(None)
                self.tell(Notice(partial(refusal_text, code, cards), code))

    def _receive_lobby(self, lobby: Lobby) -> None:
        """Take in a new lobby from the host.

        If its seats do not match the game on show, it is set aside until its own game is shown.
        """
        is_before_first_deal = lobby.game == 0
        if self.started and is_before_first_deal:
            # While this guest was away, the table ended their game and started over.
            raise dismissal("closed")
        if self._mirror and not self._fits_game_on_show(lobby):
            self._next_lobby = lobby
            return
        self._apply_lobby(lobby)
        self._answered.set()
        if not self.started:  # During a game, the trouble is over only when the story arrives.
            self.connection_trouble = None
        self.tell(Changed())

    def _fits_game_on_show(self, lobby: Lobby) -> bool:
        """Whether the lobby is of the game on show, with this guest in the same seat."""
        return (
            lobby.game == self._game.game
            and lobby.you == self.viewer
            and len(lobby.seats) == len(self.players)
        )

    def _apply_lobby(self, lobby: Lobby) -> None:
        """Make this the current lobby, and take the seat that it gives to this guest."""
        self._next_lobby = None
        self.lobby = lobby
        self.viewer = lobby.you
        self.seats = () if lobby.you is None else (lobby.you,)

    def _receive_story(self, story: wire.Story, mirror: Mirror) -> None:
        """Take in a whole game, which the host sends after a deal, an undo or a reconnection."""
        previous = self._mirror
        was_lost = self.connection_trouble is not None
        self._timeline = story.timeline
        self.connection_trouble = None
        if not previous or previous.game != mirror.game:
            self._show(mirror, Reset("deal"))
        elif previous.events == mirror.events:
            # Nothing was missed, so the screen is not reset. A pending move is sent again.
            self._set_pending_move(self._pending_move)
        else:
            undone = len(mirror.events) < len(previous.events)
            self._show(mirror, Reset("undo") if undone else Reset())
        if was_lost:
            self.tell(Notice(partial(_, N_("Connected again."))))

    def _show(self, mirror: Mirror, update: Update) -> None:
        """Make `mirror` the game on show, and announce the `update`.

        A player's result screen needs the game's record. So a finished game is held back until its
        record has arrived.
        """
        is_player = mirror.view.seat is not None  # A spectator is never sent the record.
        if mirror.view.phase == "over" and is_player and not mirror.record:
            self._held_back = _Ending(mirror, update)
            return
        if self._next_lobby:  # This game's seats arrived while the previous game was on show.
            self._apply_lobby(self._next_lobby)
        self._held_back = None
        self._mirror = mirror
        self.started = True
        self._set_pending_move(None)
        self.tell(update)

    def _receive_record(self, game: int, record: Record) -> None:
        """Save a finished game's record. If that game's end was held back for it, show the end."""
        ending = self._held_back
        if ending and ending.mirror.game == game:
            mirror = ending.mirror.with_record(record)  # An untrue record raises, and is not kept.
            self._save_record(game, record)
            self._show(mirror, ending.update)
        else:
            self._save_record(game, record)

    def _save_record(self, game: int, record: Record) -> None:
        """Save a finished game in the History, if this guest has a ticket file."""
        if not self._file:
            return
        try:
            self._file.keep(game, record)
        except OSError as error:
            message = N_("This game is not being saved: {why}.")
            self.tell(Notice(partial(_, message, why=os_reason(error))))

    # The encrypted connection to the host, and reconnecting.

    def _post(self, request: wire.Request) -> None:
        """Send a request if the connection works. Otherwise the request is dropped."""
        if self._link:
            connection, channel = self._link
            if channel.open:
                # Unlike `send`, `broadcast` needs no `await`.
                broadcast([connection], channel.seal(wire.encode(request)))

    async def _keep_connected(self) -> Refusal:
        """Connect again after every lost connection, and return the reason for giving up.

        A table that has never answered gets a few tries. Once a connection has worked, the tries go
        on until the host refuses the guest.
        """
        has_ever_connected = False
        failures_in_a_row = 0
        while True:
            try:
                await self._converse()  # This ends only by raising.
            except Refusal as refusal:
                return refusal
            except WrongHost:
                return dismissal("table_gone" if has_ever_connected else "wrong_invitation")
            except (OSError, EOFError, ValueError, WebSocketException) as error:
                failure = error
            finally:
                was_connected = self._link is not None  # The link is set once the host answers.
                self._link = None
            if was_connected:
                has_ever_connected = True
                failures_in_a_row = 0
            failures_in_a_row += 1
            may_yet_work = isinstance(failure, _WORTH_RETRYING) and failures_in_a_row < _FIRST_TRIES
            if not (has_ever_connected or may_yet_work):
                code = "unanswered" if self._asked_for_seat else "unreachable"
                return Refusal(connection_failure(failure, self._address.machine), code)
            # The player is told when the connection drops, and once more after many failed tries.
            if was_connected or failures_in_a_row == _MANY_TRIES:
                self.connection_trouble = partial(lost_connection, for_long=not was_connected)
                self.tell(Notice(self.connection_trouble))
            await asyncio.sleep(_pause_after(failures_in_a_row))

    async def _converse(self) -> None:
        """Connect once, ask to join, and read the host's reports until an error ends it."""
        limits = Limits()
        channel = GuestChannel(pin_in(self._address.invitation), longest_line=REPORT_BYTES)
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
                lines = await self._ask_to_join(connection, channel)
            self._link = connection, channel
            while True:
                for line in lines:
                    self._read(line)
                lines = channel.unseal(await connection.recv(decode=False))

    async def _ask_to_join(self, connection: ClientConnection, channel: Channel) -> list[bytes]:
        """Send the invitation's secret and a request to join. Returns the host's first reports."""
        self._asked_for_seat = True
        ticket = self.ticket
        knock = wire.Knock(secret_in(self._address.invitation), ticket.old_tickets)
        join = wire.Join(ticket.token, ticket.name, ticket.watch, ticket.kept)
        # Both go in one message, because a host hangs up at once after a wrong secret.
        sealed = channel.seal(wire.encode(knock)) + channel.seal(wire.encode(join))
        await connection.send(sealed)
        lines: list[bytes] = []
        while not lines:
            lines = channel.unseal(await connection.recv(decode=False))
        return lines

    def _read(self, line: bytes) -> None:
        """Act on one report. A goodbye, or a report that cannot be true, raises `Refusal`."""
        try:
            report = wire.decode(line, wire.Report)
            if isinstance(report, wire.Bye):
                raise dismissal(report.code)
            self._receive(report)
        except ValueError as error:
            message = _("The host sent something that no game of Mustamaija could.")
            raise Refusal(message, "bad_host") from error


def _pause_after(failures: int) -> float:
    """The seconds to wait after this many failed tries in a row. The last pause repeats."""
    return _PAUSES[failures - 1] if failures <= len(_PAUSES) else _PAUSES[-1]


async def _shake_hands(connection: ClientConnection, channel: Channel) -> None:
    """Say hello, and carry out the TLS handshake. Raises `WrongHost` if the pin differs."""
    await connection.send(wire.encode(wire.Hello(wire.VERSION)))
    channel.unseal(b"")  # This makes TLS write its first message.
    while not channel.open:
        broadcast([connection], channel.outgoing())
        answer = await connection.recv()
        if isinstance(answer, bytes):
            channel.unseal(answer)
            continue
        # TLS comes as bytes. A text message can only be the host's unencrypted goodbye.
        bye = wire.decode(answer, wire.Bye)
        if bye.code == "version":
            raise Refusal(farewell("version", bye.protocol, wire.VERSION), "version")
        # Anyone could have sent an unencrypted goodbye, so it only counts as a broken connection.
        raise Broken
