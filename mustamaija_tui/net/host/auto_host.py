"""The host's decisions at a table that has no screen, and so nobody to make them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mustamaija_tui.net.host.host import Host
from mustamaija_tui.table.updates import SeatsChanged, Update


class AutoHost:
    """Starts when the seats are full, and does not let anyone hold up the others for long."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._matter: object = None
        self._timer: asyncio.TimerHandle | None = None
        host.listeners.append(self._hear)
        self._hear(SeatsChanged())

    def stop(self) -> None:
        self._host.listeners.remove(self._hear)
        self._plan(None)

    def _hear(self, _update: Update) -> None:
        host, limits = self._host, self._host.limits
        table, present = host.table, host.seated().keys()
        if not table:
            if gone := tuple(host.away()):
                self._plan(gone, limits.away_wait, partial(host.offer_seat, gone[0], "human"))
            else:
                full = all(seat.state == "here" for seat in host.seats())
                self._plan("start" if full else None, 0, host.start)
        elif (seat := table.game.state.to_move) is None:
            self._plan(None if present else "deserted", limits.idle_wait, self._free_seats)
        elif table.record.players[seat].human and present - {seat}:
            patience = limits.idle_wait if seat in present else limits.away_wait
            turn = (self._host.hosted.games, len(table.game.steps), patience)
            self._plan(turn, patience, partial(host.hand_over, seat))
        else:
            self._plan(None)

    def _plan(
        self, matter: object, delay: float = 0, action: Callable[[], None] | None = None
    ) -> None:
        """Act after the delay unless the matter changes. News of the same matter buys no time."""
        if matter == self._matter:
            return
        self._matter = matter
        if self._timer:
            self._timer.cancel()
        if matter and action:
            self._timer = asyncio.get_running_loop().call_later(delay, action)

    def _free_seats(self) -> None:
        self._host.clear_table()
        self._host.hosted.holders.clear()
        with suppress(OSError):
            self._host.file.save(None)
        self._host.open()
