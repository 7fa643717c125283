"""A front end's client of a table: all that it knows of a game, local or remote."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Self

from mustamaija_tui.bots.levels import Bot
from mustamaija_tui.engine.events import Answered, Challenged, Events, Passed, seen_by
from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import View
from mustamaija_tui.storage.games import Autosave
from mustamaija_tui.storage.record import GAMES_KEPT, FinishingOrder, Match, Player, Record
from mustamaija_tui.table.computers import Computers
from mustamaija_tui.table.dealing import at_level, same_deal
from mustamaija_tui.table.pacing import play_computers
from mustamaija_tui.table.situation import latest_events
from mustamaija_tui.table.table import Table
from mustamaija_tui.table.updates import Listener, Moved, Reset, Update
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.text.narration import Narrator
from mustamaija_tui.text.players import SeatLabel, player_names, seat_labels


class TableClient(ABC):
    """Requests raise `Refusal` or `IllegalMove`; their effects come back to the `listener`.

    `seats` are played from here, none for a spectator. `viewer` is the seat whose cards may be
    shown now. `curtain` is the seat that is waited for while people swap at a shared terminal.
    """

    seats: tuple[int, ...] = ()
    viewer: int | None = None
    curtain: int | None = None
    listener: Listener | None = None
    _orders: Mapping[int, FinishingOrder | None] = {}

    @property
    def labels(self) -> list[SeatLabel]:
        return seat_labels(self.players)

    @property
    def names(self) -> list[str]:
        return player_names(self.players)

    @property
    def you(self) -> int | None:
        """Among several people at one terminal, "you" would not say who."""
        return self.seats[0] if len(self.seats) == 1 else None

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.names, self.you)

    @property
    def games(self) -> tuple[FinishingOrder | None, ...]:
        """The match's latest games, each loser last, and None where the order is not known."""
        return tuple(self._numbered_games().values())

    @property
    @abstractmethod
    def players(self) -> tuple[Player, ...]: ...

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
    def away(self) -> frozenset[int]: ...

    @property
    @abstractmethod
    def finished_record(self) -> Record | None:
        """The whole game with nothing hidden, once it is over."""

    @property
    @abstractmethod
    def allows_undo(self) -> bool: ...

    @property
    @abstractmethod
    def allows_hints(self) -> bool: ...

    @property
    def can_redo(self) -> bool:
        return False

    @property
    def saved(self) -> bool:
        """Whether the game as it stands can be resumed from this machine's History."""
        return False

    @property
    def can_hurry(self) -> bool:
        return False

    @property
    def can_play_again(self) -> bool:
        return bool(self.seats)

    @property
    def can_repeat_deal(self) -> bool:
        return False

    @property
    def day(self) -> date | None:
        """The date, if this is a deal of the day."""
        return None

    def recent(self, moves: int) -> Events:
        """The events of the latest moves, and of the deal too if the game is no longer."""
        events = self.events
        for index in reversed(range(len(events))):
            moves -= isinstance(events[index], Challenged | Passed | Answered)
            if not moves:
                return events[index:]
        return events

    def hurry(self) -> None:  # noqa: B027 (Only a table in this process can be hurried.)
        """Let the computers play without pauses, up to a person's turn or the end of the game."""

    def repeat_deal(self, swap_seats: bool = False) -> None:
        raise Refusal(_("This table deals new cards for every game."))

    def play_against(self, level: str) -> None:
        """A new game with every computer at this level."""
        raise Refusal(_("The host chooses who plays at this table."))

    @abstractmethod
    def send(self, move: Move) -> None: ...

    @abstractmethod
    def check_undo(self) -> None:
        """Refuse now what `undo` would refuse, before anyone is asked to agree to it."""

    @abstractmethod
    def undo(self) -> None: ...

    @abstractmethod
    def redo(self) -> None: ...

    @abstractmethod
    def note_hint(self) -> None:
        """Mark the game as played with hints."""

    @abstractmethod
    def play_again(self) -> None: ...

    @abstractmethod
    async def run(self, pause: Callable[[], float]) -> None:
        """Keep the game going until cancelled, and then leave the table."""

    def lift_curtain(self) -> None:
        if self.curtain is not None:
            self.viewer, self.curtain = self.curtain, None
            self.tell(Reset())

    def tell(self, update: Update) -> None:
        if isinstance(update, Moved | Reset):
            self._orders = self._numbered_games()
        if self.listener:
            self.listener(update)

    def _numbered_games(self) -> dict[int, FinishingOrder | None]:
        """A score from the network has no games, so a client also keeps those that it sees."""
        view, score = self.view, (self.finished_record or self).score
        played = sum(score.losses)
        known = {**self._orders, **dict(enumerate(score.games, played + 1 - len(score.games)))}
        if view.loser is not None:
            known[played] = (*view.out, view.loser)
        return {number: known.get(number) for number in range(1, played + 1)[-GAMES_KEPT:]}


