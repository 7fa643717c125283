"""The progress of a long command, on standard error: a bar on a terminal, and otherwise lines."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mustamaija_tui.plain.progress import progress_lines


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives `report(done, total)`. The bar appears at its first call, and goes with the block."""
    if not sys.stderr.isatty():
        yield progress_lines(label)
        return
    from rich.console import Console  # Too slow to load where there is no bar to draw.
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, visible=False)
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True)
