"""A child process that answers each line with a line, and cannot hang whoever asks."""

import atexit
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

LONGEST_LINE = 1000
SECONDS_TO_EXIT = 0.3


class Program:
    """Threads do the blocking, since Windows cannot wait on a pipe with a time limit."""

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
