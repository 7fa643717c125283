"""Taking turns with other running copies of the program to change a shared file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

_LOCK_SECONDS = 5


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other copies of the program from changing this file meanwhile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS):
        yield
