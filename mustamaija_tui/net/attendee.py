"""One person's connection to a hosted table's room."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from mustamaija_tui.engine.events import Events
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.net.limits import Allowance, Limits
from mustamaija_tui.net.polls import Polls
from mustamaija_tui.storage.hosted_tables import HostedTable
from mustamaija_tui.storage.record import Match, Player, Record
from mustamaija_tui.table.client import DirectClient
from mustamaija_tui.table.table import REQUESTS, Table
from mustamaija_tui.table.updates import Update
from mustamaija_tui.text.errors import refusal
from mustamaija_tui.text.language import speaking

# Makes a block that catches one attendee's errors, so that they harm nobody else.
Guard = Callable[[], AbstractContextManager[None]]


class FinishedGame(NamedTuple):
    """A game that has ended, kept so that a player who was away still gets its record."""

    number: int
    record: Record
    seats: dict[str, int]  # The seat of each person who played the game, by their token.


class Venue(Protocol):
    """The part of `Room` that an attendee uses. `Room` documents these members."""

    table: Table
    hosted: HostedTable
    limits: Limits
    polls: Polls
    finished: deque[FinishedGame]

    @property
    def players(self) -> tuple[Player, ...]: ...

    def present(self) -> set[int]: ...

    def handle(self, seat: int, request: str) -> None: ...

    def drop(self, attendee: "Attendee") -> None: ...


class Attendee(DirectClient):
    """The host's end of one person's connection, and that person's client of the table.

    The person is a player, a spectator, or a latecomer who watches until the next deal. Someone who
    has claimed a seat and still waits for the answer has no `lobby` yet.
    """

    started = False

    def __init__(
        self, room: Venue, token: str, name: str, watches: bool, lender: str, guard: Guard
    ) -> None:
        super().__init__(room.table, ())
        self._guard = guard
        self.room = room
        self.token = token
        self.name = name  # As they typed it. The table may add a number, to keep names distinct.
        self.watches = watches  # They do not want a seat.
        # The token of the player whose phone they have borrowed. Empty if they use their own.
        self.lender = lender
        self.is_host = token == room.hosted.own_token
        self.reactions = Allowance(burst=1, rate=room.limits.reactions_per_second)

    @property
    def is_latecomer(self) -> bool:
        """Whether this person wants to play, but has no seat yet."""
        return not (self.seats or self.watches)

    @property
    def players(self) -> tuple[Player, ...]:
        return self.room.players

    @property
    def match(self) -> Match:
        """The score before this game."""
        return self._table.record.match or Match((0,) * len(self.players))

    @property
    def finished_record(self) -> Record | None:
        """The record of a game that has ended. It shows every card, so no spectator gets it."""
        return super().finished_record if self.seats else None

    def earlier_games(self) -> list[Events]:
        """The public events of the match's earlier games, since its players last changed."""
        current_number = self.room.hosted.games
        games_played = sum(self.match.losses)  # Every game has exactly one loser.
        numbers_in_match = range(current_number - games_played, current_number)
        names = [player.name for player in self.players]
        games: list[Events] = []
        for number, record, _seats in self.room.finished:
            if [player.name for player in record.players] != names:
                games = []  # Other people played this one, so only later games count.
            elif number in numbers_in_match:
                games.append(record.game.events(None))
        return games

    def sit_at(self, seat: int | None) -> None:
        """Play this seat from now on. None means no seat."""
        self.viewer = seat
        self.seats = () if seat is None else (seat,)

    def hindrance(self, request: str) -> str:
        """The code of what prevents this request now. Empty if nothing does."""
        if code := super().hindrance(request):
            return code
        if request in REQUESTS:
            return self._table.hindrance(request, self.seats)
        return ""

    def send(self, move: Move) -> None:
        """Play this person's move. Raises `IllegalMove` or `Refusal`."""
        self._check_playing()
        someone_elses_turn = self.view.to_move not in (self.viewer, None)
        # Someone is not `present` while the computer plays their seat.
        if someone_elses_turn or self.viewer not in self.room.present():
            raise refusal("out_of_turn")
        super().send(move)

    def request(self, request: str, level: str = "") -> None:
        if request != "go_home":  # A seat can be given up before the first deal too.
            self._check_playing()
        if code := self.hindrance(request):
            raise refusal(code)
        self.room.handle(self.seats[0], request)

    def vote(self, poll: int, agree: bool) -> None:
        self.room.polls.vote(self.token, poll, agree)

    async def run(self, pause: Callable[[], float]) -> None:
        """Wait until cancelled, then leave the room. The game itself is run by `Room.run`."""
        try:
            await asyncio.Future()
        finally:
            self.room.drop(self)

    def tell(self, update: Update) -> None:
        """Pass an update to the listener. The guard keeps its errors from reaching the caller."""
        # The caller may be acting in another guest's language. `speaking(None)` goes back to the
        # program's own language, so that the other guest's does not leak into this update.
        with self._guard(), speaking(None):
            super().tell(update)

    def _check_playing(self) -> None:
        """Raise `Refusal` unless this person has a seat and play is under way."""
        if not self.seats:
            raise refusal("no_seat")
        if self.stopped or not self.started:
            raise refusal("not_started")
