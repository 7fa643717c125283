"""A line to a table: all that its seats may know of the game, and what they may ask for."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from mustamaija_tui.app.tour import Stop
from mustamaija_tui.engine.events import Answered, Challenged, Events, Passed, seen_by
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.sitting.situation import latest_events
from mustamaija_tui.storage.record import Match, Player, Record
from mustamaija_tui.table.lobby import Lobby
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Listener, Moved, Notice, Update, Words
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import match_name
from mustamaija_tui.text.rules import rules_name


class TableClient(ABC):
    """The effects of a move or a request come back to the `listener`, maybe after a while."""

    seats: tuple[int, ...] = ()  # Played from here. A spectator has none.
    viewer: int | None = None  # Whose cards may be shown now.
    curtain: int | None = None  # Who is waited for, while people swap at a shared terminal.
    lobby: Lobby | None = None  # Only a network table has one.
    started = True  # A network table has no game until its host starts one.
    delay: Words | None = None  # What is wrong with the connection, if anything is.
    sending = False  # A move is on its way to another machine.
    stopped: Notice | None = None
    listener: Listener | None = None

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(Player(it.name, it.kind) for it in self.lobby.seats) if self.lobby else ()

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
        """The requests that these seats can make in this game, though maybe not just now."""
        return frozenset(self.lobby.allowed if self.lobby and self.seats else ())

    @property
    def rated(self) -> bool:
        return False

    @property
    def stop(self) -> Stop | None:
        """Where on the tour this table is, if anywhere."""
        return None

    @property
    def heading(self) -> str:
        score, stop = self.score, self.stop
        if not (stop or score.is_evening):
            return match_name(score.target) if score.target else rules_name(self.view.rules)
        number = sum(score.losses) + (self.view.phase != "over")
        place = _(stop.place) if stop else _("Evening")
        return _("{place} · game {n}", place=place, n=number)

    def earlier_games(self) -> list[Events]:
        """What everyone saw of the match's games before this one, as far as they are at hand."""
        return []

    def hindrance(self, request: str) -> str:
        """The code of why the request cannot be made now. Empty if it can."""
        if not self.seats:
            return "no_seat"
        return "" if request in self.allowed else f"{request}_off"

    def recent(self, moves: int) -> Events:
        """The events of the latest moves, and of the deal too if the game is no longer."""
        events = self.events
        for index in reversed(range(len(events))):
            moves -= isinstance(events[index], Challenged | Passed | Answered)
            if not moves:
                return events[index:]
        return events

    @abstractmethod
    def send(self, move: Move) -> None:
        """Raises `IllegalMove` and `Refusal`."""

    @abstractmethod
    def request(self, request: str, level: str = "") -> None:
        """Raises `Refusal`."""

    @abstractmethod
    async def run(self, pause: Callable[[], float]) -> None:
        """Keep the game going until it is stopped or this is cancelled, and then leave it."""

    def tell(self, update: Update) -> None:
        if isinstance(update, Notice) and update.final:
            self.stopped = self.stopped or update
        if self.listener:
            self.listener(update)


class DirectClient(TableClient):
    """A client of a table in this process. It is the only one to hold the table."""

    def __init__(self, table: Table, seats: Sequence[int]) -> None:
        self._table = table
        self.seats = tuple(seats)
        self.viewer = self.seats[0] if len(self.seats) == 1 else None
        self._seen: tuple[Game, View] | None = None

    @property
    def view(self) -> View:
        """The same object until something changes."""
        game = self._table.game
        if not self._seen or self._seen[0] is not game or self._seen[1].seat != self.viewer:
            self._seen = game, game.view(self.viewer)
        return self._seen[1]

    @property
    def events(self) -> Events:
        return self._table.game.events(self.viewer)

    @property
    def score(self) -> Match:
        return self._table.record.score

    @property
    def finished_record(self) -> Record | None:
        return self._table.record if self._table.game.over else None

    def recent(self, moves: int) -> Events:
        return seen_by(latest_events(self._table.game, moves), self.viewer)

    def send(self, move: Move) -> None:
        self._table.play(self.viewer, move)

    def hear(self, update: Update) -> None:
        """Pass on what the table tells, less the cards that the viewer may not see."""
        if isinstance(update, Moved):
            update = Moved(seen_by(update.events, self.viewer))
        self.tell(update)
