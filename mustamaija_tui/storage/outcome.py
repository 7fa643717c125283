"""How one stored game ended."""

import os
from collections.abc import Sequence
from pathlib import Path

import msgspec

from mustamaija_tui.bots.levels import LEVELS
from mustamaija_tui.storage.record import Player
from mustamaija_tui.storage.record_file import read_record
from mustamaija_tui.storage.text_file import naming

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


def read_outcome(entry: os.DirEntry[str]) -> Outcome:
    """Raises `Refusal`."""
    path = Path(entry.path)
    with naming(path):
        status = entry.stat()
    record = read_record(path)
    loser = record.game.state.loser
    escapes = () if loser is None else _escapes(record.players, record.assisted, loser)
    return Outcome(status.st_size, status.st_mtime_ns, loser is not None, escapes)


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
