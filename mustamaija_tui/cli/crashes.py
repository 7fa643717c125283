"""Unexpected errors. Wherever one happens, the command ends and the details go to a file."""

import asyncio
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from mustamaija_tui.storage.error_file import write_down
from mustamaija_tui.text.errors import Refusal
from mustamaija_tui.text.language import _

_TIME_TO_RETRIEVE = (
    0.5  # Seconds in which the owner of a failed task may still deal with its error.
)
_CTRL_C_DELAY = 0.2  # The most seconds before Ctrl+C is noticed on Windows.


@contextmanager
def background_errors_raised() -> Iterator[None]:
    """Make an error in a thread, task or callback stop the event loop, and raise it.

    Python itself only prints such an error, and the game would wait for ever. The error is raised
    when this block ends.
    """
    errors: list[BaseException | None] = []
    usual_hook = threading.excepthook
    usual_new_loop = asyncio.events.new_event_loop
    threading.excepthook = lambda failure: errors.append(failure.exc_value)
    # `asyncio.run` gets its loop from this function, so replacing it makes every loop a `_Loop`.
    # An event loop policy would be the usual way, but Python 3.16 has no policies.
    asyncio.events.new_event_loop = partial(_Loop, errors)
    try:
        yield
    finally:
        threading.excepthook = usual_hook
        asyncio.events.new_event_loop = usual_new_loop
        if errors and errors[0]:
            raise errors[0]


class _Loop(asyncio.SelectorEventLoop):
    """An event loop that collects background errors, and cancels its main task at the first.

    It is a selector loop on Windows too. The default loop there stops accepting guests for good
    after a connection that is reset at once (CPython issue 93821).
    """

    def __init__(self, errors: list[BaseException | None]) -> None:
        super().__init__()
        self._errors = errors
        self._main: asyncio.Task[Any] | None = None
        threading.excepthook = lambda failure: self._fail(failure.exc_value)
        if sys.platform == "win32":
            self._keep_waking()

    def create_task(self, coro: Any, **options: Any) -> asyncio.Task[Any]:
        """Create a task, and watch it for an error that nobody retrieves."""
        task = super().create_task(coro, **options)
        if self._main is None:  # `asyncio.run` makes its main task first.
            self._main = task
        task.add_done_callback(self._check_later)
        return task

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        """Treat an unhandled error as fatal, unless it concerns only one network connection."""
        error = context.get("exception")
        if isinstance(error, Exception) and not _is_about_a_connection(error):
            self._fail(error)

    def _check_later(self, task: asyncio.Task[Any]) -> None:
        """If the task failed, report its error after a moment, unless someone has retrieved it.

        asyncio itself reports a failed task only when the task is garbage collected. That never
        happens while some object still refers to the task.
        """

        def has_unretrieved_error() -> bool:
            # asyncio sets this private flag when a task fails, and clears it on retrieval.
            return task._log_traceback

        def report_if_still_unretrieved() -> None:
            if has_unretrieved_error():
                self.call_exception_handler({"exception": task.exception()})

        if has_unretrieved_error():
            self.call_later(_TIME_TO_RETRIEVE, report_if_still_unretrieved)

    def _fail(self, error: BaseException | None) -> None:
        """Record the error. If it is the first, cancel the main task, which ends the program."""
        self._errors.append(error)
        if self._main and len(self._errors) == 1 and self.is_running():
            self.call_soon_threadsafe(self._main.cancel)

    def _keep_waking(self) -> None:
        """Wake the loop often, since on Windows Ctrl+C does not interrupt a selector's wait."""
        self.call_later(_CTRL_C_DELAY, self._keep_waking)


def _is_about_a_connection(error: Exception) -> bool:
    """Whether the error is an `OSError`, or was raised inside asyncio or websockets.

    Such an error concerns one network connection. Any stranger can cause one, so it must not close
    the table.
    """
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)]
    raised_in = frames[-1].f_globals.get("__name__", "") if frames else ""
    return isinstance(error, OSError) or raised_in.startswith(("asyncio", "websockets"))


def apology(error: Exception, resume_command: str) -> Refusal:
    """Write the error to a file, and return the apology to show to the player.

    `resume_command` is the shell command that continues the interrupted game.
    """
    sorry = _("Sorry, an unexpected error stopped the program.")
    saved = _(
        "Your game is saved up to its last move. To go on, run: {command}", command=resume_command
    )
    return Refusal("\n".join([sorry, saved, write_down(error)]), "unexpected_error")
