"""The History: every game played, a file each, in games/unfinished/ and games/finished/.

No lock is needed. A running copy of the program writes only to a name that it made up itself, and
continuing a game begins by renaming its file to such a name.
"""

import os
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from mustamaija_tui.storage.atomic import remove_abandoned_drafts, rename
from mustamaija_tui.storage.folders import data_folder
from mustamaija_tui.storage.record import Record
from mustamaija_tui.storage.record_file import read_record, write_record
from mustamaija_tui.storage.text_file import naming
from mustamaija_tui.text.errors import Refusal


class Autosave:
    """Keeps the game at a table in the History. `path` is its file, which moves when it ends."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or _fresh_path()

    def save(self, record: Record) -> None:
        """Wherever a crash cuts this short, an unfinished game is among the unfinished."""
        target = games_folder(record.game.over) / self.path.name
        if target != self.path and self.path.exists():
            if record.game.over:
                write_record(self.path, record)
            with suppress(FileNotFoundError):  # Another copy has just claimed it.
                _move(self.path, target)
        self.path = target
        write_record(target, record)

    def new_game(self) -> None:
        self.path = _fresh_path()


def games_folder(finished: bool) -> Path:
    return data_folder() / "games" / ("finished" if finished else "unfinished")


def stored_entries() -> list[os.DirEntry[str]]:
    """The History's files, newest first. Raises `Refusal` if a folder cannot be read."""
    return _newest_first(_entries(finished=False) + _entries(finished=True))


def stored_games() -> list[Path]:
    """Newest first, going by names alone: no file is read."""
    folders = {str(folder): folder for folder in map(games_folder, (False, True))}
    # Joining a name to its folder is several times faster than parsing the whole path.
    return [folders[e.path[: -len(e.name) - 1]] / e.name for e in stored_entries()]


def latest_unfinished() -> tuple[Path | None, list[str]]:
    """The game to continue, and a message for each damaged file that was passed over."""
    try:
        entries = _newest_first(_entries(finished=False))
    except Refusal as refusal:
        return None, [str(refusal)]
    skipped: list[str] = []
    for entry in entries:
        path = Path(entry.path)
        try:
            if not read_record(path).game.over:
                return path, skipped
        except Refusal as refusal:
            skipped.append(str(refusal))
        else:
            with suppress(OSError):  # It ended just before a crash.
                if not (target := games_folder(finished=True) / path.name).exists():
                    _move(path, target)
    return None, skipped


def continue_game(path: Path) -> tuple[Record, Autosave]:
    """If another copy is still playing this game, each goes on in a file of its own."""
    record = read_record(path)  # A damaged file is refused here, untouched.
    autosave = Autosave()
    try:
        _move(path, autosave.path)
    except OSError:  # Claimed by another copy, or read-only. Saving will tell which.
        return record, autosave
    remove_abandoned_drafts(autosave.path.parent)
    return read_record(autosave.path), autosave  # It may have grown by a move meanwhile.


def open_for_review(path: Path) -> Record:
    """A game that can go on is marked as aided, as a review shows advice and every hand."""
    record = read_record(path)
    if not (record.game.over or record.assisted):
        Autosave(path).save(replace(record, hints_used=True))
    return record


def keep_game(record: Record) -> Path:
    autosave = Autosave()
    autosave.save(record)
    return autosave.path


def delete_game(path: Path) -> None:
    path.unlink(missing_ok=True)


def export_game(record: Record, folder: Path) -> Path:
    """Write a copy under a new name, which only the game's date decides."""
    folder.mkdir(parents=True, exist_ok=True)
    path = _reserve(folder, f"mustamaija-{record.started or datetime.now():%Y-%m-%d-%H%M}")
    try:
        write_record(path, record)
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return path


def _reserve(folder: Path, stem: str) -> Path:
    path, numbers = folder / f"{stem}.json", count(2)
    while True:
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            return path
        path = folder / f"{stem}-{next(numbers)}.json"


def _fresh_path() -> Path:
    name = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{os.urandom(4).hex()}.json"
    return games_folder(finished=False) / name


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    rename(source, target)


def _entries(finished: bool) -> list[os.DirEntry[str]]:
    folder = games_folder(finished)
    with (
        naming(folder),
        suppress(FileNotFoundError, NotADirectoryError),
        os.scandir(folder) as found,
    ):
        return [entry for entry in found if _is_record_name(entry.name) and entry.is_file()]
    return []  # No game has been saved, or can be.


def _is_record_name(name: str) -> bool:
    return name.endswith((".json", ".JSON")) and not name.startswith(".")


def _newest_first(entries: list[os.DirEntry[str]]) -> list[os.DirEntry[str]]:
    """Files that a person has put here, with no time for a name, come last."""
    return sorted(entries, key=lambda e: e.name if e.name[0].isdigit() else "", reverse=True)
