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
        """Note that the next `save` is of a new game, and not a later state of the last one."""

    def release(self) -> None:
        """Unlock the game's file when the table closes, so that it may be opened elsewhere."""


class Table:
    """A running game, which is saved after every change.

    Its listeners are told of every card, even hidden ones. So players listen through a client,
    which filters the updates.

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
        """Set up a table for the game in `record`.

        `seed` decides the computers' random choices, and defaults to the deal's number. With
        `secret_deals` or in a rated game the seed is random, so that nobody can predict them.

        `before_saving` is called with each new record before the savers get it. So whatever it
        stores is never older than the saved game. If it raises `Refusal`, the player is told.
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
        self._failing: list[Saver] = []  # The savers whose latest save failed.

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def computer_to_move(self) -> bool:
        seat = self.game.state.to_move
        return seat is not None and not self.record.players[seat].human

    @property
    def allowed(self) -> frozenset[str]:
        """The requests that this game allows at all. An unfinished rated game allows no aids.

        `hindrance` tells whether one of them can be made right now.
        """
        return REQUESTS - AIDS if self.record.is_secret else REQUESTS

    def open(self) -> None:
        """Save the game as it starts, and warn of each outside bot that has no command to run.

        Call this once the listeners are in place.
        """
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
        """Play a seat's move. Raises `IllegalMove`, also when out of turn, or `Refusal`."""
        check_move(self.game.state.view(seat), move)
        if len(self.game.steps) >= MOST_MOVES:
            raise refusal("too_long")
        move_index = len(self.game.steps)
        game = self.game.play(move)
        step = game.steps[move_index]
        # The record marks the moves that the computer makes in an absent person's seat.
        stand_in_moves = self.record.stand_in_moves
        if self.record.players[step.turn.seat].stand_in:
            stand_in_moves |= {move_index}
        self._undone.clear()  # After a new move there is nothing to redo.
        record = replace(self.record, game=game, stand_in_moves=stand_in_moves)
        self._keep(record, Moved(step.events))

    def thinker(self) -> Callable[[], Move]:
        """Return a function that chooses the move of the computer whose turn it is.

        The function may be slow. It works on the position as it is now, so any thread may run it.
        """
        seat = self.game.state.to_move
        assert seat is not None
        players = self.record.players
        view = self.game.view(seat)
        seed = (self.record.deal or 0) if self._seed is None else self._seed
        return lambda: self._computers.choose(players, view, seed)

    def hindrance(self, request: str, seats: Collection[int]) -> str:
        """Why the players of these seats cannot make the request now, as a code.

        Empty if they can.
        """
        if request not in REQUESTS:
            return f"{request}_off"
        if request not in self.allowed:
            return "rated_game"
        if request == "undo" and self._undo_point(seats) is None:
            return "nothing_to_undo"
        if request == "redo" and not self._undone:
            return "nothing_to_redo"
        if request in NEW_GAMES and not self.game.over:
            return "not_over"
        return ""

    def grant(self, request: str, seats: Collection[int], level: str = "") -> None:
        """Carry out a request by the players of these seats. Raises `Refusal`.

        A "hint" is only noted in the record here. `level` is the new computer level for
        "next_level".
        """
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
                self._resign(seat)
            case "again":
                self.begin(next_game(record, self._secret_deals))
            case "same_deal" | "swap_seats":
                self.begin(same_deal(record, swap_seats=request == "swap_seats"))
            case "next_level":
                self.begin(at_level(record, level))

    def begin(self, record: Record, update: Reset | None = None) -> None:
        """Start another game at this table. The listeners get `update`, or else news of a deal."""
        self._undone.clear()
        for saver in self.savers:
            saver.new_game()
        self._keep(record, update or Reset("deal"))

    def seat(self, seat: int, player: Player) -> None:
        """Give a seat to another player in mid-game."""
        before = self.record.players[seat]
        players = with_item(self.record.players, seat, player)
        # `with_players` marks all earlier moves of a seat as the computer's when a person takes it
        # over. That would be wrong after a stand-in, who may have made only some of them.
        if before.stand_in:
            self._keep(replace(self.record, players=players), Changed())
        else:
            self._keep(self.record.with_players(players), Changed())

    def tell(self, update: Update) -> None:
        for listener in tuple(self.listeners):
            listener(update)

    def note_saving(self, failures: Mapping[Saver, OSError]) -> None:
        """Note the outcome of a save that the table did not make itself, and warn if it failed.

        `failures` has the error of each saver that failed. It is empty after a good save.
        """
        if warning := self._record_save_outcome(failures):
            self.tell(warning)

    def _resign(self, seat: int) -> None:
        game = self.game.resign(seat)
        self._undone.clear()
        # Resigning is not a move, so its events are those that come after the last move.
        events = game.events_since(len(game.steps))
        self._keep(replace(self.record, game=game), Moved(events))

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
        """Go back to just before the latest move or resignation by one of these seats."""
        moves = self._undo_point(seats) or 0
        if self.game.over:  # The finished game keeps its result. Play goes on in a practice copy.
            self.begin(replace(play_on(self.record, moves), undo_used=True), Reset("undo"))
        else:
            self._undone.append(self.record)
            self._keep(replace(self.record.after(moves), undo_used=True), Reset("undo"))

    def _redo(self) -> None:
        """Bring back the moves that the latest undo took away.

        Only the moves are restored. The record keeps its present players, and still says that undo
        or hints were used.
        """
        undone = self._undone.pop()
        record = replace(self.record, game=undone.game, stand_in_moves=undone.stand_in_moves)
        self._keep(record, Reset("redo"))

    def _keep(self, record: Record, update: Update | None) -> None:
        """Make `record` the current one, save it, and only then send the listeners the `update`."""
        self.record = record
        failures: dict[Saver, OSError] = {}
        before_saving_error = ""
        try:
            self._before_saving(record)
        except Refusal as error:
            before_saving_error = str(error)
        for saver in self._savers_due():
            try:
                saver.save(record)
            except OSError as error:
                failures[saver] = error
        warning = self._record_save_outcome(failures)
        if update:
            self.tell(update)
        if before_saving_error:
            self.tell(Notice(lambda: before_saving_error))
        if warning:
            self.tell(warning)

    def _savers_due(self) -> list[Saver]:
        """The savers to write to now.

        An unfinished rated game goes only to the first, since a copy would reveal its cards.
        """
        return list(self.savers[:1] if self.record.is_secret else self.savers)

    def _record_save_outcome(self, failures: Mapping[Saver, OSError]) -> Notice | None:
        """Record which savers succeeded and which failed. Return a warning if any failed.

        If the previous save had the same outcome, the player has been warned, so this returns None.
        """
        previous_outcome = (self.saved_by, self._failing)
        self.saved_by = [saver for saver in self._savers_due() if saver not in failures]
        self._failing = list(failures)
        if not failures or (self.saved_by, self._failing) == previous_outcome:
            return None
        saver = self._failing[0]
        return Notice(partial(self._failure_message, saver, failures[saver], self.saved_by))

    def _failure_message(self, saver: Saver, error: OSError, saved_by: Sequence[Saver]) -> str:
        """The message for a saver's failure. `saved_by` are the savers that did succeed."""
        why = os_reason(error)
        if not saved_by:
            return _("This game is not being saved: {why}.", why=why)
        if saver is self.savers[0]:  # The first saver writes to the History.
            message = _("The History cannot be written: {why}. This game is kept only in {file}.")
            return message.format(why=why, file=printable(str(saved_by[0].path)))
        message = _("Cannot keep a record in {file}: {why}.")
        return message.format(why=why, file=printable(str(saver.path)))
