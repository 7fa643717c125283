"""Where files live: the platform's usual folders, or all under `MUSTAMAIJA_HOME`."""

import os
from pathlib import Path

from platformdirs import PlatformDirs
from platformdirs.unix import Unix

_APP = "mustamaija"


def data_folder() -> Path:
    return _folder("data")


def config_folder() -> Path:
    return _folder("config")


def cache_folder() -> Path:
    return _folder("cache")


def _folder(kind: str) -> Path:
    if home := os.environ.get("MUSTAMAIJA_HOME"):
        folder = Path(os.path.expanduser(home)).absolute()  # noqa: PTH111 (Path's can raise.)
        return folder / "cache" if kind == "cache" else folder
    # The XDG variables count on every system, Windows included.
    system = Unix if Path(os.getenv(f"XDG_{kind.upper()}_HOME", "")).is_absolute() else PlatformDirs
    return Path(getattr(system(_APP, appauthor=False), f"user_{kind}_dir"))
