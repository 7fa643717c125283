"""Progress reports for slow work, printed as a line every few seconds."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from mustamaija_tui.plain.console import Console
from mustamaija_tui.text.language import _

SECONDS_TO_THE_FIRST_LINE = 0.5
SECONDS_TO_A_LINE = 5


def progress_lines(label: str) -> Callable[[int, int], None]:
    """Make a `report(done, total)` that now and then prints a line on standard error."""

    def write(line: str) -> None:
        with suppress(OSError):  # A closed standard error must not stop the work.
            print(line, file=sys.stderr, flush=True)

    return _now_and_then(label, write)


def spoken_progress(console: Console, label: str) -> Callable[[int, int], None]:
    """Make a `report(done, total)` that prints on the console. Any thread may call it."""
    loop = asyncio.get_running_loop()
    return _now_and_then(label, lambda line: loop.call_soon_threadsafe(console.say, line))


def _now_and_then(label: str, tell: Callable[[str], object]) -> Callable[[int, int], None]:
    """Make a `report(done, total)` that passes a line to `tell` every few seconds at most.

    The first line is delayed, so that quick work prints nothing.
    """
    due = monotonic() + SECONDS_TO_THE_FIRST_LINE

    def report(done: int, total: int) -> None:
        nonlocal due
        if monotonic() < due:
            return
        due = monotonic() + SECONDS_TO_A_LINE
        tell(_("{work}: {done} of {total}", work=label.rstrip("…"), done=done, total=total))

    return report
