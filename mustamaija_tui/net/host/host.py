"""A hosted table: its lobby, its guests and the one `Table` that judges their moves."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from mustamaija_tui.engine.rules import later_options
from mustamaija_tui.net import protocol as wire
from mustamaija_tui.net.host.connection import Connection
from mustamaija_tui.net.host.consent import NextGame, UndoPoll
from mustamaija_tui.net.host.delivery import Delivery
from mustamaija_tui.net.host.seating import claimed_seat, name_seat, open_seat, players_of, seat_of
from mustamaija_tui.net.host.session import GuestSession
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.net.protocol import Declined
from mustamaija_tui.storage.hosted_tables import Holder, TableFile
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.table.computers import STAND_IN
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.table.pacing import play_computers
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Listener, Moved, Notice, Reset, SeatsChanged, Update
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.network import UNKNOWN_RULE


class Host:
    """`table` is None in the lobby. `listeners` hear the table's updates, and the lobby's.

    `notices` are for the host alone, such as a full disk. Some come before anyone listens.
    `claims` are newcomers who ask for the seat of someone away, and wait for `settle_claim`.
    """

    def __init__(self, file: TableFile, pause: Callable[[], float], limits: Limits) -> None:
        self.file = file
        self.hosted = file.hosted
        self.limits = limits
        self.table: Table | None = None
        self.listeners: list[Listener] = []
        self.notices: list[Notice] = []
        self.claims: dict[int, GuestSession] = {}
        self.pause = pause
        self._sessions: list[GuestSession] = []
        self._delivery = Delivery(self.hosted, limits.missed_records)

    def open(self) -> None:
        if self.file.record:
            self._set_table(self.file.record)
        else:
            self._lobby_changed()

    def close(self) -> None:
        self.clear_table()
        self.file.release()

    @property
    def started(self) -> bool:
        return self.table is not None

    def seated(self) -> dict[int, GuestSession]:
        return {session.seat: session for session in self._sessions if session.seat is not None}

    def knows(self, token: str) -> bool:
        return seat_of(self.hosted, token) is not None

    def seats(self) -> tuple[wire.SeatReport, ...]:
        players = self.table.record.players if self.table else players_of(self.hosted)
        return tuple(
            wire.SeatReport.of(player, self._state(seat, player))
            for seat, player in enumerate(players)
        )

    def away(self) -> dict[int, str]:
        """The seats whose holders are not here, with their names."""
        return {seat: told.name for seat, told in enumerate(self.seats()) if told.state == "away"}

    # What the host decides.

    def start(self) -> None:
        hosted = self.hosted
        if self.table:
            return
        if any(seat.state == "open" for seat in self.seats()):
            raise Refusal(_("A seat is still open: wait for a guest, or give it to the computer."))
        self.file.new_game()
        self._set_table(
            new_game(players_of(hosted), hosted.rules, target=hosted.target, secret=True)
        )

    def offer_seat(self, seat: int, kind: str) -> None:
        """In the lobby: empty the seat, for another person or for a computer level."""
        if self.table:
            return
        self.settle_claim(seat, agree=False)
        self.hosted.holders.pop(seat, None)
        self.hosted.players[seat] = Player("", kind)
        if session := self.seated().get(seat):
            self._dismiss(session, "removed")
        self._lobby_changed()

    def hand_over(self, seat: int) -> None:
        """The computer plays the seat until its holder joins again."""
        if not self.table:
            return
        if session := self.seated().get(seat):
            self._dismiss(session, "seat_given")
            self.table.set_away(seat, True)
        self.table.seat(seat, replace(self.table.record.players[seat], kind=STAND_IN))

    def settle_claim(self, seat: int, agree: bool, refusal: str = "not_approved") -> None:
        """Agreeing ties the seat to the newcomer's device, and the lost one opens it no more."""
        session = self.claims.pop(seat, None)
        if session and agree:
            holder, token = self.hosted.holders[seat], session.hello.token
            self.hosted.holders[seat] = Holder(token, holder.name)
            self._delivery.redirect(holder.token, token)
            with suppress(OSError):  # The table has said so, or will at the next move.
                self.file.save(self.file.record)
            self._enter(session, seat)
        elif session:
            session.connection.dismiss(refusal)
            self._tell(SeatsChanged())

    def clear_table(self) -> None:
        """Send everyone away and stop the game."""
        while self.claims:
            self.claims.popitem()[1].connection.dismiss("closed")
        for session in tuple(self._sessions):
            self._dismiss(session, "closed")
        if self.table:
            self._computers.cancel()
            self._next_game.cancel()
            self.table.close()
            self.table = None

    # What guests do. These raise `Declined`.

    def admit(self, connection: Connection, hello: wire.Hello) -> GuestSession:
        for option in later_options(self.hosted.rules):
            if option not in hello.options:  # Its program would play on as if there were none.
                raise Declined(UNKNOWN_RULE + option)
        session = GuestSession(connection, self._delivery, hello)
        if hello.watch:
            self._enter(session, None)
        elif (seat := seat_of(self.hosted, hello.token)) is not None:
            if hello.name and not self.table:
                name_seat(self.hosted, seat, hello.token, hello.name)
            self._enter(session, seat)
        elif not self.table and (seat := open_seat(self.hosted, hello.name)) is not None:
            name_seat(self.hosted, seat, hello.token, hello.name)
            self._enter(session, seat)
        else:
            self._claim(session)
        return session

    def drop(self, session: GuestSession) -> None:
        if session in self._sessions:
            self._sessions.remove(session)
            session.stand()
            self._presence_changed(session.seat)
        elif session in self.claims.values():
            self.claims = {seat: other for seat, other in self.claims.items() if other != session}
            self._tell(SeatsChanged())

    def handle(self, session: GuestSession, request: wire.Request) -> None:
        if session.seat is None:
            raise Declined("no_seat")
        if not self.table:
            raise Declined("not_started")
        match request:
            case wire.Play():
                session.play(request)
            case wire.Undo():
                self._undo_poll.ask(session.seat)
            case wire.Vote(agree):
                self._undo_poll.vote(session.seat, agree)
            case wire.Again():
                self._next_game.ask(session.seat)
            case wire.Hint() if self.table.allows_hints:
                self.table.note_hint()
            case wire.Hint():
                raise Declined("hints_off")

    def _enter(self, session: GuestSession, seat: int | None) -> None:
        for old in tuple(self._sessions):
            if (old.hello.token, old.seat) == (session.hello.token, seat):
                self._dismiss(old, "replaced")
        if seat is None and self._spectators >= self.limits.spectators:
            raise Declined("too_many_spectators")
        if seat in self.claims:  # Its holder has come back.
            self.claims.pop(seat).connection.dismiss("not_approved")
        session.seat = seat
        self._sessions.append(session)
        if self.table and seat is not None and not self.table.record.players[seat].human:
            self.table.seat(seat, replace(self.table.record.players[seat], kind="human"))
        self._presence_changed(seat)
        if self.table:
            session.sit(self.table)
        session.send_records(session.hello.kept)

    def _claim(self, session: GuestSession) -> None:
        """A name only tells which seat is meant: the host decides who gets it."""
        if not session.hello.waits:
            raise Declined("table_full")
        seat = claimed_seat(session.hello.name, self.away())
        if earlier := self.claims.get(seat):
            if earlier.hello.token != session.hello.token:
                raise Declined("not_approved")
            earlier.connection.dismiss("replaced")
        self.claims[seat] = session
        session.connection.post(wire.Waiting())
        self._tell(SeatsChanged())

    def _state(self, seat: int, player: Player) -> wire.SeatState:
        if seat in self.seated():
            return "ready" if self.table and seat in self._next_game.ready else "here"
        if seat in self.hosted.holders:
            return "away"
        return "open" if player.human else "here"

    def _set_table(self, record: Record) -> None:
        hosted = self.hosted
        table = self.table = Table(
            record,
            [self.file],
            allows_undo=hosted.allows_undo,
            allows_hints=hosted.allows_hints,
            secret_deals=True,
        )
        self._undo_poll = UndoPoll(table, self.seated, self.limits)
        self._next_game = NextGame(table, self.seated, self.limits)
        table.listeners.append(self._hear)
        table.open()
        for seat in hosted.holders:
            table.set_away(seat, seat not in self.seated())
        if record.game.over:
            self._delivery.add(record)
        for session in self._sessions:
            session.sit(table)
        self._computers = asyncio.create_task(play_computers(table, lambda: self.pause()))
        self._hear(Reset())

    def _presence_changed(self, seat: int | None) -> None:
        if not self.table:
            self._lobby_changed()
        elif seat is None:
            self._hear(SeatsChanged())
        else:
            self.table.set_away(seat, seat not in self.seated())

    def _lobby_changed(self) -> None:
        with suppress(OSError):  # The table says so once the game has begun.
            self.file.save(None)
        self._hear(SeatsChanged())

    def _hear(self, update: Update) -> None:
        if isinstance(update, SeatsChanged | Reset):
            self._report_seats()
        elif isinstance(update, Moved) and self.table and self.table.game.over:
            self._delivery.add(self.table.record)
        elif isinstance(update, Notice):
            self.notices.append(update)
        self._tell(update)
        if isinstance(update, Notice) and update.final:
            self.clear_table()

    def _tell(self, update: Update) -> None:
        for listener in tuple(self.listeners):
            listener(update)

    def _report_seats(self) -> None:
        hosted, seats = self.hosted, self.seats()
        terms = hosted.rules, hosted.target, hosted.allows_undo, hosted.allows_hints
        for session in self._sessions:
            session.connection.post(wire.Seats(session.seat, seats, self._spectators, *terms))

    def _dismiss(self, session: GuestSession, code: str) -> None:
        self._sessions.remove(session)
        session.stand()
        session.connection.dismiss(code)

    @property
    def _spectators(self) -> int:
        """The host's own screen is not counted as one."""
        watching = (session for session in self._sessions if session.seat is None)
        return sum(session.hello.token != self.hosted.own_token for session in watching)
