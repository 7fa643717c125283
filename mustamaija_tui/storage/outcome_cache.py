"""The outcomes of all stored games, through a cache that may be deleted."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.folders import cache_folder
from mustamaija_tui.storage.games import stored_entries
from mustamaija_tui.storage.outcome import Outcome, read_outcome
from mustamaija_tui.text.errors import Refusal

Progress = Callable[[int, int], None]


def outcomes(progress: Progress | None = None) -> tuple[list[Outcome], list[str]]:
    """Oldest first, and a message for each damaged file. `progress` hears of files to be read."""
    cached, entries = _load_cache(), stored_entries()[::-1]
    found = {
        entry.path: outcome
        for entry in entries
        if (outcome := cached.get(entry.path)) and _is_current(outcome, entry)
    }
    changed = len(found) != len(cached)
    unread, skipped = [entry for entry in entries if entry.path not in found], []
    for done, entry in enumerate(unread, 1):
        try:
            found[entry.path], changed = read_outcome(entry), True
        except Refusal as refusal:
            if not isinstance(refusal.__cause__, FileNotFoundError):  # Moved by another copy.
                skipped.append(str(refusal))
        if progress:
            progress(done, len(unread))
    if changed:
        with suppress(OSError, UnicodeError):
            write_atomic(_cache_path(), msgspec.msgpack.encode(found))
    return [found[entry.path] for entry in entries if entry.path in found], skipped


def _cache_path() -> Path:
    return cache_folder() / "outcomes-1.msgpack"


def _load_cache() -> dict[str, Outcome]:
    try:
        return msgspec.msgpack.decode(_cache_path().read_bytes(), type=dict[str, Outcome])
    except (OSError, ValueError, msgspec.MsgspecError):
        return {}


def _is_current(outcome: Outcome, entry: os.DirEntry[str]) -> bool:
    try:
        status = entry.stat()
    except OSError:
        return False
    return outcome.size == status.st_size and outcome.modified == status.st_mtime_ns
