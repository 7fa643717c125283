"""The client through which a player reaches a table, in this process or over a network.

A client has all that its seats may know of the game, and takes their moves and requests. A request
is anything other than a move, named by a word such as "undo" or "resign".
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from mustamaija_tui.engine.events import Events, seen_by
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.record import Match, Player, Record
from mustamaija_tui.table.lobby import Lobby
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Listener, Moved, Notice, Update, Words


class TableClient(ABC):
    """A player's connection to a table.

    The outcome of a move or a request is not returned. It reaches the `listener` as an update, at
    once or later.
    """

    seats: tuple[int, ...] = ()  # The seats played through this client. A spectator has none.
    viewer: int | None = None  # The seat whose cards may be shown now.
    # While all hands are hidden at a shared terminal, this is the seat whose player comes next.
    curtain: int | None = None
    lobby: Lobby | None = None  # Only a network table has one.
    started = True  # A network table has no game until its host starts one.
    connection_trouble: Words | None = None  # What is wrong with the connection, if anything is.
    sending = False  # A move is on its way to another machine.
    hosts = False  # Whoever sits here is the table's host.
    stopped: Notice | None = None  # Why the game cannot go on.
    listener: Listener | None = None

    @property
    def players(self) -> tuple[Player, ...]:
        """The players by seat, as the lobby lists them. Empty while there is no lobby."""
        seats = self.lobby.seats if self.lobby else ()
        return tuple(Player(occupant.name, occupant.kind) for occupant in seats)

    @property
    @abstractmethod
    def view(self) -> View: ...

    @property
    @abstractmethod
    def events(self) -> Events:
        """All that the viewer has seen, from the deal on."""

    @property
    @abstractmethod
    def score(self) -> Match: ...

    @property
    @abstractmethod
    def finished_record(self) -> Record | None:
        """The whole game with nothing hidden, once it is over."""

    @property
    def allowed(self) -> frozenset[str]:
        """The requests that this game allows at all. A spectator has none.

        `hindrance` tells whether one of them can be made right now.
        """
        return frozenset(self.lobby.allowed if self.lobby and self.seats else ())

    @property
    def rated(self) -> bool:
        return False

    @property
    def daily(self) -> bool:
        """Whether this is the deal of the day."""
        return False

    def earlier_games(self) -> list[Events]:
        """The public events of the match's earlier games. Games that are not known are left out."""
        return []

    def hindrance(self, request: str) -> str:
        """Why the request cannot be made now, as a code such as "undo_off". Empty if it can."""
        if not self.seats:
            return "no_seat"
        return "" if request in self.allowed else f"{request}_off"

    @abstractmethod
    def send(self, move: Move) -> None:
        """Play the viewer's move, or raise `IllegalMove` or `Refusal`."""

    @abstractmethod
    def request(self, request: str, level: str = "") -> None:
        """Ask the table for something besides a move, or raise `Refusal`.

        `level` is the computer level to play against, and only "next_level" uses it.
        """

    def vote(self, poll: int, agree: bool) -> None:  # noqa: B027 (Only a network table has polls.)
        """Answer the poll of this number, or raise `Refusal`."""

    @abstractmethod
    async def run(self, pause: Callable[[], float]) -> None:
        """Keep the game going until it stops or this task is cancelled. Then leave the table.

        `pause` returns the seconds to wait before a computer's move.
        """

    def tell(self, update: Update) -> None:
        """Pass an update to the listener. The first final notice is also stored in `stopped`."""
        if isinstance(update, Notice) and update.final:
            self.stopped = self.stopped or update
        if self.listener:
            self.listener(update)


class DirectClient(TableClient):
    """A client of a table in this process. It holds the table, and shows only one seat's view."""

    def __init__(self, table: Table, seats: Sequence[int]) -> None:
        self._table = table
        self.seats = tuple(seats)
        self.viewer = self.seats[0] if len(self.seats) == 1 else None
        self._viewed_game: Game | None = None  # The game from which the cached `_view` was made.
        self._view: View | None = None

    @property
    def view(self) -> View:
        """What the viewer sees. It is the same object until the game or the viewer changes."""
        game = self._table.game
        if self._view is None or self._viewed_game is not game or self._view.seat != self.viewer:
            self._viewed_game = game
            self._view = game.view(self.viewer)
        return self._view

    @property
    def events(self) -> Events:
        return self._table.game.events(self.viewer)

    @property
    def score(self) -> Match:
        return self._table.record.score

    @property
    def finished_record(self) -> Record | None:
        """The record of the game once it is over.

        A seat that the computer played for an absent person is shown as that person's.
        """
        return self._table.record.without_stand_ins() if self._table.game.over else None

    def send(self, move: Move) -> None:
        self._table.play(self.viewer, move)

    def hear(self, update: Update) -> None:
        """Pass on the table's update, after hiding the cards that the viewer may not see."""
        if isinstance(update, Moved):
            update = Moved(seen_by(update.events, self.viewer))
        self.tell(update)
