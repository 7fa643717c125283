"""The one place where a running game changes, and its bots. It needs no event loop."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import Protocol

from mustamaija_tui.engine.game import Game
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.view import with_item
from mustamaija_tui.storage.record import MOST_MOVES, Player, Record
from mustamaija_tui.table.computers import Computers
from mustamaija_tui.table.dealing import at_level, next_game, play_on, same_deal
from mustamaija_tui.table.updates import Changed, Listener, Moved, Notice, Reset, Update
from mustamaija_tui.text.errors import Refusal, os_reason, refusal
from mustamaija_tui.text.language import N_, _
from mustamaija_tui.text.players import shown_name
from mustamaija_tui.text.safe import printable

# What a player can ask of a table, besides making a move.
AIDS = frozenset({"undo", "redo", "hint"})
NEW_GAMES = frozenset({"again", "same_deal", "swap_seats", "next_level"})
REQUESTS = AIDS | NEW_GAMES | {"resign"}


class Saver(Protocol):
    """Somewhere that a game is written after every change."""

    @property
    def path(self) -> Path | None: ...

    def save(self, record: Record) -> None:
        """Put the record on disk, or raise `OSError`."""

    def new_game(self) -> None:
        """What is saved from now on is another game."""

    def release(self) -> None:
        """The table has been left, so its game may be opened elsewhere."""


class Table:
    """A running game. Its listeners hear of every card, so players listen through a client.

    The first of the `savers` is the one that the game is continued from. Any others are copies,
    which get a rated game only when it has ended.
    """

    def __init__(
        self,
        record: Record,
        savers: Sequence[Saver] = (),
        *,
        secret_deals: bool = False,
        computers: Computers | None = None,
        seed: int | None = None,
        before_saving: Callable[[Record], None] = lambda _record: None,
    ) -> None:
        """Lay a table. The deal's number decides the computer's choices, unless a `seed` does.

        `before_saving` hears of each change first, so that what it keeps is never behind the
        saved game. If it raises `Refusal`, the player is told.
        """
        self._before_saving = before_saving
        self.record = record
        self.savers = savers
        self.listeners: list[Listener] = []
        self.saved_by: list[Saver] = self._savers_due()  # Those that hold the game as it stands.
        self._secret_deals = secret_deals
        self._computers = computers or Computers()
        self._seed = SystemRandom().getrandbits(64) if secret_deals or record.rated else seed
        self._undone: list[Record] = []  # The record before each undo, for redo to go back to.
        self._failing: list[Saver] = []

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def computer_to_move(self) -> bool:
        seat = self.game.state.to_move
        return seat is not None and not self.record.players[seat].human

    @property
    def allowed(self) -> frozenset[str]:
        """The requests that this game allows at all. `hindrance` tells which can be made now."""
        return REQUESTS - AIDS if self.record.is_secret else REQUESTS

    def open(self) -> None:
        """Save the game as it starts. Call this once the listeners are in place."""
        if not self.game.over:  # Saving a finished game again would count it twice.
            self._keep(self.record, None)
        message = N_("A saved game never starts a program, so the computer plays for {name}.")
        for player in self.record.players:
            if player.kind == "exec" and not player.command:
                self.tell(Notice(partial(_, message, name=shown_name(player.name))))

    def close(self) -> None:
        self._computers.close()
        for saver in self.savers:
            saver.release()

    def play(self, seat: int | None, move: Move) -> None:
        """Play a seat's move, or raise `IllegalMove` (also out of turn) or `Refusal`."""
        check_move(self.game.state.view(seat), move)
        if len(self.game.steps) >= MOST_MOVES:
            raise refusal("too_long")
        game = self.game.play(move)
        stand_in_moves = self.record.stand_in_moves
        if self.record.players[game.steps[-1].turn.seat].stand_in:
            stand_in_moves |= {len(game.steps) - 1}
        self._undone.clear()
        record = replace(self.record, game=game, stand_in_moves=stand_in_moves)
        self._keep(record, Moved(game.steps[-1].events))

    def thinker(self) -> Callable[[], Move]:
        """The computer's next decision, as a call that blocks and may run on any thread."""
        seat = self.game.state.to_move
        assert seat is not None
        players = self.record.players
        view = self.game.view(seat)
        seed = (self.record.deal or 0) if self._seed is None else self._seed
        return lambda: self._computers.choose(players, view, seed)

    def hindrance(self, request: str, seats: Collection[int]) -> str:
        """The code of why the players of these seats cannot ask for this now. Empty if they can."""
        if request not in REQUESTS:
            return f"{request}_off"
        if request not in self.allowed:
            return "rated_game"
        if request == "undo" and self._undo_point(seats) is None:
            return "nothing_to_undo"
        if request == "redo" and not self._undone:
            return "nothing_to_redo"
        return "not_over" if request in NEW_GAMES and not self.game.over else ""

    def grant(self, request: str, seats: Collection[int], level: str = "") -> None:
        """Do what the players of these seats ask for. Raises `Refusal`."""
        if code := self.hindrance(request, seats):
            raise refusal(code)
        record = self.record
        match request:
            case "undo":
                self._undo(seats)
            case "redo":
                self._redo()
            case "hint" if not record.hints_used:
                self._keep(replace(record, hints_used=True), None)
            case "resign":
                (seat,) = seats
                game = self.game.resign(seat)
                self._undone.clear()
                self._keep(replace(record, game=game), Moved(game.events_since(len(game.steps))))
            case "again":
                self.begin(next_game(record, self._secret_deals))
            case "same_deal" | "swap_seats":
                self.begin(same_deal(record, swap_seats=request == "swap_seats"))
            case "next_level":
                self.begin(at_level(record, level))

    def begin(self, record: Record, update: Reset | None = None) -> None:
        """Start another game at this table."""
        self._undone.clear()
        for saver in self.savers:
            saver.new_game()
        self._keep(record, update or Reset("deal"))

    def seat(self, seat: int, player: Player) -> None:
        """Give a seat to another player in mid-game."""
        before = self.record.players[seat]
        players = with_item(self.record.players, seat, player)
        if before.stand_in:  # The moves of a stand-in were marked as they were made.
            self._keep(replace(self.record, players=players), Changed())
        else:
            self._keep(self.record.with_players(players), Changed())

    def tell(self, update: Update) -> None:
        for listener in tuple(self.listeners):
            listener(update)

    def note_saving(self, failures: Mapping[Saver, OSError]) -> None:
        """Take note of a save that was made between moves, and warn if saving has stopped."""
        if warning := self._warning(failures):
            self.tell(warning)

    def _undo_point(self, seats: Collection[int]) -> int | None:
        """How many moves remain if these seats undo their latest move or resignation.

        None if they have nothing to undo.
        """
        steps = self.game.steps
        if self.game.resigned in seats:
            return len(steps)
        for index in reversed(range(len(steps))):
            if steps[index].turn.seat in seats:
                return index
        return None

    def _undo(self, seats: Collection[int]) -> None:
        moves = self._undo_point(seats) or 0
        if self.game.over:  # The finished game keeps its result. Play goes on in a practice copy.
            self.begin(replace(play_on(self.record, moves), undo_used=True), Reset("undo"))
        else:
            self._undone.append(self.record)
            self._keep(replace(self.record.after(moves), undo_used=True), Reset("undo"))

    def _redo(self) -> None:
        """Bring back the moves of the latest undo. The players and the marks of aid stay."""
        undone = self._undone.pop()
        record = replace(self.record, game=undone.game, stand_in_moves=undone.stand_in_moves)
        self._keep(record, Reset("redo"))

    def _keep(self, record: Record, update: Update | None) -> None:
        """Make `record` the current one, save it, and only then send the listeners the `update`."""
        self.record = record
        failures: dict[Saver, OSError] = {}
        about_progress = ""
        try:
            self._before_saving(record)
        except Refusal as error:
            about_progress = str(error)
        for saver in self._savers_due():
            try:
                saver.save(record)
            except OSError as error:
                failures[saver] = error
        warning = self._warning(failures)
        if update:
            self.tell(update)
        if about_progress:
            self.tell(Notice(lambda: about_progress))
        if warning:
            self.tell(warning)

    def _savers_due(self) -> list[Saver]:
        """The savers to write to now. A secret game goes only to the first, to hide its cards."""
        return list(self.savers[:1] if self.record.is_secret else self.savers)

    def _warning(self, failures: Mapping[Saver, OSError]) -> Notice | None:
        """Record which savers succeeded and which failed. Return a warning if any failed.

        There is no warning if the previous save had the same outcome.
        """
        before = (self.saved_by, self._failing)
        self.saved_by = [saver for saver in self._savers_due() if saver not in failures]
        self._failing = list(failures)
        if not failures or (self.saved_by, self._failing) == before:
            return None
        saver = self._failing[0]
        return Notice(partial(self._unsaved, saver, failures[saver], self.saved_by))

    def _unsaved(self, saver: Saver, error: OSError, saved_by: Sequence[Saver]) -> str:
        """The message for a saver's failure. `saved_by` are the savers that did succeed."""
        why = os_reason(error)
        if not saved_by:
            return _("This game is not being saved: {why}.", why=why)
        if saver is self.savers[0]:
            message = _("The History cannot be written: {why}. This game is kept only in {file}.")
            return message.format(why=why, file=printable(str(saved_by[0].path)))
        message = _("Cannot keep a record in {file}: {why}.")
        return message.format(why=why, file=printable(str(saver.path)))
