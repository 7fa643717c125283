"""How each stored game ended, read from the records through a cache that may be deleted."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.storage.atomic import write_atomic
from mustamaija_tui.storage.fields import Field
from mustamaija_tui.storage.folders import cache_folder
from mustamaija_tui.storage.games import stored_entries
from mustamaija_tui.storage.json_text import parse_json
from mustamaija_tui.storage.reading import naming, read_text
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.record_format import FORMAT, MARKS, record_from_json
from mustamaija_tui.storage.seal import sealed_loser
from mustamaija_tui.storage.table_format import read_players
from mustamaija_tui.text.errors import Refusal

WEAKEST_FIRST = ("human", "exec", *LEVELS)

Progress = Callable[[int, int], None]


class Seat(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The kind of game that one person had."""

    name: str
    opponent: str
    seats: int
    assisted: bool


class Outcome(msgspec.Struct, array_like=True, gc=False):
    """A file's size and time when it was read, and for each person whether they escaped Maija."""

    size: int
    modified: int
    finished: bool
    escapes: tuple[tuple[Seat, bool], ...]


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
            found[entry.path], changed = _read(entry), True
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


def _read(entry: os.DirEntry[str]) -> Outcome:
    path = Path(entry.path)
    with naming(path):
        status, value = entry.stat(), parse_json(read_text(path))
        loser = sealed_loser(value)
        if loser is not None and isinstance(value, dict) and value.get("format") == FORMAT:
            players = read_players(Field(value.get("players")))
            assisted = any(map(value.get, MARKS))
        else:
            record = record_from_json(value)
            players, assisted, loser = record.players, record.assisted, record.game.state.loser
    escapes = tuple(
        (_seat(players, seat, assisted), seat != loser)
        for seat, player in enumerate(players)
        if player.human and loser is not None
    )
    return Outcome(status.st_size, status.st_mtime_ns, loser is not None, escapes)


def _seat(players: Sequence[Player], seat: int, assisted: bool) -> Seat:
    name = players[seat].name.encode(errors="replace").decode()  # Lone surrogates fit no file.
    opponent = max((player.kind for player in players), key=WEAKEST_FIRST.index)
    return Seat(name, opponent, len(players), assisted)
