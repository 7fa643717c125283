"""A record in a file."""

import stat
from pathlib import Path

from mustamaija_tui.storage.atomic import write_atomic, write_new
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_format import record_from_json, record_to_json
from mustamaija_tui.storage.text_file import json_bytes, naming, parse_json, read_text


def read_record(path: Path) -> Record:
    """Raises only `Refusal`, which names the file."""
    with naming(path, "bad_record"):
        return record_from_json(parse_json(read_text(path)))


def write_record(path: Path, record: Record) -> None:
    """Raises `OSError`."""
    write_atomic(path, record_bytes(record))


def record_bytes(record: Record) -> bytes:
    return json_bytes(record_to_json(record))


class RecordFile:
    """Keeps one file up to date with the game at a table."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def set_aside(self) -> Path | None:
        """Copy the game that is in the file now to a new file beside it, and say where.

        Raises `Refusal` if the file holds something else, and `OSError`.
        """
        if not (self.path.is_file() and self.path.stat().st_size):
            return None
        read_record(self.path)
        private = not self.path.stat().st_mode & stat.S_IROTH
        copy = self.path.with_stem(f"{self.path.stem}-earlier")
        return write_new(copy, self.path.read_bytes(), private)

    def check_writable(self) -> None:
        """Raises `OSError` if saving would. The file stays as it is, or missing."""
        existed = self.path.exists()
        write_atomic(self.path, self.path.read_bytes() if self.path.is_file() else b"")
        if not existed:
            self.path.resolve().unlink()

    def save(self, record: Record) -> None:
        write_record(self.path, record)

    def new_game(self) -> None:
        """The file follows the table to its next game; the last one stays in the History."""

    def release(self) -> None:
        """The file is never locked, so there is nothing to let go of."""
