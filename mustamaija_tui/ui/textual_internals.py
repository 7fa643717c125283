"""Every use of a private part of Textual, each with its reason.

Any release of Textual may change these, so this is the file to check when its version is raised.
A test keeps private names out of the rest of `ui`.
"""

import codecs
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import TextIOWrapper
from typing import Any

from textual._context import active_message_pump
from textual.app import App
from textual.css.query import NoMatches
from textual.dom import DOMNode
from textual.driver import Driver
from textual.worker import WorkerFailed


def is_being_removed(node: DOMNode) -> bool:
    """Whether the node's removal has begun. `is_attached` stays true until it has ended."""
    return node._pruning


class BaseApp(App[None]):
    """Textual's app, except that an error ends it at once and is raised to whoever ran it."""

    @property
    def is_exiting(self) -> bool:
        """Whether `exit` has been called. `is_running` stays true for a while after that."""
        return self._exit

    @property
    def terminal_driver(self) -> Driver | None:
        """The driver, once the app has started. Textual has no public way to reach it."""
        return self._driver

    async def run_async(self, **options: Any) -> None:
        """Run the app, and raise the error that ended it once the terminal has been restored."""
        try:
            await super().run_async(**options)
        finally:
            if self._exception:
                raise self._exception

    def _handle_exception(self, error: Exception) -> None:
        """Keep the error for `run_async` to raise, and exit.

        Textual's own method prints a traceback with every hand in it, and goes on taking input.
        """
        if self.is_exiting or self._is_from_late_message(error):
            return
        if isinstance(error, WorkerFailed) and isinstance(error.error, Exception):
            error = error.error
        self._exception = error
        self._exception_event.set()  # Textual's test pilot waits on this.
        self.exit(return_code=1)

    def _is_from_late_message(self, error: Exception) -> bool:
        """Whether the error is a harmless failed widget query on a screen that is closing.

        The node that was handling the message is known only to a private variable of Textual's.
        """
        node = active_message_pump.get(self)
        return isinstance(error, NoMatches) and isinstance(node, DOMNode) and is_being_removed(node)


if sys.platform != "win32":
    from textual.drivers import linux_driver

    def _forgiving_decoder(encoding: str) -> Callable[[], codecs.IncrementalDecoder]:
        """Return a maker of decoders that drop the bytes that they cannot read."""
        return partial(codecs.getincrementaldecoder(encoding), "ignore")

    # With its own decoder, Textual stops reading the keyboard at a byte that is not UTF-8.
    linux_driver.getincrementaldecoder = _forgiving_decoder  # type: ignore[attr-defined,assignment]

    class BasePosixDriver(linux_driver.LinuxDriver):
        """Textual's driver for POSIX systems, changed to survive the closing of its terminal."""

        def send_output_to(self, file: TextIOWrapper) -> None:
            """Draw on this file. Textual has no option for it, and always takes standard error."""
            self._file = file

        def ask_app_to_exit(self, status: int) -> None:
            """Have the app exit from its own event loop, which is safe in a signal handler."""
            self._loop.call_soon_threadsafe(partial(self._app.exit, return_code=status))

        def _sigtstp_application(self, *_signal: object) -> None:
            """Suspend from the event loop.

            Textual does it inside the signal handler. If the signal has interrupted a write to the
            terminal, the handler's own writes then wait for that write's lock for ever.
            """
            if self._loop.is_running():
                self._loop.call_soon_threadsafe(super()._sigtstp_application)
            else:
                super()._sigtstp_application()

        def _sigcont_application(self, *_signal: object) -> None:
            """Handle SIGCONT only if the app was suspended. A closing terminal also sends it."""
            if self._must_signal_resume:
                super()._sigcont_application()

        def _run_input_thread(self) -> None:
            """Read input, and stop quietly if the terminal closes. Textual prints a traceback."""
            with suppress(OSError):
                self.run_input_thread()
