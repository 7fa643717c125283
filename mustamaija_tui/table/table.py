"""The one place where a running game changes. It needs no event loop."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import SystemRandom
from typing import Protocol

from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import with_item
from mustamaija_tui.storage.record import MOST_MOVES, Player, Record
from mustamaija_tui.table.computers import Computers
from mustamaija_tui.table.dealing import next_game
from mustamaija_tui.table.updates import Listener, Moved, Notice, Reset, SeatsChanged, Update
from mustamaija_tui.text.errors import Refusal, os_reason
from mustamaija_tui.text.language import _
from mustamaija_tui.text.safe import printable


class Saver(Protocol):
    def save(self, record: Record) -> None:
        """Put the record on disk, or raise `OSError`."""

    def new_game(self) -> None:
        """What is saved from now on is another game."""


class Table:
    """Listeners get uncensored events: players listen through a `TableClient`."""

    def __init__(
        self,
        record: Record,
        savers: Sequence[Saver] = (),
        *,
        allows_undo: bool = True,
        allows_hints: bool = True,
        secret_deals: bool = False,
        computers: Computers | None = None,
        seed: int | None = None,
    ) -> None:
        """The deal's number decides the computer's choices, unless a `seed` is given."""
        self.record = record
        self.allows_undo = allows_undo
        self.allows_hints = allows_hints
        self.listeners: list[Listener] = []
        self.away: frozenset[int] = frozenset()
        self.failure: Refusal | None = None  # Why the computer could not go on.
        self._savers = savers
        self._secret_deals = secret_deals
        self._computers = computers or Computers()
        self._seed = SystemRandom().getrandbits(64) if secret_deals else seed
        self._undone: list[Game] = []
        self.saved = True  # Whether the game as it stands is on disk.
        self._warned: set[bool] = set()  # Once for a lost copy, and once if nothing is saved.

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def computer_to_move(self) -> bool:
        seat = self.game.state.to_move
        return seat is not None and not self.record.players[seat].human

    def open(self) -> None:
        """Save the game as it starts. Call this once the listeners are in place."""
        if not self.game.over:  # One that ended elsewhere must not be counted again.
            self._keep(self.record, None)
        for warning in self._computers.warnings(self.record.players):
            self.tell(Notice(warning))

    def close(self) -> None:
        self._computers.close()

    def play(self, seat: int | None, move: Move) -> None:
        """Raises `IllegalMove`, out of turn too, and `Refusal`."""
        check_move(self.game.state.view(seat), move)
        if len(self.game.steps) >= MOST_MOVES:
            raise Refusal(_("A game cannot be longer than {n} moves.", n=MOST_MOVES))
        game = self.game.play(move)
        self._undone.clear()
        self._keep(replace(self.record, game=game), Moved(game.steps[-1].events))

    def thinker(self) -> Callable[[], Move]:
        """The computer's next decision, as a call that blocks and may run on any thread."""
        seat = self.game.state.to_move
        assert seat is not None
        player, view = self.record.players[seat], self.game.view(seat)
        seed = (self.record.deal or 0) if self._seed is None else self._seed
        return lambda: self._computers.choose(player, view, seed)

    def undo_point(self, seats: Sequence[int]) -> int:
        """How many moves stood before the latest decision of any of these seats."""
        if not self.allows_undo:
            raise Refusal(_("Undo is off at this table."))
        steps = self.game.steps
        for moves in reversed(range(len(steps))):
            if steps[moves].turn.seat in seats:
                return moves
        raise Refusal(_("Nothing to undo: you have not made a move yet."))

    def undo(self, seats: Sequence[int]) -> None:
        game = self.game.after(self.undo_point(seats))
        self._undone.append(self.game)
        self._keep(replace(self.record, game=game, undo_used=True), Reset())

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self) -> None:
        if not self._undone:
            raise Refusal(_("Nothing to redo."))
        self._keep(replace(self.record, game=self._undone.pop()), Reset())

    def note_hint(self) -> None:
        if not self.allows_hints:
            raise Refusal(_("Hints are off at this table."))
        if not self.record.hints_used:
            self._keep(replace(self.record, hints_used=True), None)

    def begin(self, record: Record) -> None:
        """Start another game at this table."""
        self._undone.clear()
        for saver in self._savers:
            saver.new_game()
        self._keep(record, Reset())

    def play_again(self) -> None:
        self.begin(next_game(self.record, self._secret_deals))

    def seat(self, seat: int, player: Player) -> None:
        """Give a seat to another player in mid-game."""
        players = with_item(self.record.players, seat, player)
        self._keep(replace(self.record, players=players), SeatsChanged())

    def set_away(self, seat: int, away: bool) -> None:
        self.away = self.away | {seat} if away else self.away - {seat}
        self.tell(SeatsChanged())

    def tell(self, update: Update) -> None:
        for listener in tuple(self.listeners):
            listener(update)

    def _keep(self, record: Record, update: Update | None) -> None:
        """Nobody hears of a change before it is on disk."""
        self.record = record
        failures = []
        for saver in self._savers:
            try:
                saver.save(record)
            except OSError as error:
                failures.append(error)
        self.saved = not failures or len(failures) < len(self._savers)
        if update:
            self.tell(update)
        if failures and self.saved not in self._warned:
            self._warned.add(self.saved)
            self.tell(Notice(self._unsaved(failures[-1])))

    def _unsaved(self, failure: OSError) -> str:
        if not self.saved:
            return _("This game is not being saved: {why}.", why=os_reason(failure))
        file = printable(str(failure.filename))
        return _("Cannot keep a record in {file}: {why}.", file=file, why=os_reason(failure))
