"""Bots that are other programs: one line of JSON in, one line with the move out."""

import json
from random import Random
from threading import Lock
from typing import Literal

from mustamaija_tui.bots.program import Program
from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.engine.rules import written_options
from mustamaija_tui.engine.view import View

SECONDS_TO_ANSWER = 10

Fault = Literal["bad_command", "cannot_start", "exited", "silent", "bad_move", "worker_lost"]


class BotFailure(Exception):
    """`said` is the refused reply, or the last that the bot wrote to its standard error."""

    def __init__(
        self,
        command: str,
        fault: Fault,
        said: str = "",
        error: OSError | IllegalMove | BadNotation | None = None,
    ) -> None:
        super().__init__(command, fault, said, error)
        self.command = command
        self.fault = fault
        self.said = said
        self.error = error


class OutsideBot:
    """A `Bot` that starts its program at the first move and keeps it running until closed."""

    def __init__(self, command: str, seconds: float = SECONDS_TO_ANSWER) -> None:
        self._command = command
        self._seconds = seconds
        self._program: Program | None = None
        self._closed = False
        self._starting = Lock()
        self._asking = Lock()  # After an undo, the abandoned question is still being answered.

    def __call__(self, view: View, rng: Random) -> Move:
        """Raises `BotFailure`. The call after a failure starts the program afresh."""
        with self._asking:
            try:
                return self._move(self._started(), view)
            except BotFailure:
                self._stop()
                raise

    def close(self) -> None:
        """End the program. A call that is waiting for it on another thread fails at once."""
        self._closed = True
        self._stop()

    def _move(self, program: Program, view: View) -> Move:
        try:
            reply = program.ask(json.dumps(request(view)), self._seconds)
        except TimeoutError:
            raise BotFailure(self._command, "silent") from None
        if reply is None:
            raise BotFailure(self._command, "exited", program.last_words())
        try:
            move = parse_move(reply)
            check_move(view, move)
        except (BadNotation, IllegalMove) as error:
            raise BotFailure(self._command, "bad_move", reply, error) from error
        return move

    def _started(self) -> Program:
        with self._starting:
            if self._closed:
                raise BotFailure(self._command, "exited")
            try:
                self._program = self._program or Program(self._command)
            except ValueError:
                raise BotFailure(self._command, "bad_command") from None
            except OSError as error:
                raise BotFailure(self._command, "cannot_start", error=error) from error
            return self._program

    def _stop(self) -> None:
        with self._starting:
            if self._program:
                self._program.stop()
            self._program = None


def request(view: View) -> dict[str, object]:
    """What an outside bot is told for one move."""

    def names(cards: Cards) -> list[str]:
        return [str(card) for card in cards]

    return {
        "seat": view.seat,
        "phase": view.phase,
        "rules": written_options(view.rules),
        "trump": view.trump,
        "turned": view.turned and str(view.turned),
        "hand": names(view.hand),
        "table": names(view.table),
        "hand_sizes": view.hand_sizes,
        "stock_size": view.stock_size,
        "known": [names(cards) for cards in view.known],
        "discarded": names(view.discarded),
        "out": view.out,
        "history": [{"seat": turn.seat, "move": str(turn.move)} for turn in view.history],
    }