class LocalClient(TableClient):
    """A client of a table in this process. By default it plays all the human seats."""

    def __init__(self, table: Table, seats: Sequence[int] | None = None) -> None:
        self._table = table
        humans = [seat for seat, player in enumerate(table.record.players) if player.human]
        self.seats = tuple(humans if seats is None else seats)
        self.viewer = self.seats[0] if len(self.seats) == 1 else None
        self._hurried = asyncio.Event()
        self._seen: tuple[Game, View] | None = None
        self._draw_curtain()
        table.listeners.append(self._hear)

    @classmethod
    def of(cls, record: Record, autosave: Autosave | None = None) -> Self:
        """At a new table, whose games go into the History."""
        return cls(Table(record, [autosave or Autosave()]))

    @classmethod
    def unsaved(cls, record: Record, seat: int = 0, bot: Bot | None = None) -> Self:
        """For an exercise: one seat at a new table, where a `bot` may play every computer."""
        return cls(Table(record, computers=Computers(bot)), [seat])

    @property
    def players(self) -> tuple[Player, ...]:
        return self._table.record.players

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
    def away(self) -> frozenset[int]:
        return self._table.away

    @property
    def finished_record(self) -> Record | None:
        return self._table.record if self._table.game.over else None

    @property
    def allows_undo(self) -> bool:
        return self._table.allows_undo

    @property
    def allows_hints(self) -> bool:
        return self._table.allows_hints

    @property
    def can_redo(self) -> bool:
        return self._table.can_redo

    @property
    def saved(self) -> bool:
        return self._table.saved

    @property
    def can_hurry(self) -> bool:
        return self._table.computer_to_move

    @property
    def can_play_again(self) -> bool:
        return True

    @property
    def can_repeat_deal(self) -> bool:
        return True

    @property
    def day(self) -> date | None:
        return self._table.record.day

    def recent(self, moves: int) -> Events:
        return seen_by(latest_events(self._table.game, moves), self.viewer)

    def hurry(self) -> None:
        if self.can_hurry:
            self._hurried.set()

    def repeat_deal(self, swap_seats: bool = False) -> None:
        self._table.begin(same_deal(self._table.record, swap_seats))

    def play_against(self, level: str) -> None:
        self._table.begin(at_level(self._table.record, level))

    def send(self, move: Move) -> None:
        self._table.play(self.viewer, move)

    def send_reply(self, move: Move) -> None:
        """A move from a lesson's script, for whoever is to play."""
        self._table.play(self.view.to_move, move)

    def check_undo(self) -> None:
        self._table.undo_point(self.seats)

    def undo(self) -> None:
        self._table.undo(self.seats)

    def redo(self) -> None:
        self._table.redo()

    def note_hint(self) -> None:
        self._table.note_hint()

    def play_again(self) -> None:
        self._table.play_again()

    async def run(self, pause: Callable[[], float]) -> None:
        try:
            self._table.open()
            await play_computers(self._table, pause, self._hurried)
        finally:
            self._table.close()

    def leave(self) -> None:
        self._table.listeners.remove(self._hear)

    def _hear(self, update: Update) -> None:
        if isinstance(update, Reset) and len(self.seats) > 1:
            self.viewer = None  # After undo or a new deal, anyone may be at the keyboard.
        self._draw_curtain()
        if isinstance(update, Moved):
            update = Moved(seen_by(update.events, self.viewer))
        self.tell(update)

    def _draw_curtain(self) -> None:
        """Hide the hand as soon as it is the turn of another person at this terminal."""
        seat = self._table.game.state.to_move
        if seat in self.seats and seat != self.viewer:
            self.viewer, self.curtain = None, seat
        else:
            self.curtain = None
