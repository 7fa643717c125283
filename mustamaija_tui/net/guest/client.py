"""A client of a table on another machine."""

import asyncio
from collections.abc import Callable

from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.rules import OPTIONS
from mustamaija_tui.engine.view import View
from mustamaija_tui.net import protocol as wire
from mustamaija_tui.net.address import parse_address
from mustamaija_tui.net.guest.mirror import Mirror, read_finished
from mustamaija_tui.net.guest.reconnecting_socket import ReconnectingSocket
from mustamaija_tui.storage.record import Match, Player, Record
from mustamaija_tui.storage.tickets import Ticket, TicketFile
from mustamaija_tui.table.client import TableClient
from mustamaija_tui.table.updates import Moved, Notice, Reset, SeatsChanged, UndoAsked, Update
from mustamaija_tui.text.errors import Refusal, os_reason
from mustamaija_tui.text.language import _, current_language, speaking
from mustamaija_tui.text.network import farewell, lost_connection, refusal_text


class RemoteClient(TableClient):
    """After `join`, `lobby` tells who sits where. The first `Reset` says that the game is on.

    Finished games go into the History only where there is a ticket `file`. While the guest is
    `benched`, the computer has their seat, until they `come_back`.
    """

    lobby: wire.Seats
    language: str | None = None  # For a guest who reads another than this program's.

    def __init__(self, ticket: Ticket, file: TicketFile | None = None) -> None:
        self.ticket = ticket
        self._file = file
        self._socket = ReconnectingSocket(
            parse_address(ticket.address), self._hello, self._translated, self._lost
        )
        self._admitted = asyncio.Event()
        self._mirror: Mirror | None = None
        self._timeline = 0
        self.unconfirmed: Move | None = None
        self._held_back: Update | None = None
        self._offline = False
        self.long_lost = False
        self.benched = False
        self._coming_back = asyncio.Event()

    async def join(self, waiting: Callable[[str], None] = lambda _words: None) -> None:
        """Raises `Refusal`. `waiting` is told if the host must first agree, which takes a while."""
        self._waiting = waiting
        self._task = asyncio.create_task(self._stay())
        self._task.add_done_callback(self._hung_up)
        try:
            await self._admitted.wait()
        except asyncio.CancelledError:
            self.leave()
            raise
        if self._task.done():
            raise self._task.result()

    async def ended(self) -> Refusal:
        """Wait until the host has sent this guest away, and say why."""
        return await asyncio.shield(self._task)

    def leave(self) -> None:
        self._task.cancel()
        self._hung_up(self._task)

    def come_back(self) -> None:
        self._coming_back.set()

    async def run(self, pause: Callable[[], float]) -> None:
        self.tell(Notice(str(await self._task), final=True))

    @property
    def started(self) -> bool:
        return self._mirror is not None and self._held_back is None

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.lobby.seats)

    @property
    def view(self) -> View:
        return self._game.view

    @property
    def events(self) -> Events:
        return self._game.events

    @property
    def score(self) -> Match:
        losses = (n + (seat == self.view.loser) for seat, n in enumerate(self._game.losses))
        return Match(tuple(losses), self.lobby.target)

    @property
    def away(self) -> frozenset[int]:
        gone = (seat for seat, told in enumerate(self.lobby.seats) if told.state == "away")
        return frozenset((*gone, *(self.seats if self._offline else ())))

    @property
    def finished_record(self) -> Record | None:
        return self._game.record

    @property
    def allows_undo(self) -> bool:
        return self.lobby.undo

    @property
    def allows_hints(self) -> bool:
        return self.lobby.hints

    def send(self, move: Move) -> None:
        """A move that the host has not confirmed is sent again after a break."""
        check_move(self.view, move)
        if self.benched:
            raise Refusal(farewell("seat_given"))
        if self.unconfirmed:
            raise Refusal(_("Your move is on its way to the host."))
        self.unconfirmed = move
        self._send_unconfirmed()

    def check_undo(self) -> None:
        if not self.seats:
            raise Refusal(refusal_text("no_seat"))
        if not self.allows_undo:
            raise Refusal(refusal_text("undo_off"))
        if self.view.phase == "over":
            raise Refusal(refusal_text("game_over"))
        if all(turn.seat != self.viewer for turn in self.view.history):
            raise Refusal(refusal_text("nothing_to_undo"))

    def undo(self) -> None:
        self.check_undo()
        self._ask(wire.Undo())

    def vote(self, agree: bool) -> None:
        self._socket.post(wire.Vote(agree))

    def redo(self) -> None:
        raise Refusal(_("There is no redo between machines: make the move again."))

    def note_hint(self) -> None:
        if not self.allows_hints:
            raise Refusal(refusal_text("hints_off"))
        self._ask(wire.Hint())

    def play_again(self) -> None:
        self._ask(wire.Again())

    @property
    def _game(self) -> Mirror:
        if not self._mirror:
            raise ValueError("the game has not begun")
        return self._mirror

    async def _stay(self) -> Refusal:
        while (refusal := await self._socket.keep()).code == "seat_given":
            self.benched = self._offline = True
            self._coming_back.clear()
            self.tell(UndoAsked(None))
            self.tell(SeatsChanged())
            await self._coming_back.wait()
            self.benched = False
        return refusal

    def _ask(self, request: wire.Request) -> None:
        if not self.seats:
            raise Refusal(refusal_text("no_seat"))
        if self._task.done() and not self._task.cancelled():
            raise self._task.result()
        if self.benched:
            raise Refusal(farewell("seat_given"))
        if not self._socket.up:
            raise Refusal(lost_connection(self.long_lost))
        self._socket.post(request)

    def _send_unconfirmed(self) -> None:
        if self.unconfirmed and not self._offline:
            self._socket.post(
                wire.Play(self._timeline, self._game.next_move, str(self.unconfirmed))
            )

    def _hello(self) -> wire.Hello:
        ticket, invitation = self.ticket, self._socket.address.invitation
        who = ticket.token, ticket.name, ticket.watch, ticket.kept
        return wire.Hello(wire.VERSION, invitation, *who, options=tuple(OPTIONS), waits=True)

    def _translated(self, report: wire.Report) -> None:
        with speaking(self.language or current_language()):
            self._receive(report)

    def _receive(self, report: wire.Report) -> None:
        if isinstance(report, wire.Seats):
            self._seats_reported(report)
        elif isinstance(report, wire.Waiting):
            self._waiting(_("The host is being asked to give you your seat back…"))
        elif not self._admitted.is_set():
            raise ValueError("the seats come first")
        match report:
            case wire.Story():
                self._story_told(report)
            case wire.Played():
                told = len(self.events)
                self._mirror, self.unconfirmed = self._game.after(report), None
                self._announce(Moved(self.events[told:]))
            case wire.Finished():
                self._finished(report)
            case wire.Poll(seat) if (seat or 0) < len(self.players):
                self.tell(UndoAsked(seat))
            case wire.Refused(code, cards):
                self.unconfirmed = None
                self.tell(Notice(refusal_text(code, cards)))

    def _seats_reported(self, report: wire.Seats) -> None:
        if (report.you or 0) >= len(report.seats):
            raise ValueError("no such seat")
        if self._mirror and (report.you, len(report.seats)) != (self.viewer, len(self.players)):
            raise ValueError("the seats changed in mid-game")
        self.lobby, self.viewer = report, report.you
        self.seats = () if report.you is None else (report.you,)
        self._offline = self._offline and self._mirror is not None  # Until the story has come.
        self.long_lost = False
        self._admitted.set()
        self.tell(SeatsChanged())

    def _story_told(self, story: wire.Story) -> None:
        mirror, known = Mirror.of(story, self.lobby), self._mirror
        was_offline, self._offline, self._timeline = self._offline, False, story.timeline
        if known and (known.game, known.events) == (mirror.game, mirror.events):
            self._send_unconfirmed()  # Nothing was missed, so a half-built move may stay too.
        else:
            self._mirror, self.unconfirmed = mirror, None
            self._announce(Reset())
        if was_offline:
            self.tell(SeatsChanged())
            self.tell(Notice(_("Connected again.")))

    def _announce(self, update: Update) -> None:
        """A player hears of the end once its record is here, as the game-over screen needs it."""
        waits = self.view.phase == "over" and self.seats and not self.finished_record
        self._held_back = update if waits else None
        if not waits:
            self.tell(update)

    def _finished(self, report: wire.Finished) -> None:
        record = read_finished(report)
        if report.game == self._game.game:
            self._mirror = self._game.with_record(record)
        try:
            if self._file:
                self._file.keep(report.game, record)
        except OSError as error:
            self.tell(Notice(_("This game is not being saved: {why}.", why=os_reason(error))))
        if self._held_back:
            self._announce(self._held_back)

    def _lost(self, for_long: bool) -> None:
        self._offline, self.long_lost = True, for_long
        self.tell(UndoAsked(None))
        self.tell(SeatsChanged())
        self.tell(Notice(lost_connection(for_long)))

    def _hung_up(self, _task: object) -> None:
        self._admitted.set()
        if self._file:
            self._file.release()
