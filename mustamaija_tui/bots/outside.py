"""Bots that are other programs: one line of JSON in, one line with the move out."""

import atexit
import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from random import Random
from subprocess import PIPE
from threading import Lock, Thread
from typing import IO, Literal

from mustamaija_tui.engine.cards import card_names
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


@dataclass(eq=False)
class BotFailure(Exception):
    """An outside bot gave no legal move."""

    command: str
    fault: Fault
    said: str = ""  # The refused reply, or the last line that the bot wrote to its standard error.
    error: OSError | IllegalMove | BadNotation | None = None


class OutsideBot:
    """A `Bot` that runs as a child process until it is closed. Each reply has a time limit.

    Creating it or calling it may raise `BotFailure`, after which it can only be closed. The pipes
    are read and written on threads, since Windows cannot wait on a pipe with a time limit.
    """

    def __init__(self, command: str, seconds: float = SECONDS_TO_ANSWER) -> None:
        self._command = command
        self._seconds = seconds
        self._last_error_line = ""
        process = _start(command)
        self._process = process
        # In either queue, None means that nothing more will come.
        self._questions: SimpleQueue[str | None] = SimpleQueue()
        self._replies: SimpleQueue[str | None] = SimpleQueue()
        # One question at a time. After an undo, the old question may still await its reply.
        self._asking = Lock()
        # The program runs in its own session, where Ctrl+C does not reach it, so we must end it.
        atexit.register(self.close)
        self._listener = Thread(target=self._listen, args=[process.stderr], daemon=True)
        self._listener.start()
        Thread(target=self._talk, args=[process.stdin, process.stdout], daemon=True).start()

    def __call__(self, view: View, rng: Random) -> Move:
        try:
            with self._asking:
                self._questions.put(json.dumps(request(view)))
                reply = self._replies.get(timeout=self._seconds)
        except Empty:
            raise BotFailure(self._command, "silent") from None
        if reply is None:  # The program has exited. Wait for its last error message.
            self._listener.join(SECONDS_TO_EXIT)
            raise BotFailure(self._command, "exited", self._last_error_line)
        try:
            move = parse_move(reply)
            check_move(view, move)
        except (BadNotation, IllegalMove) as error:
            raise BotFailure(self._command, "bad_move", reply, error) from error
        return move

    def close(self) -> None:
        """Close the program's input and wait briefly. Then kill it and any process it started."""
        self._questions.put(None)
        self._replies.put(None)  # A call that waits on another thread fails at once.
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(SECONDS_TO_EXIT)
        finally:  # Kill it even if Ctrl+C interrupts the wait.
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            atexit.unregister(self.close)
        self._process.wait()

    def _talk(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        """Write each question to the program and queue its reply, until either side stops."""
        with suppress(OSError), stdout, stdin:
            for question in iter(self._questions.get, None):
                stdin.write(question.encode() + b"\n")
                stdin.flush()
                reply = stdout.readline(LONGEST_LINE)
                if not reply:
                    break
                self._replies.put(reply.decode(errors="replace").strip())
        self._replies.put(None)

    def _listen(self, stderr: IO[bytes]) -> None:
        """Keep the last line that the program has written to its standard error."""
        with stderr:
            while line := stderr.readline(LONGEST_LINE):
                if text := line.decode(errors="replace").strip():
                    self._last_error_line = text


def _start(command: str) -> subprocess.Popen[bytes]:
    """Start the program, with no shell and with pipes for its three streams."""
    # On Windows a backslash is part of a path, not an escape.
    escaped = command.replace("\\", "\\\\") if sys.platform == "win32" else command
    try:
        program, *arguments = shlex.split(escaped)
        return subprocess.Popen(
            [program, *arguments], stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True
        )
    except ValueError:  # The command is empty, or a quote is left open.
        raise BotFailure(command, "bad_command") from None
    except OSError as error:
        raise BotFailure(command, "cannot_start", error=error) from error


def request(view: View) -> dict[str, object]:
    """What an outside bot is told for one move."""
    return {
        "seat": view.seat,
        "phase": view.phase,
        "rules": written_options(view.rules),
        "trump": view.trump,
        "turned": str(view.turned) if view.turned else None,
        "hand": card_names(view.hand),
        "table": card_names(view.table),
        "hand_sizes": view.hand_sizes,
        "stock_size": view.stock_size,
        "known": [card_names(cards) for cards in view.known],
        "discarded": card_names(view.discarded),
        "out": view.out,
        "history": [{"seat": turn.seat, "move": str(turn.move)} for turn in view.history],
    }
