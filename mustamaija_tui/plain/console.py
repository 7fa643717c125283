"""Plain mode's input and output: whole lines of text, which suit a screen reader or a pipe."""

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
_BYTE_ORDER_MARK = "\ufeff"  # A piped file may begin with one.


class Left(Exception):
    """The player quit, or the input ended."""


class Console:
    """The terminal or pipe on which plain mode prints and reads. It also holds the settings."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.at_keyboard = sys.stdin.isatty()
        self._input = _unbuffered(sys.stdin)
        self._reading: asyncio.Task[str] | None = None
        self._prompt = ""  # The prompt that awaits an answer, if it is the last thing printed.

    def say(self, *lines: str) -> None:
        for line in lines:
            self._end_prompt_line()
            print(line, flush=True)

    async def ask(self, prompt: str, unless: asyncio.Event) -> str | None:
        """Show the prompt, and return the next line that is typed.

        Returns None if the event `unless` is set first. The read then stays pending for the next
        call. Raises `Left` at the end of the input, and `Refusal` for an overlong line.
        """
        if prompt != self._prompt:
            self._end_prompt_line()
            self._prompt = prompt
            if prompt:
                print(prompt, end=" " if self.at_keyboard else "\n", flush=True)
        self._reading = self._reading or asyncio.create_task(off_thread(self._read_line))
        interruption = asyncio.create_task(unless.wait())
        await asyncio.wait((self._reading, interruption), return_when=asyncio.FIRST_COMPLETED)
        interruption.cancel()
        if unless.is_set():
            return None
        line = self._reading.result()
        self._reading = None
        if not line:
            self._end_prompt_line()
            raise Left
        self._prompt = ""
        if len(line.rstrip("\r\n")) > LONGEST_LINE:
            raise Refusal(_("That line is too long."))
        return line.lstrip(_BYTE_ORDER_MARK).strip()

    def change_settings(self, **changes: Any) -> None:
        """Apply and save changes to the settings. A failure to save them is printed."""
        from mustamaija_tui.storage.settings_writer import changed  # It is slow to load.

        self.settings = changed(self.settings, self.say, **changes)

    def put_back(self, line: str) -> None:
        """Keep a line as the answer to the next question."""
        # This task takes the place of a read from the input, and returns the line at once.
        self._reading = asyncio.create_task(asyncio.sleep(0, result=f"{line}\n"))

    def ring(self) -> None:
        """Ring the terminal's bell, if the player has turned that on."""
        if self.settings.turn_alert and sys.stdout.isatty():
            print("\a", end="", flush=True)

    def scroll_away(self) -> None:
        """Hide a player's cards by printing a screenful of empty lines and clearing scrollback."""
        if sys.stdout.isatty():
            clear = "" if os.getenv("TERM", "dumb") == "dumb" else _CLEAR_SCROLLBACK
            print("\n" * shutil.get_terminal_size().lines, end=clear, flush=True)

    def _end_prompt_line(self) -> None:
        """If the cursor is waiting after a prompt, move it to a new line."""
        if self._prompt and self.at_keyboard:
            print()
        self._prompt = ""

    def _read_line(self) -> str:
        """Read one line of input. Returns an empty string at the end of the input.

        The rest of an overlong line is thrown away. The part returned is longer than
        `LONGEST_LINE`, so that the caller can refuse it.
        """
        try:
            line = self._input.readline(LONGEST_LINE + 1)
            rest = line
            while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
                rest = self._input.readline(LONGEST_LINE + 1)
        except OSError:  # The terminal was closed.
            return ""
        return line


def _unbuffered(stream: TextIO) -> TextIO:
    """Reopen the stream without a buffer.

    A thread that waits on a buffered stream holds its lock, and Python then aborts at exit.
    """
    try:
        raw = open(stream.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
    except io.UnsupportedOperation:
        return stream
    return io.TextIOWrapper(raw, stream.encoding, errors="replace")
