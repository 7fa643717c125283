"""Where files live: the platform's usual folders, or all under `MUSTAMAIJA_HOME`."""

import os
from pathlib import Path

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
    # platformdirs heeds these variables too, but not on Windows, and it takes a while to import.
    if (base := Path(os.environ.get(f"XDG_{kind.upper()}_HOME", ""))).is_absolute():
        return base / _APP

    from platformdirs import PlatformDirs

    return Path(getattr(PlatformDirs(_APP, appauthor=False), f"user_{kind}_dir"))
