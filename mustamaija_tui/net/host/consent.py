"""What needs the word of everyone at the table: undo, and the next game."""

import asyncio
from collections.abc import Callable, Mapping

from mustamaija_tui.net.host.session import GuestSession
from mustamaija_tui.net.limits import Limits
from mustamaija_tui.net.protocol import Declined, Poll, Refused
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Moved, Reset, SeatsChanged, Update
from mustamaija_tui.text.errors import Refusal

Seated = Callable[[], Mapping[int, GuestSession]]


class UndoPoll:
    """One no, a person's move, a change of seats or the time limit turns the request down."""

    def __init__(self, table: Table, seated: Seated, limits: Limits) -> None:
        self._table, self._seated, self._limits = table, seated, limits
        self._asker: int | None = None
        self._undecided: set[int] = set()
        self._timer: asyncio.TimerHandle | None = None
        table.listeners.append(self._hear)

    def ask(self, seat: int) -> None:
        """Raises `Declined`."""
        table = self._table
        if not table.allows_undo:
            raise Declined("undo_off")
        if table.game.over:  # Everyone has seen all the cards by now.
            raise Declined("game_over")
        try:
            table.undo_point([seat])
        except Refusal as error:
            raise Declined("nothing_to_undo") from error
        if self._asker is not None or any(table.record.players[gone].human for gone in table.away):
            raise Declined("undo_later")
        self._asker, self._undecided = seat, set(self._seated())
        self._timer = asyncio.get_running_loop().call_later(self._limits.vote_wait, self._settle)
        self._post(Poll(seat))
        self.vote(seat, agree=True)

    def vote(self, seat: int, agree: bool) -> None:
        if seat in self._undecided:
            self._undecided.remove(seat)
            if not (agree and self._undecided):
                self._settle(agree)

    def _hear(self, update: Update) -> None:
        game, players = self._table.game, self._table.record.players
        moved_on = isinstance(update, Moved) and players[game.steps[-1].turn.seat].human
        if moved_on or game.over or isinstance(update, SeatsChanged):
            self._settle()

    def _settle(self, agreed: bool = False) -> None:
        if self._asker is None or self._timer is None:
            return
        self._timer.cancel()
        self._post(Poll(None))
        asker, self._asker, self._undecided = self._asker, None, set()
        if agreed:
            self._table.undo([asker])
        elif session := self._seated().get(asker):
            session.connection.post(Refused("undo_declined"))

    def _post(self, poll: Poll) -> None:
        for seat, session in self._seated().items():
            if seat != self._asker:
                session.connection.post(poll)


class NextGame:
    """It is dealt when all who are here are ready, or a while after the first of them was."""

    def __init__(self, table: Table, seated: Seated, limits: Limits) -> None:
        self.ready: set[int] = set()
        self._table, self._seated, self._limits = table, seated, limits
        self._timer: asyncio.TimerHandle | None = None
        table.listeners.append(self._hear)

    def ask(self, seat: int) -> None:
        """Raises `Declined`."""
        if not self._table.game.over:
            raise Declined("not_over")
        if not self._timer:
            wait = self._limits.next_game_wait
            self._timer = asyncio.get_running_loop().call_later(wait, self._table.play_again)
        self.ready.add(seat)
        self._table.tell(SeatsChanged())

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self.ready.clear()

    def _hear(self, update: Update) -> None:
        if isinstance(update, Reset):
            self.cancel()
        elif isinstance(update, SeatsChanged) and self.ready:
            self.ready.intersection_update(self._seated())
            if not self.ready:
                self.cancel()
            elif self.ready == set(self._seated()):
                self._table.play_again()
