"""How many evenings each animal character has played on this computer.

The count lets a character say new lines each evening. It is only a cache: if it is lost, the
characters start again from their first lines.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.folders import cache_folder


def evenings_heard() -> dict[str, int]:
    """The number of finished evenings, by the character's name."""
    with suppress(OSError, ValueError, msgspec.MsgspecError):
        return msgspec.json.decode(_path().read_bytes(), type=dict[str, int])
    return {}


def save_evenings_heard(counts: Mapping[str, int]) -> None:
    """Store new counts for these characters. The others keep theirs."""
    stored = evenings_heard()
    updated = {**stored, **counts}
    if updated != stored:
        with suppress(OSError):
            write_atomic(_path(), msgspec.json.encode(updated))


def _path() -> Path:
    return cache_folder() / "evenings-heard.json"
