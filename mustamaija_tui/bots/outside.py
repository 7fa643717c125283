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
    """`said` is the refused reply, or the last that the bot wrote to its standard error."""

    command: str
    fault: Fault
    said: str = ""
    error: OSError | IllegalMove | BadNotation | None = None


class OutsideBot:
    """A `Bot` that is a child process until it is closed, and cannot hang whoever asks it.

    Starting it and asking it raise `BotFailure`, after which it is only good for closing. Threads
    do the blocking, since Windows cannot wait on a pipe with a time limit.
    """

    def __init__(self, command: str, seconds: float = SECONDS_TO_ANSWER) -> None:
        self._command, self._seconds, self._complaint = command, seconds, ""
        self._process = process = _start(command)
        self._questions: SimpleQueue[str | None] = SimpleQueue()
        self._replies: SimpleQueue[str | None] = SimpleQueue()
        self._asking = Lock()  # After an undo, the abandoned question is still being answered.
        atexit.register(self.close)  # Its own session keeps the terminal's signals from it.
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
        if reply is None:
            self._listener.join(SECONDS_TO_EXIT)
            raise BotFailure(self._command, "exited", self._complaint)
        try:
            check_move(view, move := parse_move(reply))
        except (BadNotation, IllegalMove) as error:
            raise BotFailure(self._command, "bad_move", reply, error) from error
        return move

    def close(self) -> None:
        """Close its input, give it a moment to leave, and then end it with all that it started."""
        self._questions.put(None)
        self._replies.put(None)  # A call that waits on another thread fails at once.
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(SECONDS_TO_EXIT)
        finally:  # Even if a signal cuts the moment short.
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            atexit.unregister(self.close)
        self._process.wait()

    def _talk(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        with suppress(OSError), stdout, stdin:
            for question in iter(self._questions.get, None):
                stdin.write(question.encode() + b"\n")
                stdin.flush()
                if not (reply := stdout.readline(LONGEST_LINE)):
                    break
                self._replies.put(reply.decode(errors="replace").strip())
        self._replies.put(None)

    def _listen(self, stderr: IO[bytes]) -> None:
        with stderr:
            while line := stderr.readline(LONGEST_LINE):
                self._complaint = line.decode(errors="replace").strip() or self._complaint


def _start(command: str) -> subprocess.Popen[bytes]:
    """On Windows a backslash is part of a path, not an escape."""
    escaped = command.replace("\\", "\\\\") if sys.platform == "win32" else command
    try:
        program, *arguments = shlex.split(escaped)
        return subprocess.Popen(
            [program, *arguments], stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True
        )
    except ValueError:  # It is empty, or a quote is left open.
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
        "turned": view.turned and str(view.turned),
        "hand": card_names(view.hand),
        "table": card_names(view.table),
        "hand_sizes": view.hand_sizes,
        "stock_size": view.stock_size,
        "known": [card_names(cards) for cards in view.known],
        "discarded": card_names(view.discarded),
        "out": view.out,
        "history": [{"seat": turn.seat, "move": str(turn.move)} for turn in view.history],
    }
