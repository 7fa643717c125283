"""Reading and writing the file of one game record."""

import stat
from hashlib import sha256
from pathlib import Path

from mustamaija_tui.storage.atomic import write_atomic, write_new
from mustamaija_tui.storage.file_faults import naming
from mustamaija_tui.storage.json_text import json_bytes, parse_json
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_format import record_from_json, record_to_json
from mustamaija_tui.storage.text_file import read_text

_DIGITS_OF_AN_ID = 16


def read_record(path: Path) -> Record:
    """The record in a file. Every failure raises a `Refusal` that names the file."""
    with naming(path, "bad_record"):
        return record_from_json(parse_json(read_text(path)))


def write_record(path: Path, record: Record) -> None:
    """Write the record to a file in one step. Raises `OSError`."""
    write_atomic(path, record_bytes(record))


def record_bytes(record: Record) -> bytes:
    return json_bytes(record_to_json(record))


def identity_of(record: Record) -> str:
    """An id that all copies of a game share: its `game_id`, or else a hash of its contents."""
    return record.game_id or sha256(record_bytes(record)).hexdigest()[:_DIGITS_OF_AN_ID]


class RecordFile:
    """Keeps one file up to date with the game at a table."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def set_aside(self) -> Path | None:
        """Copy the game that is in the file to a backup beside it, and return the backup's path.

        Returns None if the file is missing or empty. Raises `Refusal` if the file is not a game
        record, and `OSError`.
        """
        if not (self.path.is_file() and self.path.stat().st_size):
            return None
        read_record(self.path)  # Only to check that the file is a record.
        others_may_read = self.path.stat().st_mode & stat.S_IROTH
        copy = self.path.with_stem(f"{self.path.stem}-earlier")
        return write_new(copy, self.path.read_bytes(), private=not others_may_read)

    def check_writable(self) -> None:
        """Raise `OSError` if the file cannot be written. The check leaves no change behind."""
        existed = self.path.exists()
        contents = self.path.read_bytes() if self.path.is_file() else b""
        write_atomic(self.path, contents)
        if not existed:
            self.path.resolve().unlink()

    def save(self, record: Record) -> None:
        write_record(self.path, record)

    def new_game(self) -> None:
        """Do nothing: the next game replaces the last, which stays in the History."""

    def release(self) -> None:
        """Do nothing: the file is never locked."""
