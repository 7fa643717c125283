"""A progress bar for long commands, drawn on standard error if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

Report = Callable[[int, int], None]


@contextmanager
def progress_bar(label: str) -> Iterator[Report]:
    """Gives `report(done, total)`. The bar appears at its first call, and goes with the block."""
    with ExitStack() as stack:

        @cache
        def bar() -> Report:
            from rich.console import Console  # Too slow to load for every command.
            from rich.progress import Progress

            shown = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            task = stack.enter_context(shown).add_task(label)
            return lambda done, total: shown.update(task, completed=done, total=total)

        yield lambda done, total: bar()(done, total) if sys.stderr.isatty() else None
