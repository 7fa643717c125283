"""The client for a game that is played at this terminal only."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

from mustamaija_tui.engine.events import Events
from mustamaija_tui.storage.games import Autosave, games_before
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.record_file import RecordFile
from mustamaija_tui.table.client import DirectClient
from mustamaija_tui.table.pacing import play_computers
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Notice, Reset, Update
from mustamaija_tui.text.errors import Refusal


class LocalClient(DirectClient):
    """The client of the people at this terminal, who have the table to themselves.

    When several people share the terminal, a "curtain" hides all hands between their turns. The
    request "hurry" skips the pauses before the computers' moves.
    """

    def __init__(self, table: Table, seats: Sequence[int] | None = None) -> None:
        super().__init__(table, table.record.people if seats is None else seats)
        self._hurried = asyncio.Event()
        self._update_curtain()
        table.listeners.append(self.hear)

    @property
    def players(self) -> tuple[Player, ...]:
        return self._table.record.players

    @property
    def allowed(self) -> frozenset[str]:
        """The table's requests, and "hurry".

        Someone who only watches computers play may make them too, unlike a network spectator.
        """
        return self._table.allowed | {"hurry"}

    @property
    def rated(self) -> bool:
        return self._table.record.rated

    @property
    def daily(self) -> bool:
        return self._table.record.day is not None

    @property
    def in_history(self) -> bool:
        """Whether the game as it stands has been saved in the History."""
        return any(isinstance(saver, Autosave) for saver in self._table.saved_by)

    @property
    def copies(self) -> tuple[Path, ...]:
        """The files outside the History that hold the game as it stands."""
        return tuple(saver.path for saver in self._table.saved_by if isinstance(saver, RecordFile))

    def earlier_games(self) -> list[Events]:
        return [record.game.events(None) for record in games_before(self._table.record)]

    def hindrance(self, request: str) -> str:
        """Why the request cannot be made now, as a code. Empty if it can."""
        if request == "hurry":
            return "" if self._table.computer_to_move else "nobody_to_hurry"
        return self._table.hindrance(request, self._seats_asking(request))

    def request(self, request: str, level: str = "") -> None:
        if request == "hurry":
            self._hurried.set()
        else:
            self._table.grant(request, self._seats_asking(request), level)

    async def run(self, pause: Callable[[], float]) -> None:
        """Play the computers' turns until cancelled or refused. Then close the table."""
        table = self._table
        try:
            table.open()
            if table.game.over and table.record.goes_on:
                # This match was saved between two games, so it resumes with the next deal.
                self.request("again")
            await play_computers(table, pause, self._hurried)
        except Refusal as refusal:
            self.tell(Notice(refusal.__str__, refusal.code, final=True))
        finally:
            table.close()

    def lift_curtain(self) -> None:
        """Show the hand of the person whose turn it is, once they have the keyboard."""
        if self.curtain is not None:
            self.viewer = self.curtain
            self.curtain = None
            self.tell(Reset())

    def hide_hand(self) -> None:
        """Hide the cards, as everyone who shares the terminal is about to look at it.

        `hear` does the hiding, as it does for every `Reset`.
        """
        self.hear(Reset())

    def hear(self, update: Update) -> None:
        """Pass on the table's update, after hiding the hand if someone else may look next."""
        if isinstance(update, Reset) and len(self.seats) > 1:
            self.viewer = None  # After undo or a new deal, anyone may be at the keyboard.
        self._update_curtain()
        super().hear(update)

    def _seats_asking(self, request: str) -> tuple[int, ...]:
        """The seats on whose behalf a request is made.

        That is the viewer's seat. For an undo, or while no hand is shown, it is every seat here.
        """
        return self.seats if request == "undo" or self.viewer is None else (self.viewer,)

    def _update_curtain(self) -> None:
        """Hide the hand as soon as it is the turn of another person at this terminal."""
        seat = self._table.game.state.to_move
        if seat in self.seats and seat != self.viewer:
            self.viewer = None
            self.curtain = seat
        else:
            self.curtain = None
