"""How far long work has come, as occasional lines on standard error."""

import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from mustamaija_tui.text.language import _

SECONDS_TO_A_LINE = 5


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
