"""How far long work has come, as occasional lines on standard error."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from mustamaija_tui.plain.console import Console
from mustamaija_tui.text.language import _

SECONDS_TO_A_LINE = 5
_GAMES_TO_A_LINE = 200


def progress_lines(label: str) -> Callable[[int, int], None]:
    """Gives `report(done, total)`. Work that is soon over says nothing."""
    due = monotonic() + SECONDS_TO_A_LINE

    def report(done: int, total: int) -> None:
        nonlocal due
        if monotonic() < due:
            return
        due = monotonic() + SECONDS_TO_A_LINE
        line = _("{work}: {done} of {total}", work=label.rstrip("…"), done=done, total=total)
        with suppress(OSError):  # The work goes on though nobody can be told.
            print(line, file=sys.stderr, flush=True)

    return report


def reading_progress(console: Console) -> Callable[[int, int], None]:
    """Gives `report(done, total)`, for a thread that reads a large History for the first time."""
    loop = asyncio.get_running_loop()

    def report(done: int, total: int) -> None:
        if done % _GAMES_TO_A_LINE == 0:
            line = _("Reading the games: {done} of {total}", done=done, total=total)
            loop.call_soon_threadsafe(console.say, line)

    return report
