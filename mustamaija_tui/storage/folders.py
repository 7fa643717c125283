"""Where files live: the platform's usual folders, or all under `MUSTAMAIJA_HOME`."""

import os
import sys
from pathlib import Path

from platformdirs import PlatformDirs

_APP = "mustamaija"
_LINUX_FOLDERS = {"data": "~/.local/share", "config": "~/.config", "cache": "~/.cache"}


def data_folder() -> Path:
    return _folder("data")


def config_folder() -> Path:
    return _folder("config")


def cache_folder() -> Path:
    return _folder("cache")


def _folder(kind: str) -> Path:
    """The folder for "data", "config" or "cache"."""
    if home := os.environ.get("MUSTAMAIJA_HOME"):
        folder = _expanded(home).absolute()
        return folder / "cache" if kind == "cache" else folder
    # The XDG variables count on every system, Windows included.
    chosen = Path(os.getenv(f"XDG_{kind.upper()}_HOME", ""))
    if not chosen.is_absolute():
        return Path(getattr(PlatformDirs(_APP, appauthor=False), f"user_{kind}_dir"))
    # When the variable was set on Windows, earlier releases wrongly used Linux's default folder.
    # If that folder exists, it holds the player's files, so we go on using it.
    earlier = _expanded(_LINUX_FOLDERS[kind]) / _APP
    if sys.platform == "win32" and earlier.is_dir():
        return earlier
    return chosen / _APP


def _expanded(path: str) -> Path:
    """The path with a leading `~` replaced by the home folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (`Path.expanduser` can raise.)
