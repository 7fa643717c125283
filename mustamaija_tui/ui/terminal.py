"""Living with real terminals: stray bytes, stray output, signals and hang-ups. POSIX only."""

import codecs
import io
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import App
from textual.drivers import linux_driver

_STANDARD_ERROR = 2
_LONGEST_EXIT = 5  # Seconds.
_ENDING_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT)

# Textual stops reading at a byte that is not UTF-8, so it is given a decoder that drops those.
linux_driver.getincrementaldecoder = lambda name: partial(  # type: ignore[attr-defined]
    codecs.getincrementaldecoder(name), "ignore"
)


class TerminalDriver(linux_driver.LinuxDriver):
    def __init__(self, app: App[None], **options: Any) -> None:
        super().__init__(app, **options)
        terminal = io.BufferedWriter(_Screen(os.dup(_STANDARD_ERROR), "w"))
        self._file = self._screen = io.TextIOWrapper(terminal, "utf-8", "replace")
        self._earlier_handlers = {number: signal.getsignal(number) for number in _ENDING_SIGNALS}

    def start_application_mode(self) -> None:
        # What another program such as xclip complains of would be written over the table.
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        super().start_application_mode()  # type: ignore[no-untyped-call]
        for number in _ENDING_SIGNALS:  # Suspending calls `close`, which removes these handlers.
            signal.signal(number, self._exit_on_signal)

    def stop_application_mode(self) -> None:
        os.dup2(self._screen.fileno(), _STANDARD_ERROR)
        super().stop_application_mode()

    def insist_on_exit(self, status: int) -> None:
        """Textual waits for every widget to finish. If one is stuck, an alarm ends the wait."""
        signal.signal(signal.SIGALRM, lambda *_: sys.exit(status))
        signal.alarm(signal.alarm(0) or _LONGEST_EXIT)  # Asking again does not put it off.

    def close(self) -> None:
        super().close()
        signal.alarm(0)
        for number, handler in self._earlier_handlers.items():
            signal.signal(number, handler)

    def _sigcont_application(self, *_signal: object) -> None:
        """Only a suspended game is resumed. A terminal that closes sends this signal too."""
        if self._must_signal_resume:
            super()._sigcont_application()

    def _exit_on_signal(self, number: int, _frame: object) -> None:
        """Leaving in good order restores the terminal and ends outside bots."""
        self._loop.call_soon_threadsafe(partial(self._app.exit, return_code=128 + number))
        self.insist_on_exit(128 + number)

    def _run_input_thread(self) -> None:
        """Textual's own would print a traceback, even when the terminal has only been closed."""
        with suppress(OSError):
            self.run_input_thread()


class _Screen(io.FileIO):
    """Writing to a closed terminal would end Textual's output thread, and hang the app."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)
