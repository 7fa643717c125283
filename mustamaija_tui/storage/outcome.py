"""How one stored game ended."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.storage.fields import Field
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.record_format import FORMAT
from mustamaija_tui.storage.seal import is_intact
from mustamaija_tui.storage.table_format import read_players
from mustamaija_tui.storage.text_file import MOST_BYTES, naming

WEAKEST_FIRST = ("human", "exec", *LEVELS)


class Seat(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The kind of game that one person had."""

    name: str
    opponent: str
    seats: int
    assisted: bool


Escapes = tuple[tuple[Seat, bool], ...]


class Outcome(msgspec.Struct, array_like=True, gc=False):
    """A file's size and time when it was read, and for each person whether they escaped Maija."""

    size: int
    modified: int
    finished: bool
    escapes: Escapes


class _Seal(msgspec.Struct, gc=False):
    loser: int


class _Sealed(msgspec.Struct, gc=False):
    """As much of a sealed record as statistics need."""

    format: int
    players: msgspec.Raw
    seal: _Seal
    undo_used: bool = False
    hints_used: bool = False
    practice: bool = False


_SEALED = msgspec.json.Decoder(_Sealed)


def read_outcome(entry: os.DirEntry[str]) -> Outcome:
    """Raises `Refusal`. Only a file without an intact seal is replayed."""
    return _as_sealed(entry) or _as_replayed(entry)


def _as_sealed(entry: os.DirEntry[str]) -> Outcome | None:
    with suppress(OSError, msgspec.MsgspecError):
        status = entry.stat()
        with open(entry.path, "rb", buffering=0) as file:  # noqa: PTH123 (A Path is slower.)
            data = file.read(min(status.st_size, MOST_BYTES))
        if is_intact(data) and (noted := _SEALED.decode(data)).format == FORMAT:
            assisted = noted.undo_used or noted.hints_used or noted.practice
            escapes = _sealed_escapes(bytes(noted.players), assisted, noted.seal.loser)
            return Outcome(status.st_size, status.st_mtime_ns, True, escapes)
    return None


def _as_replayed(entry: os.DirEntry[str]) -> Outcome:
    path = Path(entry.path)
    with naming(path):
        status = entry.stat()
    record = read_record(path)
    loser = record.game.state.loser
    escapes = () if loser is None else _escapes(record.players, record.assisted, loser)
    return Outcome(status.st_size, status.st_mtime_ns, loser is not None, escapes)


@lru_cache(1000)
def _sealed_escapes(players: bytes, assisted: bool, loser: int) -> Escapes:
    return _escapes(read_players(Field(json.loads(players))), assisted, loser)


def _escapes(players: Sequence[Player], assisted: bool, loser: int) -> Escapes:
    return tuple(
        (_seat(players, seat, assisted), seat != loser)
        for seat, player in enumerate(players)
        if player.human
    )


def _seat(players: Sequence[Player], seat: int, assisted: bool) -> Seat:
    name = players[seat].name.encode(errors="replace").decode()  # Lone surrogates fit no file.
    opponent = max((player.kind for player in players), key=WEAKEST_FIRST.index)
    return Seat(name, opponent, len(players), assisted)
