"""The JSON files of hosted tables and tickets, which one running copy holds at a time."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock, Timeout

from mustamaija_tui.storage.atomic import write_atomic

T = TypeVar("T")

_MOST_BYTES = 2**20


class LockedFile:
    """A private JSON file that belongs to one running copy at a time.

    The system lets go of the lock when its process dies, however that happens.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)

    def hold(self) -> bool:
        """Take the file for this running copy. Returns False if another copy has it.

        Where no lock can be made, as in a read-only folder, the file counts as free.
        """
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            return False
        except OSError:
            pass
        return True

    def release(self) -> None:
        self._lock.release(force=True)

    def write(self, value: object) -> None:
        write_atomic(self.path, msgspec.json.encode(value), private=True)

    def delete(self) -> None:
        self.release()
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
            Path(self._lock.lock_file).unlink(missing_ok=True)


def read_as(kind: type[T], path: Path) -> T:
    """Read a JSON file as a value of this type. Raises `OSError` or `ValueError`."""
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES)
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ValueError(str(error)) from error


def newest_first(folder: Path) -> list[Path]:
    """The folder's JSON files, the most recently changed first."""
    dated = []
    with suppress(OSError):
        for path in folder.glob("*.json"):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _time, path in sorted(dated, reverse=True)]
