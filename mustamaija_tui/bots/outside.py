"""Bots that are other programs: one line of JSON in, one line with the move out."""

import atexit
import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random
from threading import Lock, Thread
from typing import IO, Literal

from mustamaija_tui.engine.cards import Cards
from mustamaija_tui.engine.errors import BadNotation, IllegalMove
from mustamaija_tui.engine.legality import check_move
from mustamaija_tui.engine.moves import Move
from mustamaija_tui.engine.notation import parse_move
from mustamaija_tui.engine.rules import written_options
from mustamaija_tui.engine.view import View

LONGEST_LINE = 1000
SECONDS_TO_EXIT = 0.3
SECONDS_TO_ANSWER = 10

Fault = Literal["bad_command", "cannot_start", "exited", "silent", "bad_move", "worker_lost"]


class Program:
    """A child process that answers each line with a line, and cannot hang whoever asks.

    Threads do the blocking, since Windows cannot wait on a pipe with a time limit.
    """

    def __init__(self, command: str) -> None:
        """Raises `ValueError` for a command that cannot be split, and `OSError`."""
        words = _split(command)
        if not words:
            raise ValueError(command)
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            words, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
        self._questions: SimpleQueue[str | None] = SimpleQueue()
        self._replies: SimpleQueue[str | None] = SimpleQueue()
        atexit.register(self.stop)  # Its own session keeps the terminal's signals from it.
        self._complaint = ""
        self._listener = Thread(target=self._listen, args=[self._process.stderr], daemon=True)
        self._listener.start()
        Thread(
            target=self._talk, args=[self._process.stdin, self._process.stdout], daemon=True
        ).start()

    def ask(self, line: str, seconds: float) -> str | None:
        """The reply, or None if the program has ended. Raises `TimeoutError`."""
        self._questions.put(line)
        try:
            return self._replies.get(timeout=seconds)
        except Empty:
            raise TimeoutError from None

    def last_words(self) -> str:
        """The last line that an ended program wrote to its standard error."""
        self._listener.join(SECONDS_TO_EXIT)
        return self._complaint

    def stop(self) -> None:
        """Close its input, give it a moment to leave, and then end it with all that it started."""
        self._questions.put(None)
        self._replies.put(None)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(SECONDS_TO_EXIT)
        finally:  # Even if a signal cuts the moment short.
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            atexit.unregister(self.stop)
        self._process.wait()

    def _talk(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        with suppress(OSError), stdout, stdin:
            for question in iter(self._questions.get, None):
                stdin.write(question.encode() + b"\n")
                stdin.flush()
                if not (reply := stdout.readline(LONGEST_LINE)):
                    break
                self._replies.put(_decoded(reply))
        self._replies.put(None)

    def _listen(self, stderr: IO[bytes]) -> None:
        with stderr:
            while line := stderr.readline(LONGEST_LINE):
                self._complaint = _decoded(line) or self._complaint


def _split(command: str) -> list[str]:
    """On Windows a backslash is part of a path, not an escape."""
    return shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)


def _decoded(line: bytes) -> str:
    return line.decode(errors="replace").strip()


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
