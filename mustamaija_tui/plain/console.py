"""Lines out and lines in, with nothing that a screen reader or a pipe would stumble on."""

import asyncio
import io
import os
import shutil
import sys
from typing import Any, TextIO

from mustamaija_tui.storage.settings import Settings
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _
from mustamaija_tui.threads import off_thread

LONGEST_LINE = 1000
_CLEAR_SCROLLBACK = "\x1b[3J"


class Left(Exception):
    """The player quit, or the input ended."""


class Console:
    """The player's end of plain mode, with their `settings`."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.at_keyboard = sys.stdin.isatty()
        self._input = _unbuffered(sys.stdin)
        self._reading: asyncio.Task[str] | None = None
        self._prompt = ""  # The one that waits for a line, with nothing said after it.

    def say(self, *lines: str) -> None:
        for line in lines:
            self._leave_prompt()
            print(line, flush=True)

    async def ask(self, prompt: str, unless: asyncio.Event) -> str | None:
        """The next line typed, or None if something happens first. Raises `Left`, `Refusal`."""
        if prompt != self._prompt:
            self._leave_prompt()
            self._prompt = prompt
            if prompt:
                print(prompt, end=" " if self.at_keyboard else "\n", flush=True)
        self._reading = self._reading or asyncio.create_task(off_thread(self._read_line))
        happening = asyncio.create_task(unless.wait())
        await asyncio.wait((self._reading, happening), return_when=asyncio.FIRST_COMPLETED)
        happening.cancel()
        if unless.is_set():
            return None
        line = self._reading.result()
        self._reading = None
        if not line:
            self._leave_prompt()
            raise Left
        self._prompt = ""
        if len(line.rstrip("\r\n")) > LONGEST_LINE:
            raise Refusal(_("That line is too long."))
        return line.lstrip("\ufeff").strip()

    def change_settings(self, **changes: Any) -> None:
        from mustamaija_tui.storage.settings_writer import changed  # It is slow to load.

        self.settings = changed(self.settings, self.say, **changes)

    def put_back(self, line: str) -> None:
        """Keep a line as the answer to the next question."""
        self._reading = asyncio.create_task(asyncio.sleep(0, f"{line}\n"))

    def ring(self) -> None:
        if self.settings.turn_alert and sys.stdout.isatty():
            print("\a", end="", flush=True)

    def scroll_away(self) -> None:
        """Push a hand out of sight, and out of the scrollback of a terminal that can clear it."""
        if sys.stdout.isatty():
            clear = "" if os.getenv("TERM", "dumb") == "dumb" else _CLEAR_SCROLLBACK
            print("\n" * shutil.get_terminal_size().lines, end=clear, flush=True)

    def _leave_prompt(self) -> None:
        if self._prompt and self.at_keyboard:
            print()
        self._prompt = ""

    def _read_line(self) -> str:
        """The next line of input. An overlong one comes back cut, but still over the limit."""
        try:
            line = self._input.readline(LONGEST_LINE + 1)
            rest = line
            while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
                rest = self._input.readline(LONGEST_LINE + 1)
        except OSError:  # The terminal was closed.
            return ""
        return line


def _unbuffered(stream: TextIO) -> TextIO:
    """The stream without its buffer, whose lock in a waiting thread would abort Python's exit."""
    try:
        raw = open(stream.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
    except io.UnsupportedOperation:
        return stream
    return io.TextIOWrapper(raw, stream.encoding, errors="replace")
