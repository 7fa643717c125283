"""The progress of a long command, on standard error: a bar on a terminal, and otherwise lines."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mustamaija_tui.plain.progress import progress_lines


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Show progress during the block, through the `report(done, total)` that it yields.

    The bar appears at the first report, and goes when the block ends.
    """
    if not sys.stderr.isatty():
        yield progress_lines(label)
        return
    from rich.console import Console  # Too slow to load where there is no bar to draw.
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, visible=False)
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True)
