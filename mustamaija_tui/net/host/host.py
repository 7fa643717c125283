"""A hosted table: its lobby, its guests and the one `Table` that judges their moves."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from mustamaija_tui.net import protocol as wire
from mustamaija_tui.net.host.connection import Connection
from mustamaija_tui.net.host.consent import NextGame, UndoPoll
from mustamaija_tui.net.host.delivery import Delivery
from mustamaija_tui.net.host.session import GuestSession
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.net.protocol import Declined
from mustamaija_tui.net.seating import players_of, seat_of, take_seat
from mustamaija_tui.storage.hosted_tables import TableFile
from mustamaija_tui.storage.record import Player, Record
from mustamaija_tui.table.computers import STAND_IN
from mustamaija_tui.table.dealing import new_game
from mustamaija_tui.table.pacing import play_computers
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Listener, Moved, Notice, Reset, SeatsChanged, Update
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _


class Host:
    """`table` is None in the lobby. `listeners` hear the table's updates, and the lobby's.

    `notices` are for the host alone, such as a full disk. Some come before anyone listens.
    """

    def __init__(self, file: TableFile, pause: Callable[[], float], limits: Limits) -> None:
        self.file = file
        self.hosted = file.hosted
        self.limits = limits
        self.table: Table | None = None
        self.listeners: list[Listener] = []
        self.notices: list[Notice] = []
        self.pause = pause
        self._links: list[GuestSession] = []
        self._delivery = Delivery(self.hosted, limits.missed_records)

    def open(self) -> None:
        if self.file.record:
            self._set_table(self.file.record)
        else:
            self._lobby_changed()

    def close(self) -> None:
        self.clear_table()
        self.file.release()

    def seated(self) -> dict[int, GuestSession]:
        return {link.seat: link for link in self._links if link.seat is not None}

    def knows(self, token: str) -> bool:
        return seat_of(self.hosted, token) is not None

    def seats(self) -> tuple[wire.SeatReport, ...]:
        players = self.table.record.players if self.table else players_of(self.hosted)
        return tuple(
            wire.SeatReport(player.name, player.kind, self._state(seat, player))
            for seat, player in enumerate(players)
        )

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
        self.hosted.holders.pop(seat, None)
        self.hosted.players[seat] = Player("", kind)
        if link := self.seated().get(seat):
            self._dismiss(link, "removed")
        self._lobby_changed()

    def hand_over(self, seat: int) -> None:
        """The computer plays the seat until its holder joins again."""
        if not self.table:
            return
        if link := self.seated().get(seat):
            self._dismiss(link, "seat_given")
            self.table.set_away(seat, True)
        self.table.seat(seat, replace(self.table.record.players[seat], kind=STAND_IN))

    def clear_table(self) -> None:
        """Send everyone away and stop the game."""
        for link in tuple(self._links):
            self._dismiss(link, "closed")
        if self.table:
            self._computers.cancel()
            self._next_game.cancel()
            self.table.close()
            self.table = None

    # What guests do. These raise `Declined`.

    def admit(self, connection: Connection, hello: wire.Hello) -> GuestSession:
        seat = None if hello.watch else self._seat_for(hello)
        for old in [link for link in self._links if (link.token, link.seat) == (hello.token, seat)]:
            self._dismiss(old, "replaced")
        if seat is None and self._spectators >= self.limits.spectators:
            raise Declined("too_many_spectators")
        link = GuestSession(connection, self._delivery, hello.token, seat)
        self._links.append(link)
        if self.table and seat is not None and not self.table.record.players[seat].human:
            self.table.seat(seat, replace(self.table.record.players[seat], kind="human"))
        self._presence_changed(seat)
        if self.table:
            link.sit(self.table)
        link.send_records(hello.kept)
        return link

    def drop(self, link: GuestSession) -> None:
        if link in self._links:
            self._links.remove(link)
            link.stand()
            self._presence_changed(link.seat)

    def handle(self, link: GuestSession, request: wire.Request) -> None:
        if link.seat is None:
            raise Declined("no_seat")
        if not self.table:
            raise Declined("not_started")
        match request:
            case wire.Play():
                link.play(request)
            case wire.Undo():
                self._undo_poll.ask(link.seat)
            case wire.Vote(agree):
                self._undo_poll.vote(link.seat, agree)
            case wire.Again():
                self._next_game.ask(link.seat)
            case wire.Hint() if self.table.allows_hints:
                self.table.note_hint()
            case wire.Hint():
                raise Declined("hints_off")

    def _seat_for(self, hello: wire.Hello) -> int:
        seat = seat_of(self.hosted, hello.token)
        if seat is not None:
            return seat
        if self.table:
            raise Declined("table_full")
        return take_seat(self.hosted, hello.token, hello.name, self.seated())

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
        for link in self._links:
            link.sit(table)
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
        for listener in tuple(self.listeners):
            listener(update)
        if isinstance(update, Notice) and update.final:
            self.clear_table()

    def _report_seats(self) -> None:
        hosted, seats = self.hosted, self.seats()
        terms = hosted.rules, hosted.target, hosted.allows_undo, hosted.allows_hints
        for link in self._links:
            link.connection.post(wire.Seats(link.seat, seats, self._spectators, *terms))

    def _dismiss(self, link: GuestSession, code: str) -> None:
        self._links.remove(link)
        link.stand()
        link.connection.dismiss(code)

    @property
    def _spectators(self) -> int:
        return sum(link.seat is None for link in self._links)
