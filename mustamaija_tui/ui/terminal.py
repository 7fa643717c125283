"""A terminal driver that copes with stray output, signals and hang-ups. POSIX only."""

import io
import os
import signal
import sys
from typing import Any

from textual.app import App

from mustamaija_tui.ui.textual_internals import BasePosixDriver

_STANDARD_ERROR = 2
_LONGEST_EXIT = 5  # Seconds.
_ENDING_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT)
_STATUS_AFTER_SIGNAL = 128  # By custom, the exit status is this plus the signal's number.


class TerminalDriver(BasePosixDriver):
    """A driver that keeps other programs' output off the screen, and exits cleanly on a signal."""

    def __init__(self, app: App[None], **options: Any) -> None:
        super().__init__(app, **options)
        # The app draws on a copy of standard error, so that the original can be silenced.
        terminal = _ForgivingFile(os.dup(_STANDARD_ERROR), "w")
        self._output = io.TextIOWrapper(io.BufferedWriter(terminal), "utf-8", "replace")
        self.send_output_to(self._output)
        self._earlier_handlers = {number: signal.getsignal(number) for number in _ENDING_SIGNALS}

    def start_application_mode(self) -> None:
        """Take over the terminal, silence standard error, and catch the signals to exit."""
        # Error messages of a child process, such as xclip, would be written over the screen.
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        super().start_application_mode()  # type: ignore[no-untyped-call]
        # The handlers are set at every start, because suspending calls `close`, which removes them.
        for number in _ENDING_SIGNALS:
            signal.signal(number, self._exit_on_signal)

    def stop_application_mode(self) -> None:
        """Point standard error at the terminal again, and give the terminal back."""
        os.dup2(self._output.fileno(), _STANDARD_ERROR)
        super().stop_application_mode()

    def insist_on_exit(self, status: int) -> None:
        """Force an exit in a few seconds. Textual would wait for a stuck widget for ever."""
        signal.signal(signal.SIGALRM, lambda *_: sys.exit(status))
        seconds_left = signal.alarm(0)  # An alarm that is already set keeps its time.
        signal.alarm(seconds_left or _LONGEST_EXIT)

    def close(self) -> None:
        """Close the driver, cancel any forced exit, and restore the earlier signal handlers."""
        super().close()
        signal.alarm(0)
        for number, handler in self._earlier_handlers.items():
            signal.signal(number, handler)

    def _exit_on_signal(self, number: int, _frame: object) -> None:
        """Ask the app to exit normally, and force it to if that takes too long.

        A normal exit restores the terminal, and stops any bots that run as other programs.
        """
        status = _STATUS_AFTER_SIGNAL + number
        self.ask_app_to_exit(status)
        self.insist_on_exit(status)


class _ForgivingFile(io.FileIO):
    """A file that drops what it cannot write.

    An error from a closed terminal would end Textual's output thread, and hang the app.
    """

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)
