"""Listing the History's files, which are in games/unfinished/ and games/finished/."""

import os
from contextlib import suppress
from pathlib import Path

from mustamaija_tui.storage.file_faults import naming
from mustamaija_tui.storage.folders import data_folder


def history_folder() -> Path:
    """The folder of all stored games. It is created when the first game is stored."""
    return data_folder() / "games"


def games_folder(finished: bool) -> Path:
    return history_folder() / ("finished" if finished else "unfinished")


def stored_entries() -> list[os.DirEntry[str]]:
    """The History's files, newest first. Raises `Refusal` if a folder cannot be read."""
    return _newest_first(_entries(finished=False) + _entries(finished=True))


def unfinished_paths() -> list[Path]:
    """The files in games/unfinished/, newest first. Raises `Refusal` if it cannot be read."""
    return [Path(entry.path) for entry in _newest_first(_entries(finished=False))]


def _entries(finished: bool) -> list[os.DirEntry[str]]:
    """The record files in one of the History's two folders."""
    folder = games_folder(finished)
    with (
        naming(folder),
        suppress(FileNotFoundError, NotADirectoryError),
        os.scandir(folder) as found,
    ):
        return [entry for entry in found if _is_record_name(entry.name) and entry.is_file()]
    return []  # The folder does not exist, so it holds no games.


def _is_record_name(name: str) -> bool:
    return name.endswith((".json", ".JSON")) and not name.startswith(".")


def _newest_first(entries: list[os.DirEntry[str]]) -> list[os.DirEntry[str]]:
    """Sort the files newest first, by the time that each name begins with.

    A file whose name does not begin with a digit comes last.
    """

    def time_in_name(entry: os.DirEntry[str]) -> str:
        return entry.name if entry.name[0].isdigit() else ""

    return sorted(entries, key=time_in_name, reverse=True)
